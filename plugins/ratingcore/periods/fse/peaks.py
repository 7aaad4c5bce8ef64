"""Finds the members whose peak a list puts in doubt, and reads their history for it."""

from collections.abc import Sequence

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import corrections
from ratingcore.rating.peaks import SHIFT, void_spells, with_true_peaks
from ratingcore.rating.standings import is_listed, kept_code
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

# The list before may still be on its way to the warehouse.
_RATINGS = """
    select member_code, list_id, rating from sealed.standings semi join doubted using (member_code)
    where status = 'listed' and list_id < $before
    union all
    select member_code, '', peak from sealed.standings semi join doubted using (member_code)
    where peak is not null and list_id in (select list_id from sealed.periods where is_opening)
"""

_BOOKINGS = "from sealed.bookings semi join doubted using (member_code) where kind != 'rounding'"

_LISTINGS = """
    from sealed.bookings where kind in ('entry', 'reinstatement', 'merged', 'struck')
    and member_code in (
        select unnest($codes::varchar[])
        union all
        select member_code from sealed.bookings where decision_id is not null and kind = 'struck'
    )
"""

_REVOKED_POINTS = """
    select member_code, since, until, hundredths from (
        select distinct
            booked.member_code, booked.decision_id, booked.list_id as since,
            undone.list_id as until, undone.hundredths
        from sealed.bookings as booked
        semi join doubted using (member_code)
        inner join staging.stg_decisions as decisions using (decision_id)
        inner join sealed.bookings as undone
            on (undone.decision_id, undone.member_code, undone.hundredths)
            = (decisions.revoked_by, booked.member_code, -booked.hundredths)
        where decisions.action in ('deduct', 'adjust')
    )
"""


def find_void_spells(
    connection: Connection, rating_list: RatingList, opening_bookings: pl.DataFrame
) -> pl.DataFrame:
    booked_now = opening_bookings.with_columns(list_id=pl.lit(rating_list.id))
    struck_now = booked_now.filter(kind="struck")["member_code"].to_list()
    return void_spells(
        _stacked(database.frame(connection, _LISTINGS, codes=struck_now), booked_now)
    )


def correct_peaks(
    connection: Connection,
    rating_list: RatingList,
    previous: pl.DataFrame,
    opening: pl.DataFrame,
    opening_bookings: pl.DataFrame,
    due: pl.DataFrame,
    reruns: Sequence[corrections.Rerun],
) -> pl.DataFrame:
    """The opening, with the peaks that follow from what this list is about to book back."""
    reversed_points = due.filter(
        pl.col("revoked_action").is_in(["deduct", "adjust"]), ~pl.col("is_void")
    ).select(
        kept_code(opening),
        since="taken_in",
        hundredths=(100 * pl.col("points")).round()
        * pl.when(revoked_action="deduct").then(1).otherwise(-1),
    )
    corrected = (corrections.correct_points(opening, rerun)[0] for rerun in reruns)
    new_shifts = pl.concat(
        _as_shifts(rows.with_columns(until=pl.lit(rating_list.id)))
        for rows in (
            reversed_points.join(opening.filter(is_listed), on="member_code", how="semi"),
            *(bookings.rename({"corrects_list_id": "since"}) for bookings in corrected),
        )
    )
    separated = database.frame(
        connection, "select kept from sealed.separations where list_id = $id", id=rating_list.id
    )
    members = pl.concat([new_shifts["member_code"], separated["kept"]]).unique()
    if members.is_empty():
        return opening

    before = rating_list.shifted(-1).id
    with database.registered(connection, "doubted", members.to_frame("member_code")):
        ratings = database.frame(connection, _RATINGS, before=before)
        bookings = database.frame(connection, _BOOKINGS)
        revoked_points = database.frame(connection, _REVOKED_POINTS)
    last_ratings = previous.filter(is_listed, pl.col("member_code").is_in(members.implode()))
    earlier_corrections = bookings.filter(kind="correction").rename(
        {"corrects_list_id": "since", "list_id": "until"}
    )
    return with_true_peaks(
        opening,
        members,
        _stacked(ratings, last_ratings.select("member_code", "rating", list_id=pl.lit(before))),
        _stacked(bookings, opening_bookings.with_columns(list_id=pl.lit(rating_list.id))),
        pl.concat([new_shifts, _as_shifts(earlier_corrections), _as_shifts(revoked_points)]),
    )


def _as_shifts(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(*SHIFT).cast(SHIFT)


def _stacked(*frames: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(frames, how="diagonal_relaxed")
