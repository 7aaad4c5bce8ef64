"""What each member's games are worth (8.3)."""

import polars as pl

from ratingcore.rating.fide import tables
from ratingcore.rating.games import is_rated
from ratingcore.rules import FideRules


def rate_sides(sides: pl.DataFrame, rules: FideRules) -> pl.DataFrame:
    """Adds `expected` and `hundredths` to the rated sides, and lowers the `k` of a busy month."""
    difference = pl.col("own_rating").cast(pl.Int64) - pl.col("opponent_rating")
    is_uncapped = (pl.col("own_rating") >= rules.uncapped_rating) & (
        pl.col("start_date") >= rules.uncapped_from
    )
    capped = difference.clip(-rules.max_difference, rules.max_difference)
    counted = pl.when(is_uncapped).then(difference).otherwise(capped).fill_null(0)
    highest_k = rules.k_games_limit // is_rated.cast(pl.Int64).sum().over("member_code")
    return (
        sides.with_columns(
            k=pl.when(is_rated).then(pl.min_horizontal("k", highest_k)),
            expected=pl.when(is_rated).then(tables.expected_hundredths(counted, rules)),
        )
        .with_columns(
            hundredths=pl.col("k")
            * (50 * pl.col("half_points").cast(pl.Int64) - pl.col("expected"))
        )
        .with_columns((pl.col("expected") / 100).round(2))
    )


def standard_entry_ratings(sides: pl.DataFrame, opening: pl.DataFrame) -> pl.DataFrame:
    """Rapid and blitz, 7.2.1: who plays from a standard rating enters at the earliest (ours)."""
    return (
        sides.filter(is_rated)
        .join(opening.filter(status="unlisted"), on="member_code", how="semi")
        .group_by("member_code")
        .agg(entry_rating=pl.col("own_rating").sort_by("start_date", "tournament_id").first())
    )
