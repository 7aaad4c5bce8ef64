"""Trips abroad that are announced twice, or that members share. No results cost 72 points."""

import pytest

from tests.history.changing_office import GUEST, MARCH, follow_the_advice, prepare, trip


@pytest.fixture
def club(prepared):
    return prepared(prepare)


@pytest.mark.parametrize("is_published_between", [False, True])
def test_a_trip_under_a_mistyped_id_costs_nothing(club, is_published_between):
    club.send([trip("wein", **MARCH)], "trips.csv")
    club.publish("2024-03") if is_published_between else club.load()
    club.send([trip("wien", **MARCH)], "trips.csv")
    club.report(("A - 1-0", GUEST), tournament_id="wien")
    follow_the_advice(club, "2024-05")
    assert club.ratings("2024-05")["A"] == 1812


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


def test_a_trip_that_is_announced_again_under_another_id_and_name_costs_nothing(club):
    club.send([trip("wein", name="Wein")])
    club.load()
    club.empty_inbox()
    club.send([trip("wien")], "another name.csv")
    club.report(("A - 1-0", GUEST), tournament_id="wien")
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


def send_for_both(club, **columns):
    club.send([trip("wien-a", "A"), trip("wien-b", "B")])
    games = [
        {"round": number, "white_code": code, **GUEST, "result": result, **columns}
        for number, (code, result) in enumerate([("A", "1-0"), ("B", "0-1")], start=1)
    ]
    for name in ("wien-a.csv", "wien-b.csv"):
        club.send(games, name)


def test_a_table_that_names_one_trip_counts_for_the_other_too(club):
    send_for_both(club, tournament_id="wien-a")
    club.publish("2024-03", acknowledge=None)
    assert club.points("2024-03", "game") == {"A": 12, "B": -12, "C": 0, "D": 0}


def test_withdrawing_one_name_leaves_the_other_trip_and_costs_no_deduction(club):
    send_for_both(club)
    club.load()
    club.decide("W1", "withdraw", value="wien-b.csv")
    club.publish("2024-03")
    assert club.ratings("2024-03") == {"A": 1812, "B": 1800, "C": 1800, "D": 1800}
