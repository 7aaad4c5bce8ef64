"""The end of a period: new ratings (8.3.4), the floor (7.2.1) and first ratings (7.1.4, 8.2)."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating.closing import add_games
from ratingcore.rating.fide import tables
from ratingcore.rating.fide.coefficient import with_k
from ratingcore.rating.fide.standings import leave, with_inactivity
from ratingcore.rating.standings import changed, is_listed, is_unlisted
from ratingcore.rules import FideRules
from ratingcore.series import FIDE_FIRST_RATING_ARTICLE


def close(
    opening: pl.DataFrame,
    totals: pl.DataFrame,
    other_points: pl.DataFrame,
    rating_list: RatingList,
    rules: FideRules,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The standings of the list, with each member's `period_games`, and the closing ledger rows."""
    others = other_points.group_by("member_code").agg(pl.sum("hundredths"))
    # The games are rounded by themselves, as FIDE knows nothing of the office's own points.
    changes = (
        pl.concat([totals.with_columns(last_game=rating_list.period_end), others], how="diagonal")
        .with_columns(gain=tables.whole_points(pl.col("hundredths")))
        .group_by("member_code")
        .agg(pl.exclude("last_game").sum(), pl.col("last_game").max())
    )
    rounding = 100 * pl.col("gain") - pl.col("hundredths")
    roundings = ledger.bookings(changes.filter(rounding != 0), "rounding", rounding, "8.3.4")
    standings = add_games(opening, changes, rating=pl.col("rating") + pl.col("gain").fill_null(0))

    falls = is_listed & (pl.col("rating") < rules.min_rating)
    strikes = ledger.bookings(standings.filter(falls), "struck", -100 * pl.col("rating"), "7.2.1")
    standings, entries = _first_ratings(leave(standings, falls), rating_list, rules)
    standings = changed(standings, is_listed, peak=pl.max_horizontal("peak", "rating"))
    standings = with_k(standings.with_columns(k=pl.lit(None, pl.Int64)), rating_list, rules)
    return with_inactivity(standings, rating_list, rules), pl.concat([roundings, strikes, entries])


def first_rating(rules: FideRules) -> pl.Expr:
    """8.2.2 and 8.2.3, from a member's pool."""
    games = pl.col("qualifying_games") + rules.added_draws
    half_points = pl.col("qualifying_half_points") + rules.added_draws
    opponents = pl.col("qualifying_opponent_sum") + rules.added_draws * rules.added_draws_against
    share = tables.rounded_quotient(50 * half_points, games)
    rating = tables.rounded_quotient(opponents, games) + tables.score_difference(share, rules)
    return rating.clip(upper_bound=rules.max_first_rating)


def _first_ratings(
    standings: pl.DataFrame, rating_list: RatingList, rules: FideRules
) -> tuple[pl.DataFrame, pl.DataFrame]:
    enters = (
        is_unlisted
        & (pl.col("qualifying_games") >= rules.first_rating_games)
        & (first_rating(rules) >= rules.min_first_rating)
    )
    entered = changed(
        standings,
        enters,
        status=pl.lit("listed"),
        rating=first_rating(rules),
        games=pl.col("qualifying_games"),
        listed_since=pl.lit(rating_list.publication_date),
        last_game=pl.lit(rating_list.period_end),
    )
    points = 100 * first_rating(rules)
    return entered, ledger.bookings(
        standings.filter(enters), "entry", points, FIDE_FIRST_RATING_ARTICLE
    )
