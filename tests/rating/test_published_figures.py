"""The federation's own figures. published/SOURCES.csv says where they are from."""

from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from ratingcore.rating import curve
from ratingcore.rulebook import parse_rulebook

RULES = parse_rulebook().on(date(2024, 1, 1))
HALF_POINTS = {"win": 2, "draw": 1, "loss": 0}


def table(name):
    return pl.read_csv(Path(__file__).with_name("published") / f"{name}.csv")


def official_games():
    games = table("official_games")
    expected = curve.expected_score(
        (games["player_rating"] - games["opponent_rating"]).to_numpy(), RULES
    )
    half_points = (2 * games["score"]).cast(pl.Int64).to_numpy()
    return games.with_columns(hundredths=curve.game_hundredths(16, half_points, expected, RULES))


def test_the_580_cells_of_the_table_of_1999():
    printed = table("win_probability_1999")
    expected = curve.expected_score(printed["diff"].to_numpy(), RULES)
    # The table has no minimum gain. It rounds to tenths, and we to hundredths.
    rules = RULES.model_copy(update={"min_win_gain": 0.0})
    errors = [abs(100 * expected - printed["p_percent"].to_numpy())]
    for k in (16, 24, 36):
        for outcome, half_points in HALF_POINTS.items():
            points = curve.game_hundredths(k, np.full(len(expected), half_points), expected, rules)
            errors.append(abs(points / 100 - printed[f"k{k}_{outcome}"].to_numpy()))
    assert np.size(errors) == 580
    assert np.max(errors) < 0.05001


def test_the_71_official_games():
    games = official_games()
    assert games.height == 71
    assert (games["hundredths"] / 100 - games["w"]).abs().max() <= 0.035


def test_the_11_official_periods_exactly():
    sums = official_games().group_by("label").agg(pl.col("hundredths").sum())
    periods = table("official_periods").join(sums, on="label")
    gains = curve.whole_points(periods["hundredths"].to_numpy())
    assert periods.height == 11
    assert (periods["rating_before"] + gains).to_list() == periods["rating_after"].to_list()
