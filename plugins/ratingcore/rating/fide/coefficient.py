"""K (8.3.3). The order of its tests is ours."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating.standings import is_listed
from ratingcore.rules import FideRules


def with_k(standings: pl.DataFrame, rating_list: RatingList, rules: FideRules) -> pl.DataFrame:
    """Gives `k` and `k_reason` to each listed member who has no `k` for that list yet."""
    shown = pl.col("k_shown")
    reason = (
        pl.when(~is_listed)
        .then(None)
        .when(pl.col("k").is_not_null())
        .then(pl.lit("shown"))
        .when((pl.col("peak") >= rules.master_rating) | (shown == rules.k_master))
        .then(pl.lit("master"))
        .when(shown == rules.k_standard)
        .then(pl.lit("established"))
        .when(_is_young(rating_list, rules) & (pl.col("peak") < rules.junior_peak_below))
        .then(pl.lit("junior"))
        .when(pl.col("games") < rules.newcomer_games)
        .then(pl.lit("newcomer"))
        .otherwise(pl.lit("established"))
    )
    by_reason = {
        "master": rules.k_master,
        "junior": rules.k_junior,
        "newcomer": rules.k_newcomer,
        "established": rules.k_standard,
    }
    own = reason.replace_strict(by_reason, default=None, return_dtype=pl.Int64)
    return standings.with_columns(k=pl.when(is_listed).then(pl.coalesce("k", own)), k_reason=reason)


def presumed_games(shown_k: pl.Expr, rating_list: RatingList, rules: FideRules) -> pl.Expr:
    """For a player of whom a list shows no more than the K (ours)."""
    is_new = (shown_k == rules.k_newcomer) & ~_is_young(rating_list, rules)
    return pl.when(is_new).then(rules.first_rating_games).otherwise(rules.newcomer_games)


def _is_young(rating_list: RatingList, rules: FideRules) -> pl.Expr:
    age = rating_list.year - pl.col("birth_date").dt.year()
    return (age <= rules.junior_age).fill_null(False)
