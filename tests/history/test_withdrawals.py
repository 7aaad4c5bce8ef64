"""A withdraw decision takes back a loaded file or a keyed row."""

import pytest

from ratingcore.warehouse import durable


def prepare(office):
    office.open_with(A=1800, B=1800)
    office.register("N")
    office.play("A B 1-0")
    office.announce("trip", kind="foreign", member_code="B")
    rows = [("D1", "deduct", 10), ("D2", "adjust", 3)]
    office.send(
        [
            {"decision_id": d, "decided_on": "2024-03-01", "action": action, "value": points}
            | {"member_code": "A"}
            for d, action, points in rows
        ],
        "office/decisions.csv",
    )
    office.load()


def prepare_published(office):
    prepare(office)
    office.publish("2024-03")


# With nothing withdrawn, A has 1800 + 12 − 10 + 3, and B has 1800 − 12 − 3 × 24.
WITHDRAWN = {
    "t1.CSV": (1793, 1728),
    "results:T1": (1793, 1728),
    "tournaments:T1": (1793, 1728),
    "Tournaments: TRIP": (1805, 1788),
    "decisions:d1": (1815, 1716),
    "decisions.csv": (1812, 1716),
    "office\\decisions.csv": (1812, 1716),
}


@pytest.mark.parametrize("value", WITHDRAWN)
@pytest.mark.parametrize(
    ("start", "list_id"), [(prepare, "2024-03"), (prepare_published, "2024-05")]
)
def test_what_is_withdrawn_does_not_count_or_is_booked_back(prepared, start, list_id, value):
    office = prepared(start)
    office.decide("W1", "withdraw", value=value)
    office.publish(list_id)
    assert office.ratings(list_id) == dict(zip("AB", WITHDRAWN[value], strict=True))
    # Unrated results that lose their announcement have the dates and the player of B's trip.
    is_held = value == "tournaments:T1" and start is prepare
    assert office.review_kinds() == (["likely_announcement"] if is_held else [])


def test_a_withdrawal_is_revoked_and_all_of_it_replays(prepared):
    office = prepared(prepare_published)
    office.decide("W1", "withdraw", value="T1.csv")
    office.decide("W2", "withdraw", value="tournaments:T1")
    office.publish("2024-05")
    for each in ("W1", "W2"):
        office.decide(f"R{each}", "revoke", value=each)
    office.publish("2024-07")
    assert office.ratings("2024-07") == office.ratings("2024-03")
    assert office.command("verify").code == 0


def test_a_name_means_its_last_version_and_a_hash_an_earlier_one(prepared):
    office = prepared(prepare)
    second = durable.sha256_of(office.report("A B 0-1"))
    office.load()
    office.report("A B 1/2-1/2")
    office.load()
    office.decide("W1", "withdraw", value="T1.csv")
    office.decide("W2", "withdraw", value=f"T1.csv@{second[:8]}")
    office.publish("2024-03")
    assert office.points("2024-03", "game") == {"A": 12, "B": -12}


def test_the_same_row_stays_withdrawn_and_another_counts(prepared):
    office = prepared(prepare)
    office.decide("W1", "withdraw", value="members:N")
    office.load()
    office.register("N", "M")
    office.publish("2024-03")
    assert office.rows("from players where member_code = 'N'") == []
    office.register("N", last_name="Another")
    office.publish("2024-05")
    assert office.rows("select last_name from players where member_code = 'N'") == [("Another",)]


def test_a_withdrawn_row_counts_when_any_of_its_columns_is_mended(prepared):
    office = prepared(prepare)
    appeal = {"appeal_id": "A1", "member_code": "A", "list_id": "2024-01", "filed_on": "2024-02-01"}
    office.send([appeal])
    office.load()
    office.decide("W1", "withdraw", value="tournaments:T1")
    office.decide("W2", "withdraw", value="appeals:A1")
    office.load()
    office.announce(city="Bern")
    office.send([appeal | {"series": "fse"}])
    office.publish("2024-03")
    assert office.points("2024-03", "game") == {"A": 12, "B": -12}
    assert office.rows("select appeal_id from appeals") == [("A1",)]


def test_a_refused_or_unknown_table_blocks_nothing_once_withdrawn(prepared):
    office = prepared(prepare)
    office.send([{"member_code": "C", "last_name": "C", "first_name": "C", "sex": "7"}], "bad.csv")
    office.send([{"a": 1, "b": 2, "c": 3}] * 3, "odd.csv")
    for name in ("bad.csv", "odd.csv"):
        office.decide(name, "withdraw", value=name)
    office.publish("2024-03", acknowledge=None)
    assert office.command("status", "--format", "json").json()["refused"] == []


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("members:A", "A published list rests on members:A"),
        ("opening:A", "A published list rests on opening:A"),
        ("T9.csv", "Decision W1 (withdraw) takes nothing back"),
        ("members:Z", "Decision W1 (withdraw) takes nothing back"),
    ],
)
def test_a_withdrawal_that_cannot_be_done_is_a_finding(prepared, value, cause):
    office = prepared(prepare_published)
    office.decide("W1", "withdraw", value=value)
    findings = {each["name"]: each["rows"] for each in office.publish("2024-05").findings}
    assert cause in findings["files_say_what_is_held"][0]["cause"]
    assert office.ratings("2024-05") == office.ratings("2024-03")


def test_a_decision_whose_edit_was_withdrawn_can_be_sent_again_as_it_took_effect(office):
    office.open_with(A=1800)
    for points in (10, 100):
        office.decide("D1", "deduct", member_code="A", value=points)
        office.load()
    office.decide("W1", "withdraw", value="004.csv")
    office.publish("2024-03")
    office.decide("D1", "deduct", member_code="A", value=10, reason="again")
    assert office.load().refusals == []
    assert office.ratings("2024-03") == {"A": 1790}


@pytest.mark.parametrize("name", ["T1.csv", "another name.csv"])
def test_the_same_games_stay_withdrawn_and_a_new_file_with_them_is_pointed_out(prepared, name):
    office = prepared(prepare)
    office.decide("W1", "withdraw", value="results:T1")
    office.draft("2024-03")
    path = office.report(("A B 1-0", {"date": "2024-01-13"}), name=name)
    assert "withdrawn: " in office.command("check", path).out
    office.publish("2024-03")
    assert office.points("2024-03", "game") == {}
    assert office.review_kinds() == ["withdrawal_failed"] * (name != "T1.csv")
