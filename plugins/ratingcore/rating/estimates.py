"""Estimates for people with no recognised rating (Art. 6.2, 6.3)."""

import numpy as np
import polars as pl

from ratingcore.rating import curve
from ratingcore.rating.standings import QUALIFYING, is_unlisted
from ratingcore.rules import Rules

NO_ESTIMATE = -1


def estimate(
    unrated: pl.DataFrame, usable_games: pl.DataFrame, standings: pl.DataFrame, rules: Rules
) -> pl.DataFrame:
    """The `estimate` of each `participant_id` of `unrated` that has enough usable games.

    A usable game with no `opponent_rating` counts only in passes where its opponent has one.
    """
    # A member has one estimate for the whole period, and a guest one for each tournament.
    person = pl.when(pl.col("member_code").is_null()).then("participant_id")
    people = unrated.with_columns(
        person=pl.struct("member_code", guest=person).rank("dense").cast(pl.Int64) - 1
    )
    if people.is_empty():
        return people.select("participant_id", estimate="person")
    earlier = (
        people.unique("person")
        .join(standings.filter(is_unlisted), on="member_code", how="left")
        .sort("person")
        .select(pl.col(*QUALIFYING).fill_null(0))
    )
    games = usable_games.join(people.select("participant_id", "person"), on="participant_id").join(
        people.select(opponent_id="participant_id", opponent="person"), on="opponent_id", how="left"
    )
    estimates = _iterate(earlier, games, rules)
    return people.select(
        "participant_id", estimate=pl.Series(estimates[people["person"].to_numpy()])
    ).filter(pl.col("estimate") != NO_ESTIMATE)


def _iterate(earlier: pl.DataFrame, games: pl.DataFrame, rules: Rules) -> curve.Integers:
    person = games["person"].to_numpy()
    opponent = games["opponent"].fill_null(0).to_numpy()
    is_recognised = games["opponent_rating"].is_not_null().to_numpy()
    recognised = games["opponent_rating"].fill_null(0).to_numpy()
    half_points = games["half_points"].to_numpy()

    estimates = np.full(earlier.height, NO_ESTIMATE)
    for _ in range(rules.max_estimate_passes):
        opponent_rating = np.where(is_recognised, recognised, estimates[opponent])
        counts = is_recognised | (opponent_rating != NO_ESTIMATE)
        count, score, opponent_sum = (
            earlier[name].to_numpy()
            + np.bincount(person, values * counts, earlier.height).astype(np.int64)
            for name, values in zip(QUALIFYING, (1, half_points, opponent_rating), strict=True)
        )
        enough = count >= rules.min_estimate_games
        following = np.full(earlier.height, NO_ESTIMATE)
        following[enough] = curve.performance(
            count[enough], score[enough], opponent_sum[enough], rules
        )
        if np.array_equal(following, estimates):
            break
        estimates = following
    return estimates
