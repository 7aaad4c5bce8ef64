"""Files are mended, removed and put back. Between equals, a win is worth 12 points."""

import os
import re
import shutil

import pytest

from ratingcore.errors import RefusalError
from ratingcore.stages import preview, publish
from tests.office import ANNOUNCEMENT

CHECK = "files_say_what_is_held"
GUEST = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 1800}
MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}


def prepare(office):
    office.open_with(A=1800, B=1800, C=1800, D=1800)
    office.register("4", "5")
    office.play("C D 1/2-1/2", tournament_id="quiet")
    office.announce()
    office.publish("2024-01")


@pytest.fixture
def club(prepared):
    return prepared(prepare)


def named(office, list_id="2024-03"):
    """What the gate says of the office's files."""
    findings = office.draft(list_id).findings
    return [row["cause"] for each in findings if each["name"] == CHECK for row in each["rows"]]


def follow_the_advice(office, list_id="2024-03"):
    (cause,) = named(office, list_id)
    office.decide("W1", "withdraw", value=re.search(r'withdraw "(.*?)"', cause)[1])
    assert named(office, list_id) == []
    office.publish(list_id)


def foreign(code, rating=1900):
    return {"member_code": code, "source": "FIDE", "rating": rating, "valid_from": "2024-01-01"}


def trip(tournament_id, code="A", **more):
    abroad = {"name": "Wien", "kind": "foreign", "member_code": code}
    return {"tournament_id": tournament_id, **ANNOUNCEMENT, **abroad, **more}


def deduction(points, decision_id="D1", **more):
    row = {"decision_id": decision_id, "decided_on": "2024-03-01", "action": "deduct"}
    return row | {"member_code": "A", "value": points} | more


@pytest.mark.parametrize("is_loaded_between", [False, True])
@pytest.mark.parametrize("list_id", ["2024-03", "2024-05"])
def test_of_two_rival_files_the_one_that_is_put_back_prevails(club, list_id, is_loaded_between):
    first, second = club.report("A B 1-0", name="a.csv"), club.report("A B 0-1", name="a2.csv")
    club.load()
    first.unlink()
    club.publish("2024-03") if list_id == "2024-05" else club.load()
    club.report("A B 1-0", name="a.csv")
    if is_loaded_between:
        club.load()
    second.unlink()
    club.publish(list_id)
    assert club.ratings(list_id)["A"] == 1812


def test_a_rival_that_is_put_back_takes_no_published_game_away(club):
    first = club.report("A B 1-0", name="a.csv")
    club.report("A B 0-1", name="a2.csv")
    club.load()
    first.unlink()
    club.publish("2024-03")
    club.report("A B 1-0", name="a.csv")
    club.publish("2024-05")
    assert club.ratings("2024-05")["A"] == 1788
    assert club.review_kinds() == ["conflicting_results"]


@pytest.mark.parametrize("list_id", ["2024-03", "2024-05"])
def test_a_correction_that_goes_while_the_original_stays_is_named(club, list_id):
    club.report("A B 1-0")
    club.load()
    wrong = club.report("A B 0-1", name="correction.csv")
    club.publish("2024-03") if list_id == "2024-05" else club.load()
    wrong.unlink()
    follow_the_advice(club, list_id)
    assert club.ratings(list_id)["A"] == 1812


def test_a_changed_row_that_goes_while_the_original_stays_is_named_even_once_all_has_gone(club):
    club.report("A B 1-0")
    wrong = club.send([{"tournament_id": "T1", "name": "Open", **ANNOUNCEMENT, "software": "x"}])
    club.load()
    wrong.unlink()
    club.load()
    club.empty_inbox()
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


@pytest.mark.parametrize("is_inbox_emptied", [False, True])
def test_a_foreign_rating_is_mended_to_another_member(club, is_inbox_emptied):
    club.send([foreign("4")], "ratings.csv")
    club.load()
    if is_inbox_emptied:
        club.empty_inbox()
    club.send([foreign("5")], "ratings.csv")
    follow_the_advice(club)
    assert club.points("2024-03", "entry") == {"5": 1900}


def test_an_entry_by_a_rating_that_is_withdrawn_later_is_taken_back(club):
    club.send([foreign("A"), foreign("4")], "ratings.csv")
    club.publish("2024-03")
    club.send([foreign("A"), foreign("5")], "ratings.csv")
    follow_the_advice(club, "2024-05")
    assert club.points("2024-05", "struck") == {"4": -1900}
    assert club.ratings("2024-05").keys() & {"4", "5"} == {"5"}


def test_an_entry_by_a_rating_that_is_mended_later_is_named_once(club):
    club.send([foreign("4", 2900)], "ratings.csv")
    club.publish("2024-03")
    club.send([foreign("4", 1900)], "ratings.csv")
    (cause,) = named(club, "2024-05")
    assert "Member 4 entered list 2024-03 at 2900" in cause
    club.publish("2024-05")
    assert named(club, "2024-07") == []
    club.decide("W1", "withdraw", value="entry:4")
    club.publish("2024-07")
    assert club.rows("select rating, peak from rating_history where member_code = '4'")[-1] == (
        1900,
        1900,
    )
    assert club.review_kinds() == []


def test_a_register_with_wrong_codes_is_mended(club):
    def send(first_code):
        people = [{"last_name": f"Neu{each}", "first_name": "Nina"} for each in "abcde"]
        rows = [{"member_code": code, **row} for code, row in enumerate(people, first_code)]
        club.send(rows, "joined.csv")

    send(900)
    club.load()
    send(100)
    follow_the_advice(club)
    codes = club.rows("select member_code from players where first_name = 'Nina' order by 1")
    assert codes == [(str(code),) for code in range(100, 105)]


def test_a_row_that_two_versions_had_is_named_until_it_is_gone_from_both(club):
    for rows in ([deduction(10)], [deduction(10), deduction(5, "D2")], [deduction(5, "D2")]):
        club.send(rows, "decisions.csv")
        club.load()
    follow_the_advice(club)
    assert club.points("2024-03", "deduction") == {"A": -5}


@pytest.mark.parametrize("name", ["opening.csv", "opening, mended.csv"])
def test_an_unpublished_opening_list_is_replaced_whole(office, name):
    def send(name, *codes):
        office.send([{"list_id": "2024-01", "member_code": c, "rating": 1800} for c in codes], name)

    office.register("A", "B", "C")
    send("opening.csv", "A", "8")
    send("another part.csv", "C")
    with pytest.raises(RefusalError, match="not in the register"):
        office.draft("2024-01")
    send(name, "A", "B")
    office.publish("2024-01", acknowledge=None)
    assert set(office.ratings("2024-01")) == {"A", "B", "C"}


@pytest.mark.parametrize("is_published_between", [False, True])
def test_a_trip_under_a_mistyped_id_costs_nothing(club, is_published_between):
    club.send([trip("wein", **MARCH)], "trips.csv")
    club.publish("2024-03") if is_published_between else club.load()
    club.send([trip("wien", **MARCH)], "trips.csv")
    club.report(("A - 1-0", GUEST), tournament_id="wien")
    follow_the_advice(club, "2024-05")
    assert club.ratings("2024-05")["A"] == 1812


def test_results_under_a_mistyped_id_are_named(club):
    club.announce("T2")
    club.report("A B 1-0", tournament_id="T2", name="results.csv")
    club.load()
    club.report("A B 0-1", name="results.csv")
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1788


def test_a_leagues_round_under_a_mistyped_number_is_named(club):
    club.announce(rated_by="round")
    for number in (3, 4):
        club.report(("A B 1-0", {"round": number}))
        club.load()
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


@pytest.mark.parametrize("games", [["A B 1-0"], ["A B 1-0", "A B 2-0"]], ids=["fewer", "refused"])
def test_results_that_stand_though_their_file_was_overwritten_are_named(club, games):
    club.report("A B 1-0", "A B 1-0")
    club.load()
    club.report(*games)
    (cause,) = named(club)
    assert cause.startswith("T1.csv")


def test_a_file_renamed_from_another_tournament_goes_to_the_right_one(club):
    club.announce("T2")
    path = club.send(
        [{"round": 1, "white_code": "A", "black_code": "B", "result": "1-0"}], "T2.csv"
    )
    club.load()
    path.rename(path.with_name("T1.csv"))
    club.publish("2024-03")
    assert club.rows("select tournament_id from games where white_member_code = 'A'") == [("T1",)]


def test_an_older_file_that_wins_by_its_name_alone_is_named(club):
    club.send([deduction(10)], "a, mended.csv")
    os.utime(club.send([deduction(100)], "b.csv"), (0, 0))
    follow_the_advice(club)
    assert club.points("2024-03", "deduction") == {"A": -10}


def test_an_edit_that_brings_a_corrected_row_back_is_named(club):
    for name, rows in [
        ("all.csv", [deduction(100)]),
        ("a copy.csv", [deduction(100)]),
        ("mended.csv", [deduction(10)]),
        ("all.csv", [deduction(100), deduction(5, "D2")]),
    ]:
        club.send(rows, name)
        club.load()
    follow_the_advice(club)
    assert club.points("2024-03", "deduction") == {"A": -15}


def test_an_edit_that_brings_corrected_results_back_is_named(club):
    game = {"tournament_id": "T1", "round": 1, "white_code": "A", "black_code": "B"}
    for name, rows in [
        ("all.csv", [game | {"result": "0-1"}]),
        ("mended.csv", [game | {"result": "1-0"}]),
        ("all.csv", [game | {"result": "0-1"}, game | {"tournament_id": "T9", "result": "1-0"}]),
    ]:
        club.send(rows, name)
        club.load()
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


@pytest.mark.parametrize("sent_as", ["two names", "two names in turn", "one results_file"])
def test_one_file_counts_for_two_members_trips(club, sent_as):
    shared = {"results_file": "wien-a.csv"} if sent_as == "one results_file" else {}
    club.send([trip("wien-a", "A", **shared), trip("wien-b", "B", **shared)])
    games = [
        {"round": number, "white_code": code, **GUEST, "result": result}
        for number, (code, result) in enumerate([("A", "1-0"), ("B", "0-1")], start=1)
    ]
    club.send(games, "wien-a.csv")
    if sent_as == "two names in turn":
        club.load()
        club.empty_inbox()
    if not shared:
        club.send(games, "wien-b.csv")
    club.publish("2024-03", acknowledge=None)
    club.empty_inbox()
    club.publish("2024-05")
    assert club.ratings("2024-05") == {"A": 1812, "B": 1788, "C": 1800, "D": 1800}
    assert club.points("2024-05", "correction") == {}


def test_a_second_thought_stops_a_preview_until_it_is_dismissed(club):
    for code in "45":
        club.send([foreign(code)], "ratings.csv")
        club.load()
    with pytest.raises(RefusalError, match=CHECK):
        preview.preview(club.home)
    (item,) = club.command("status", "--format", "json").json()["review_items"]
    club.decide("K1", "dismiss", value=item["item_id"])
    assert named(club) == []


@pytest.mark.parametrize("habit", ["empties", "reuses names", "empties and reuses names"])
def test_a_tidy_office_is_never_stopped(club, habit):
    """Twice a period where it empties its inbox, it sends new rows of each kind."""
    for number, (day, list_id) in enumerate(
        [("01-20", None), ("02-10", "2024-03"), ("03-20", None), ("04-10", "2024-05")]
    ):
        if "empties" in habit:
            club.empty_inbox()
        elif list_id is None:
            continue
        days = {"start_date": f"2024-{day}", "end_date": f"2024-{day}"}
        name = "{}.csv" if "reuses" in habit else f"{{}} {number}.csv"
        moved = {"member_code": "ABCD"[number], "club": "Bern"}
        code = moved["member_code"]
        tables = {
            "moves": moved | {"last_name": f"Last{code}", "first_name": f"First{code}"},
            "announcements": {"tournament_id": day, "name": "Open", **ANNOUNCEMENT, **days},
            "decisions": deduction(1 + number, day, decided_on=f"2024-{day}"),
            "ratings": foreign("4", 1700 + number) | {"valid_from": f"2024-{day}"},
        }
        for table, row in tables.items():
            club.send([row], name.format(table))
        club.report(*["A B 1-0"] * (1 + number), tournament_id=day, name=name.format("results"))
        club.publish(list_id, acknowledge=None) if list_id else club.load()
    assert club.review_kinds() == []
    assert club.points("2024-05", "deduction") == {"A": -7 if "empties" in habit else -4}


def test_moving_copying_and_putting_everything_back_changes_nothing(club, tmp_path):
    for result in ("1-0", "0-1"):
        club.report(f"A B {result}", name=f"as {result}.csv")
        club.load()
    away = shutil.move(club.home.inbox, tmp_path / "away")
    club.load()
    shutil.copytree(away, club.home.inbox / "done")
    shutil.copy(away / "as 1-0.csv", club.home.inbox)
    club.publish("2024-03", acknowledge=None)
    assert club.ratings("2024-03")["A"] == 1788


STALE = {
    "a decision": lambda office: office.send([deduction(10)], "decisions.csv"),
    "a lost row": lambda office: office.send([deduction(3, "D2")], "decisions.csv"),
    "a revocation": lambda office: office.decide("R1", "revoke", value="D1"),
    "a result": lambda office: office.report("A B 0-1"),
    "an announcement": lambda office: office.announce(time_control="3+2"),
    "a birth date": lambda office: office.register("A", birth_date="2010"),
    "the rulebook": lambda office: office.home.rulebook.write_text("k_standard = 30"),
}


def prepare_draft(office):
    prepare(office)
    office.report("A B 1-0")
    office.send([deduction(100)], "decisions.csv")
    office.draft("2024-03")


def waiting(office):
    return office.command("status", "--format", "json").json()["draft_id"]


@pytest.mark.parametrize(
    ("change", "is_loaded"), [*((each, True) for each in STALE), ("a decision", False)]
)
def test_a_draft_is_refused_once_what_it_was_made_from_has_changed(prepared, change, is_loaded):
    office = prepared(prepare_draft)
    STALE[change](office)
    if is_loaded:
        office.load()
    with pytest.raises(RefusalError, match="is out of date"):
        publish.publish(office.home, waiting(office), "it must not help")


def test_a_blank_reason_acknowledges_nothing(club):
    club.decide("W1", "withdraw", value="no such file.csv")
    with pytest.raises(RefusalError, match=CHECK):
        club.publish("2024-03", acknowledge=" ")


def test_a_draft_outlasts_new_rows_and_an_emptied_inbox(prepared):
    office = prepared(prepare_draft)
    office.send([deduction(100), deduction(3, "D2")], "decisions.csv")
    office.play("A B 0-1", tournament_id="T2", **MARCH)
    office.load()
    office.empty_inbox()
    publish.publish(office.home, waiting(office))
    assert office.ratings("2024-03")["A"] == 1712
