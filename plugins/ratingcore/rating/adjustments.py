"""Points that no game and no decision brings: missing foreign results, and a one-off gain."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating.standings import is_listed, kept_code
from ratingcore.rules import Rules


def penalties(unreported: pl.DataFrame, opening: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """What each newly unreported foreign tournament costs (Art. 8.2): nothing, if not listed."""
    listed = opening.filter(is_listed).select("member_code", "k")
    return (
        unreported.with_columns(kept_code(opening))
        .join(listed, on="member_code", how="left")
        .select(
            "tournament_id",
            "member_code",
            penalty=(100 * rules.missing_report_k_multiple * pl.col("k")).fill_null(0),
        )
    )


def settle_penalties(accounts: pl.DataFrame, opening: pl.DataFrame) -> pl.DataFrame:
    """Books what each tournament's penalty differs from what was `booked` for it so far.

    So it is deducted once and refunded once, however often it is lifted.
    """
    owed = pl.when("is_lifted").then(0).otherwise(-pl.col("penalty")) - pl.col("booked")
    unsettled = (
        accounts.filter(owed != 0)
        .with_columns(kept_code(opening))
        .join(opening.filter(is_listed), on="member_code", how="semi")
    )
    kind = pl.when(owed < 0).then(pl.lit("deduction")).otherwise(pl.lit("adjustment"))
    return ledger.bookings(unsettled, kind, owed, "8.2")


def one_off_gains(opening: pl.DataFrame, rating_list: RatingList, rules: Rules) -> pl.DataFrame:
    is_due = RatingList.holding(rules.one_off_gain_on) == rating_list
    shortfall = rules.one_off_gain_ceiling - pl.col("rating")
    gain = (100 * rules.one_off_gain_share * shortfall + 0.5).floor()
    gaining = opening.filter(is_listed & (gain > 0) & is_due)
    return ledger.bookings(gaining, "adjustment", gain, "amendment")
