"""The end of a period: new ratings (Art. 10.1), first ratings (Art. 3) and strikes (Art. 4.1)."""

from datetime import timedelta

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import curve, ledger
from ratingcore.rating.standings import (
    QUALIFYING,
    changed,
    is_listed,
    is_unlisted,
    qualifying_performance,
)
from ratingcore.rules import Rules


def close(
    opening: pl.DataFrame,
    totals: pl.DataFrame,
    other_points: pl.DataFrame,
    rating_list: RatingList,
    rules: Rules,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The standings of the list, with each member's `period_games`, and the closing ledger rows.

    `other_points` are the period's corrections, adjustments and deductions.
    """
    changes = (
        pl.concat([totals, other_points.select("member_code", "hundredths")], how="diagonal")
        .group_by("member_code")
        .agg(pl.exclude("last_game").sum(), pl.col("last_game").max())
    )
    changes = changes.with_columns(gain=curve.whole_points(changes["hundredths"].to_numpy()))
    rounding = 100 * pl.col("gain") - pl.col("hundredths")
    roundings = ledger.bookings(changes.filter(rounding != 0), "rounding", rounding, "10.1")
    standings = add_games(opening, changes, rating=pl.col("rating") + pl.col("gain").fill_null(0))
    standings, strikes = _strike(standings, rating_list, rules)
    standings, entries = _first_ratings(standings, rating_list, rules)
    standings = changed(standings, is_listed, peak=pl.max_horizontal("peak", "rating"))
    return standings, pl.concat([roundings, strikes, entries])


def add_games(standings: pl.DataFrame, totals: pl.DataFrame, **more: pl.Expr) -> pl.DataFrame:
    joined = standings.join(totals, on="member_code", how="left", suffix="_added")
    return joined.with_columns(
        *(pl.col(name) + pl.col(f"{name}_added").fill_null(0) for name in ("games", *QUALIFYING)),
        last_game=pl.max_horizontal("last_game", "last_game_added"),
        period_games=pl.col("games_added").fill_null(0),
        **more,
    ).select(*dict.fromkeys([*standings.columns, "period_games"]))


def _strike(
    standings: pl.DataFrame, rating_list: RatingList, rules: Rules
) -> tuple[pl.DataFrame, pl.DataFrame]:
    last_active = pl.max_horizontal("last_game", "listed_since")
    following = rating_list.shifted(1).period_start
    is_inactive = is_listed & (
        last_active < following.replace(year=following.year - rules.inactive_years)
    )
    return changed(standings, is_inactive, status=pl.lit("struck")), ledger.bookings(
        standings.filter(is_inactive), "struck", -100 * pl.col("rating"), "4.1"
    )


def _first_ratings(
    standings: pl.DataFrame, rating_list: RatingList, rules: Rules
) -> tuple[pl.DataFrame, pl.DataFrame]:
    enters = is_unlisted & (pl.col("qualifying_games") >= rules.first_rating_games)
    entrants = standings.filter(enters)
    entrants = entrants.with_columns(
        status=pl.lit("listed"),
        rating=qualifying_performance(entrants, rules),
        listed_since=rating_list.period_end + timedelta(days=1),
        may_be_newcomer=True,
    )
    return pl.concat([standings.filter(~enters), entrants]), ledger.bookings(
        entrants, "entry", 100 * pl.col("rating"), "3.1"
    )
