"""What a period's tournaments cost (Art. 7)."""

import polars as pl

from ratingcore.rules import Rules

FEE_KEY = ("tournament_id", "billed_to")


def fees(counted: pl.DataFrame, tournaments: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """`player_games` and `centimes` for each tournament with something to bill."""
    is_foreign = pl.col("kind") == "foreign"
    is_free = pl.col("is_billed_elsewhere") | (
        pl.col("is_licensed") & (pl.col("start_date") >= rules.foreign_fee_licensed_free_from)
    )
    return (
        counted.join(tournaments, on="tournament_id")
        .select(
            "tournament_id",
            pl.when(is_foreign).then("member_code").otherwise("director").alias("billed_to"),
            "player_games",
            centimes=pl.when(~is_foreign)
            .then(pl.col("player_games") * round(100 * rules.fee_chf))
            .when(is_free)
            .then(0)
            .otherwise(round(100 * rules.foreign_fee_chf)),
        )
        .filter(pl.col("centimes") != 0)
    )


def fee_differences(due: pl.DataFrame, billed: pl.DataFrame) -> pl.DataFrame:
    """What is left to bill or to credit after a correction."""
    amounts = pl.col("player_games", "centimes")
    return (
        pl.concat([due, billed.select(due.columns).cast(due.schema).with_columns(-amounts)])
        .group_by(FEE_KEY)
        .agg(amounts.sum())
        .filter(pl.col("centimes") != 0)
    )
