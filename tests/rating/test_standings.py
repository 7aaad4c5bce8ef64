"""K, strikes, first ratings and estimates, on both sides of each boundary."""

from datetime import date

import polars as pl
import pytest

from ratingcore.lists import RatingList
from ratingcore.rating import closing, estimates, ledger
from ratingcore.rating.coefficient import with_k
from ratingcore.rating.standings import QUALIFYING, STANDING
from ratingcore.rulebook import parse_rulebook

RULES = parse_rulebook().on(date(2024, 1, 1))
LISTED = {
    **dict.fromkeys(QUALIFYING, 0),
    **{"member_code": "A", "status": "listed", "rating": 1700, "peak": 1700, "games": 50},
    **{"listed_since": date(2010, 1, 1), "last_game": date(2023, 1, 1), "may_be_newcomer": False},
}
UNLISTED = {"status": "unlisted", "rating": None, "peak": None, "listed_since": None}
NEW = {"may_be_newcomer": True}


def standings(**values):
    return pl.DataFrame([LISTED | values], {**STANDING, "birth_date": pl.Date})


def closed(list_id="2024-03", **values):
    totals = standings().select("member_code", "games", "last_game", *QUALIFYING, hundredths="peak")
    outcome, _ = closing.close(
        standings(**values),
        totals.clear(),
        ledger.BOOKING.to_frame(),
        RatingList.parse(list_id),
        RULES,
    )
    return outcome.row(0, named=True)


@pytest.mark.parametrize(
    ("values", "k"),
    [
        ({}, 24),
        ({"peak": 2200}, 24),
        ({"peak": 2201}, 16),
        ({"birth_date": date(2004, 1, 1)}, 24),
        ({"birth_date": date(2004, 1, 2)}, 36),
        ({"birth_date": date(2010, 1, 1), "peak": 1850}, 36),
        ({"birth_date": date(2010, 1, 1), "peak": 1851}, 24),
        ({"birth_date": date(2010, 1, 1), "peak": 2201}, 16),
        (NEW | {"games": 19}, 36),
        (NEW | {"games": 20}, 24),
        (NEW | {"games": 19, "peak": 1851}, 24),
        (NEW | {"listed_since": date(2022, 1, 2)}, 36),
        (NEW | {"listed_since": date(2022, 1, 1)}, 24),
        (NEW | {"games": None, "listed_since": None}, 24),
        (NEW | {"games": 3, "status": "struck"}, 24),
        ({"games": 3, "listed_since": date(2023, 11, 1)}, 24),
        (UNLISTED, None),
    ],
)
def test_k_in_the_period_from_1_january_2024(values, k):
    assert with_k(standings(**values), date(2024, 1, 1), RULES)["k"].item() == k


@pytest.mark.parametrize(
    ("list_id", "values", "status"),
    [
        ("2024-05", {"last_game": date(2019, 4, 30)}, "struck"),
        ("2024-05", {"last_game": date(2019, 5, 1)}, "listed"),
        ("2024-05", {"last_game": date(2015, 1, 1), "listed_since": date(2019, 5, 1)}, "listed"),
        ("2024-05", {"last_game": None, "listed_since": date(2019, 3, 1)}, "struck"),
        ("2025-03", {"last_game": date(2020, 2, 29)}, "struck"),
        ("2025-03", {"last_game": date(2020, 3, 1)}, "listed"),
    ],
)
def test_five_idle_years_strike(list_id, values, status):
    assert closed(list_id, **values)["status"] == status


@pytest.mark.parametrize(("games", "rating"), [(6, None), (7, 1600)])
def test_seven_qualifying_games_give_a_first_rating(games, rating):
    member = closed(**UNLISTED, **dict(zip(QUALIFYING, (games, games, 1600 * games), strict=True)))
    assert (member["rating"], member["peak"]) == (rating, rating)
    assert member["listed_since"] == (rating and date(2024, 3, 1))


def estimated(*games, earlier=0):
    """Participant 1 is the member A, and the others are guests. Every game is a draw."""
    unrated = pl.DataFrame({"participant_id": [1, 2, 3], "member_code": ["A", None, None]})
    schema = dict.fromkeys(("participant_id", "opponent_id", "opponent_rating"), pl.Int64)
    usable = pl.DataFrame(games, schema, orient="row").with_columns(half_points=1)
    before = dict(zip(QUALIFYING, (earlier, earlier, 1500 * earlier), strict=True))
    return dict(estimates.estimate(unrated, usable, standings(**UNLISTED, **before), RULES).rows())


def test_an_estimate_needs_three_games_and_a_members_earlier_ones_count():
    assert estimated(*[(2, 9, 1800)] * 2, *[(3, 9, 1800)] * 3) == {3: 1800}
    assert estimated((1, 9, 1800), earlier=2) == {1: 1600}


def test_estimates_spread_from_pass_to_pass():
    anchored = [(3, 9, 1800)] * 3
    second = [(2, 9, 1500), (2, 9, 1500), (2, 3, None)]
    assert estimated(*anchored, *second, *[(1, 2, None)] * 3) == {3: 1800, 2: 1600, 1: 1600}


def test_those_who_only_play_each_other_get_no_estimate():
    assert estimated(*[(2, 3, None), (3, 2, None)] * 3) == {}
