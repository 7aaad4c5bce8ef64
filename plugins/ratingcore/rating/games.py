"""What each member's games are worth (Art. 10.1 to 10.3)."""

import polars as pl

from ratingcore.rating import curve
from ratingcore.rules import Rules

is_rated = pl.col("verdict") == "rated"
is_qualifying = pl.col("verdict") == "qualifying"
counts = is_rated | is_qualifying


def rate_sides(sides: pl.DataFrame, opening: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Adds `k`, `expected`, `hundredths` and `is_minimum_gain` to the rated sides."""
    sides = sides.join(opening.select("member_code", "rating", "k"), on="member_code", how="left")
    difference, k, half_points = (
        column.fill_null(0).to_numpy()
        for column in sides.select(pl.col("rating") - pl.col("opponent_rating"), "k", "half_points")
    )
    expected = curve.expected_score(difference, rules)
    hundredths = curve.game_hundredths(k, half_points, expected, rules)
    is_raised = hundredths > curve.plain_hundredths(k, half_points, expected)
    return sides.drop("rating").with_columns(
        k=pl.when(is_rated).then("k"),
        expected=pl.when(is_rated).then(pl.Series(expected)),
        hundredths=pl.when(is_rated).then(pl.Series(hundredths)),
        is_minimum_gain=is_rated & pl.Series(is_raised),
    )


def totals(sides: pl.DataFrame) -> pl.DataFrame:
    """One row for each member with a game that counts."""
    return (
        sides.filter(counts)
        .group_by("member_code")
        .agg(
            hundredths=pl.col("hundredths").cast(pl.Int64).sum(),
            games=pl.len().cast(pl.Int64),
            last_game=pl.col("played_on").max(),
            qualifying_games=is_qualifying.cast(pl.Int64).sum(),
            qualifying_half_points=(pl.col("half_points").cast(pl.Int64) * is_qualifying).sum(),
            qualifying_opponent_sum=(
                pl.col("opponent_rating").cast(pl.Int64) * is_qualifying
            ).sum(),
        )
    )


def by_tournament(sides: pl.DataFrame) -> pl.DataFrame:
    """The `games` that count for anyone, and the sides that count as `player_games`."""
    return (
        sides.lazy()
        .filter(counts)
        .group_by("tournament_id")
        .agg(games=pl.col("game_id").n_unique(), player_games=pl.len().cast(pl.Int64))
        .collect()
    )
