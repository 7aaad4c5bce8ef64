"""Each plausibility check blocks from its threshold on, until it is acknowledged."""

import json

import pytest

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.stages import preview

CODES = [f"P{number}" for number in range(20)]


def prepare(office):
    office.open_with(**dict.fromkeys(CODES, 1800))
    office.publish("2024-01")
    office.play("P0 P1 1-0")


def adjust(office, codes, points):
    row = {"decided_on": "2024-03-01", "action": "adjust", "value": points}
    office.send([{"decision_id": code, "member_code": code, **row} for code in codes])


def merge(office, count):
    row = {"decided_on": "2024-03-01", "action": "merge", "value": "P2"}
    office.send(
        [{"decision_id": f"M{code}", "member_code": code, **row} for code in CODES[-count:]]
    )


def await_results(office, count):
    for number in range(count):
        office.announce(f"awaited{number}")


def sink_below_the_range(office, rating=99):
    office.home.rulebook.write_text("suspect_player_move = 9999\nsuspect_mean_move = 9999")
    adjust(office, ["P5"], rating - 1800)


FINDINGS = {
    "period_has_counted_games": lambda office: office.report("P0 P1 +/-"),
    "list_does_not_shrink": lambda office: merge(office, 4),
    "mean_rating_holds": lambda office: adjust(office, CODES, -50),
    "no_player_leaps": lambda office: adjust(office, ["P5"], 600),
    "no_tournament_stands_twice": lambda office: office.play("P0 P1 1-0", tournament_id="T2"),
    "most_tournaments_are_in": lambda office: await_results(office, 2),
    "every_table_is_known": lambda office: office.send([{"a": 1, "b": 2, "c": 3}] * 3),
    "publication_date_has_come": lambda office: setattr(office, "today", "2024-03-08"),
    "files_say_what_is_held": lambda office: office.decide("W1", "withdraw", value="no.csv"),
    "register_holds": lambda office: office.register("P7", "P8", first_name="Other"),
    "ratings_are_in_range": sink_below_the_range,
}


def test_every_expectation_has_its_case_here():
    suites = [json.loads(path.read_bytes()) for path in bundle.EXPECTATIONS.glob("*.json")]
    assert set(FINDINGS) == {
        each["meta"]["check"] for suite in suites for each in suite["expectations"]
    }


@pytest.mark.parametrize("check", FINDINGS)
def test_a_finding_blocks_until_it_is_acknowledged(prepared, check):
    office = prepared(prepare)
    FINDINGS[check](office)
    before = office.published_bytes()
    done = office.command("run", "--through", "2024-03")
    assert done.code == 1
    assert f"Blocked by {check}. Nothing was published." in done.err
    assert office.published_bytes() == before

    draft_id = done.err.split("ratingcore publish ")[1].split()[0]
    assert office.command("publish", draft_id, "--acknowledge", "as intended").code == 0
    manifest = json.loads((office.home.published / "lists/2024-03/manifest.json").read_bytes())
    assert [finding["name"] for finding in manifest["findings"]] == [check]
    assert manifest["acknowledgement"] == "as intended"


def test_just_under_every_threshold_nothing_is_found(prepared):
    office = prepared(prepare)
    merge(office, 3)
    adjust(office, ["P5"], 599)
    # With the 599, this moves the mean of the 17 by 49.9.
    adjust(office, ["P6"], 250)
    office.announce("abroad", kind="foreign", member_code="P7", end_date="2024-03-01")
    office.play("P0 P1 0-1", tournament_id="T2")
    await_results(office, 2)
    (office.home.inbox / "letter.pdf").write_bytes(b"%PDF-1.7")
    assert office.draft("2024-03").findings == []


def test_a_threshold_is_a_setting(prepared):
    office = prepared(prepare)
    office.home.rulebook.write_text("suspect_player_move = 12")
    assert [finding["name"] for finding in office.draft("2024-03").findings] == ["no_player_leaps"]


def test_the_lowest_rating_of_the_range_is_no_finding(prepared):
    office = prepared(prepare)
    sink_below_the_range(office, 100)
    assert office.draft("2024-03").findings == []


@pytest.mark.parametrize(
    ("check", "remedy"),
    [
        ("no_tournament_stands_twice", {"action": "exclude", "tournament_id": "T2"}),
        ("no_tournament_stands_twice", {"action": "confirm", "tournament_id": "T2"}),
        ("ratings_are_in_range", {"action": "revoke", "value": "P5"}),
    ],
)
def test_a_preview_is_blocked_too(prepared, check, remedy):
    office = prepared(prepare)
    office.today = "2024-02-20"
    FINDINGS[check](office)
    office.load()
    with pytest.raises(RefusalError, match=f"Blocked by {check}\\."):
        preview.preview(office.home)
    office.decide("D1", **remedy)
    office.load()
    assert preview.preview(office.home).published_at
