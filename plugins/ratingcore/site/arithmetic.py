"""What the pages ask of the rating core: performances, and the tables for the calculator."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from ratingcore.rating import coefficient, curve
from ratingcore.rating.fide import games as fide_games
from ratingcore.rating.fide import tables
from ratingcore.rulebook import recorded_fide_rules, recorded_rules
from ratingcore.rules import AnyRules, FideRules
from ratingcore.series import Series

EXAMPLE_DIFFERENCES = (400, 200, 100, 0, -100, -200, -400)
# From this many times the curve's scale on, a game's points no longer depend on the difference.
_SCALES = 4

# Games, half points, and the sum of the opponents' ratings
Tally = tuple[int, int, int]


def rules_of(series: Series, manifest: Mapping[str, Any]) -> AnyRules:
    return _parsed(series, json.dumps(manifest["rulebook"]))


@cache
def _parsed(series: Series, recorded: str) -> AnyRules:
    if series.regulation == "fide":
        return recorded_fide_rules(series.name, recorded)
    return recorded_rules(recorded)


def performances(tallies: Sequence[Tally], rules: AnyRules) -> list[int]:
    """Without the caps, the floor and the added draws that belong to a first rating."""
    if not tallies:
        return []
    if isinstance(rules, FideRules):
        games, half_points, opponents = map(pl.col, ("games", "half_points", "opponents"))
        share = tables.rounded_quotient(50 * half_points, games)
        rating = tables.rounded_quotient(opponents, games) + tables.score_difference(share, rules)
        rows = pl.DataFrame(tallies, ["games", "half_points", "opponents"], orient="row")
        return rows.select(rating).to_series().to_list()
    plain = {"max_performance_gain": rules.max_performance_loss, "min_first_rating": 0}
    counts, scores, sums = np.array(tallies).T
    return list(curve.performance(counts, scores, sums, rules.model_copy(update=plain)).tolist())


def next_ks(players: pl.DataFrame, rules: AnyRules) -> list[int | None]:
    """The K for games still to come, from a list's `k`, `k_reason` and `peak`."""
    if isinstance(rules, FideRules):
        return players["k"].to_list()
    # A Swiss list has the K of the period behind it, and the peak may since have passed a bound.
    # Birthdays are not public, so a junior or a newcomer is taken to be one still.
    is_developing = players["k_reason"].is_in(["junior", "newcomer"]).fill_null(True)
    unknown = np.full(players.height, coefficient.LONG_AGO, np.int32)
    careers = coefficient.Careers(
        players["peak"].fill_null(0).to_numpy(),
        np.zeros(players.height, np.int64),
        is_developing.to_numpy(),
        unknown,
        unknown,
    )
    reasons = coefficient.k_reasons(careers, date(2000, 1, 1), rules)
    return list(coefficient.k_by_reason(rules).take(reasons).tolist())


def calculator_tables(rules: AnyRules, day: date) -> dict[str, Any]:
    """For games from `day` on. A curve has P in percent, with the difference 0 in its middle."""
    if isinstance(rules, FideRules):
        reach = max(rules.expected_score_bounds) + 1
        differences = range(-reach, reach + 1)
        half = pl.select(tables.whole_points(pl.lit(-50))).item()
        return {
            "curves": [
                {
                    "from_rating": rating,
                    "percent": _fide_sides(rating, differences, 1, rules, day)
                    .select((100 * pl.col("expected")).round().cast(pl.Int64))
                    .to_series()
                    .to_list(),
                }
                for rating in (0, rules.uncapped_rating)
            ],
            "min_win_hundredths": 0,
            "k_games_limit": rules.k_games_limit,
            "minus_half_rounds_to": half,
        }
    reach = _SCALES * rules.curve_scale
    percent = 100 * curve.expected_score(np.arange(-reach, reach + 1), rules)
    sure_win = curve.game_hundredths(np.array([1]), np.array([2]), np.array([1.0]), rules)
    return {
        "curves": [{"from_rating": 0, "percent": percent.round(8).tolist()}],
        "min_win_hundredths": int(sure_win[0]),
        "k_games_limit": None,
        "minus_half_rounds_to": int(curve.whole_points(np.array([-50]))[0]),
    }


def examples(rules: AnyRules) -> list[tuple[int, float, list[float]]]:
    """By the lead in rating: the expected score, and the points for a win, a draw and a loss."""
    if isinstance(rules, FideRules):
        sides = [_fide_sides(0, EXAMPLE_DIFFERENCES, half, rules, date.min) for half in (2, 1, 0)]
        expected = sides[0]["expected"].to_numpy()
        hundredths = [each["hundredths"].to_numpy() for each in sides]
    else:
        expected = curve.expected_score(np.array(EXAMPLE_DIFFERENCES), rules)
        k = np.full(len(expected), rules.k_standard)
        hundredths = [
            curve.game_hundredths(k, np.full(len(k), half), expected, rules) for half in (2, 1, 0)
        ]
    points = (np.array(hundredths).T / 100).tolist()
    return list(zip(EXAMPLE_DIFFERENCES, expected.tolist(), points, strict=True))


def _fide_sides(
    rating: int, differences: Sequence[int], half_points: int, rules: FideRules, day: date
) -> pl.DataFrame:
    """One game each, of as many players."""
    sides = pl.DataFrame({"opponent_rating": [rating - each for each in differences]})
    sides = sides.with_row_index("member_code").with_columns(
        own_rating=rating,
        half_points=half_points,
        k=rules.k_standard,
        start_date=day,
        verdict=pl.lit("rated"),
    )
    return fide_games.rate_sides(sides, rules)
