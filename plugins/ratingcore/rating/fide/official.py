"""FIDE's own list is the authority: a period opens from it, and each difference is booked."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating.fide.coefficient import presumed_games
from ratingcore.rating.fide.standings import last_inactive_day, leave
from ratingcore.rating.standings import changed, is_listed, is_member_in, is_unlisted
from ratingcore.rules import FideRules

_official, _ours, _k = pl.col("official_rating"), pl.col("our_rating"), pl.col("official_k")
_list_day = (pl.col("official_list_id") + "-01").str.to_date()


def take_official_list(
    standings: pl.DataFrame, official: pl.DataFrame, rating_list: RatingList, rules: FideRules
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`official` has each member's row of the latest list, beside our figure for that month."""
    if official.is_empty():
        return standings, ledger.BOOKING.to_frame()
    before = rating_list.shifted(-1)
    # What it says of an earlier time on the list has gone with that time.
    stays = is_listed & _ours.is_not_null() & (pl.col("listed_since") <= _list_day).fill_null(True)
    kind = (
        pl.when(is_unlisted & is_member_in(rating_list) & _ours.is_null() & _official.is_not_null())
        .then(pl.lit("entry"))
        .when(stays & _official.is_null())
        .then(pl.lit("struck"))
        .when(stays)
        .then(pl.lit("official"))
    )
    rows = standings.join(official, on="member_code", how="left").with_columns(kind=kind)
    enters, is_struck, is_kept = (
        pl.col("kind") == each for each in ("entry", "struck", "official")
    )
    points = (pl.when(enters).then(_official).when(is_struck).then(-pl.col("rating"))).otherwise(
        _official - _ours
    )
    bookings = ledger.bookings(
        rows.filter(pl.col("kind").is_not_null(), points != 0).with_columns(
            corrects_list_id="official_list_id"
        ),
        pl.col("kind"),
        100 * points,
        "FIDE",
    )

    rows = changed(leave(rows, is_struck), is_kept, rating=pl.col("rating") + _official - _ours)
    rows = changed(
        rows,
        enters,
        status=pl.lit("listed"),
        rating=_official,
        peak=_official,
        games=presumed_games(_k, before, rules),
        listed_since=_list_day,
        last_game=_list_day.dt.offset_by("-1d"),
    )
    rows = changed(rows, (enters | is_kept) & _k.is_not_null(), k_shown=_k)
    is_current = (enters | is_kept) & (pl.col("official_list_id") == before.id)
    rows = changed(rows, is_current & _k.is_not_null(), k=_k)
    is_inactive = pl.col("is_officially_inactive")
    rows = changed(
        rows,
        is_current & (is_inactive != pl.col("was_inactive").fill_null(False)),
        last_game=pl.when(is_inactive)
        .then(last_inactive_day(before, rules))
        .otherwise(before.period_end),
    )
    return rows.select(standings.columns).cast(standings.schema), bookings
