"""Ways onto the list that need no decision: a foreign rating (Art. 3.4) or a return (Art. 4.2)."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating.standings import changed, is_member_in, is_unlisted
from ratingcore.rules import Rules


def enter_by_foreign_rating(
    standings: pl.DataFrame, entry_ratings: pl.DataFrame, rating_list: RatingList, rules: Rules
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The standings with those listed who hold an `entry_rating`, and their ledger rows."""
    newcomers = entry_ratings.join(standings.filter(is_unlisted), on="member_code", how="semi")
    if newcomers.is_empty():
        return standings, ledger.BOOKING.to_frame()
    candidates = standings.join(newcomers, on="member_code", how="left")
    enters = is_unlisted & is_member_in(rating_list) & pl.col("entry_rating").is_not_null()
    rating = pl.col("entry_rating").cast(pl.Int64).clip(lower_bound=rules.min_first_rating)
    entered = changed(
        candidates,
        enters,
        status=pl.lit("listed"),
        rating=rating,
        peak=pl.max_horizontal("peak", rating),
        listed_since=pl.lit(rating_list.period_start),
        may_be_newcomer=pl.lit(False),
    )
    entries = ledger.bookings(candidates.filter(enters), "entry", 100 * rating, "3.4")
    return entered.drop("entry_rating"), entries


def reinstate(
    standings: pl.DataFrame, returning: pl.Series, rating_list: RatingList
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Lists the returning members at their last rating: standings, ledger rows and notices."""
    returns = pl.col("member_code").is_in(returning.implode())
    members = standings.filter(returns)
    reinstated = changed(
        standings,
        returns,
        status=pl.lit("listed"),
        peak=pl.max_horizontal("peak", "rating"),
        listed_since=pl.lit(rating_list.period_start),
        may_be_newcomer=pl.lit(False),
    )
    message = pl.format(
        "Member {} played again and is back on list {} from the last rating, {}. "
        "If that is not their present strength, file an adjust decision.",
        "member_code",
        pl.lit(rating_list.id),
        "rating",
    )
    return (
        reinstated,
        ledger.bookings(members, "reinstatement", 100 * pl.col("rating"), "4.2"),
        ledger.notices(members, "reinstated", rating_list.id, message),
    )
