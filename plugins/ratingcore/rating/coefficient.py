"""K, fixed at a period's opening (Art. 10.4)."""

import polars as pl

from ratingcore.rating.standings import is_listed
from ratingcore.rulebook import Rules


def is_junior(period_start: pl.Expr, rules: Rules) -> pl.Expr:
    birthday = pl.col("birth_date").dt.offset_by(f"{rules.junior_age}y")
    return (birthday > period_start).fill_null(False)


def with_k(standings: pl.DataFrame, period_start: pl.Expr, rules: Rules) -> pl.DataFrame:
    """Adds `k` and `k_reason`. A struck member gets the K that a return would bring."""
    has_few_games = pl.col("games") < rules.newcomer_games
    is_recent = pl.col("listed_since").dt.offset_by(f"{rules.newcomer_years}y") > period_start
    is_newcomer = is_listed & pl.col("may_be_newcomer") & (has_few_games | is_recent)
    reason = (
        pl.when(pl.col("rating").is_null())
        .then(None)
        .when(pl.col("peak") > rules.master_peak_above)
        .then(pl.lit("master"))
        .when(pl.col("peak") > rules.max_developing_peak)
        .then(pl.lit("established"))
        .when(is_newcomer)
        .then(pl.lit("newcomer"))
        .when(is_junior(period_start, rules))
        .then(pl.lit("junior"))
        .otherwise(pl.lit("adult"))
    )
    k_by_reason = {
        "master": rules.k_master,
        "established": rules.k_standard,
        "newcomer": rules.k_developing,
        "junior": rules.k_developing,
        "adult": rules.k_standard,
    }
    return standings.with_columns(k_reason=reason).with_columns(
        k=pl.col("k_reason").replace_strict(k_by_reason, default=None, return_dtype=pl.Int64)
    )
