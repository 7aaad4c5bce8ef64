"""FIDE's arithmetic by itself, and what must hold of any games."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.rating.fide import closing, games, tables
from ratingcore.rulebook import parse_fide_rulebook

RULES = parse_fide_rulebook("fide").on(date.min)
ratings = st.integers(1400, 2900)


def rated(rows, start=date(2025, 9, 30), k=20):
    """A row is a member, their rating, the opponent's, and half points."""
    columns = ["member_code", "own_rating", "opponent_rating", "half_points"]
    sides = pl.DataFrame(rows, columns, orient="row")
    return games.rate_sides(
        sides.with_columns(verdict=pl.lit("rated"), k=k, start_date=start), RULES
    )


@settings(max_examples=50)
@given(ratings, ratings, st.integers(0, 2))
def test_with_one_k_what_one_player_wins_the_other_loses(one, other, half_points):
    sides = rated([("A", one, other, half_points), ("B", other, one, 2 - half_points)])
    assert sides["hundredths"].sum() == 0
    assert 0.08 <= sides["expected"][0] <= 0.92


def test_the_cap_is_lifted_from_2650_and_from_october_2025():
    rows = [("A", 2650, 1914, 2), ("B", 2649, 1913, 2), ("C", 1914, 2650, 0)]
    assert rated(rows, date(2025, 10, 1))["expected"].to_list() == [1.0, 0.92, 0.08]
    assert rated(rows)["expected"].to_list() == [0.92, 0.92, 0.08]


def test_k_times_the_games_is_at_most_700():
    found = [rated([("A", 1800, 1800, 1)] * count, k=40)["k"][0] for count in (17, 18, 35, 36)]
    assert found == [40, 38, 20, 19]


@settings(max_examples=50)
@given(st.integers(-99_999, 99_999) | st.integers(-20, 20).map(lambda whole: 100 * whole + 50))
def test_halves_are_rounded_away_from_zero(hundredths):
    expected = (Decimal(hundredths) / 100).quantize(1, ROUND_HALF_UP)
    assert pl.select(tables.whole_points(pl.lit(hundredths))).item() == expected


@settings(max_examples=50)
@given(st.integers(5, 40), ratings)
def test_a_better_score_never_gives_a_lower_first_rating(count, mean):
    pools = pl.DataFrame({"qualifying_half_points": range(2 * count + 1)}).with_columns(
        qualifying_games=count, qualifying_opponent_sum=count * mean
    )
    first = pools.select(closing.first_rating(RULES)).to_series()
    assert first.is_sorted()
    assert first[count] == min(2200, int((count * mean + 3600) / (count + 2) + 0.5))
