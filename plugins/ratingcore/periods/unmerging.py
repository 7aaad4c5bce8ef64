"""Undoes the published merges that are revoked, before the periods since are run again."""

from dataclasses import asdict, dataclass, field
from typing import Any

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods import sealed
from ratingcore.rating import decisions, ledger, merges
from ratingcore.rating.coefficient import with_k
from ratingcore.rating.merges import Separation
from ratingcore.rules import Rules
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection

_MERGES = """
    select
        decision_id, taken.list_id, decisions.member_code as dropped, decisions.value as kept,
        taken.rating_before, separations.list_id as separated_in,
        if(revoked_by in (select decision_id from sealed.decisions), null, revoked_by)
            as revoked_by
    from staging.stg_decisions as decisions
    inner join sealed.decisions as taken using (decision_id)
    left join sealed.separations as separations using (decision_id)
    where decisions.action = 'merge' and taken.lapsed_because is null
    order by taken.list_id, decisions.decided_on, decision_id
"""

_BEFORE_THE_MERGE = """
    with booked as (
        select bool_or(hundredths < 0) as was_listed, bool_or(hundredths > 0) as gave_rating
        from sealed.bookings where decision_id = $decision_id and kind = 'merged'
    ),
    kept as (from sealed.standings where member_code = $kept),
    since as (
        select sum(period_games) as games, arg_min(opening_status, list_id) as first_status
        from kept where list_id >= $merged_in
    )
    select
        case when was_listed then 'listed' when $rating is null then 'unlisted' else 'struck' end
            as dropped_status,
        (gave_rating or before.rating is null and first_status = 'struck') is true as took_rating,
        coalesce(before.status, 'unlisted') as kept_status,
        before.rating as kept_rating,
        before.peak as kept_peak,
        if(before.status is null, 0, before.games) + coalesce(since.games, 0) as kept_games
    from booked cross join since
    left join kept as before on before.list_id = $list_before
"""

_PLAYED_SINCE = """
    select distinct period_id, tournament_id, $revoked_by as decision_id from sealed.entrants
    where member_code = $kept and period_id >= $merged_in
"""

_BOOKED_SINCE = """
    select distinct member_code from sealed.bookings
    where member_code = $kept and list_id >= $merged_in and (
        kind in ('deduction', 'adjustment', 'entry') or corrects_list_id < $merged_in
    )
"""

_IN_FORCE_THEN = """
    select * exclude (list_id) from sealed.separations
    where merged_in <= $id and $id < list_id order by list_id, rowid
"""


@dataclass(frozen=True)
class Unmerged:
    """What the first unpublished list seals for it, and the tournaments that it reopens."""

    bookings: list[pl.DataFrame] = field(default_factory=list)
    outcomes: list[pl.DataFrame] = field(default_factory=list)
    notices: list[pl.DataFrame] = field(default_factory=list)
    reopened: list[pl.DataFrame] = field(default_factory=list)


def undo_merges(
    connection: Connection, standings: pl.DataFrame, booking_list: RatingList
) -> tuple[pl.DataFrame, Unmerged]:
    unmerged = Unmerged()
    made = merges.resolve(database.records(connection, _MERGES))
    merged_later: dict[str, str] = {}
    for merge in reversed([each for each in made if not each["separated_in"]]):
        obstacle = merged_later.get(merge["kept"])
        if revoked_by := merge["revoked_by"]:
            lapsed = obstacle and f"the later merge {obstacle} must be revoked first"
            outcome = {"decision_id": revoked_by, "lapsed_because": lapsed}
            unmerged.outcomes.append(pl.DataFrame([outcome], decisions.OUTCOME))
        if obstacle or not revoked_by:
            merged_later |= dict.fromkeys((merge["dropped"], merge["kept"]), merge["decision_id"])
            continue
        separation = _separation(connection, merge)
        sealed.append(
            connection, "separations", pl.DataFrame([asdict(separation)]), list_id=booking_list.id
        )
        before, standings = standings, merges.separate(standings, separation)
        unmerged.bookings.append(
            merges.separation_bookings(before, standings, separation, revoked_by)
        )
        since = {"kept": separation.kept, "merged_in": separation.merged_in}
        unmerged.reopened.append(
            database.frame(connection, _PLAYED_SINCE, revoked_by=revoked_by, **since)
        )
        unmerged.notices.append(
            _left_with_kept(database.frame(connection, _BOOKED_SINCE, **since), separation)
        )
    return standings, unmerged


def separations_in(connection: Connection, period: RatingList) -> list[Separation]:
    """The merges that a period was published with, and that are revoked by now."""
    return [Separation(**row) for row in database.records(connection, _IN_FORCE_THEN, id=period.id)]


def unmerged_opening(
    opening: pl.DataFrame, separations: list[Separation], period: RatingList, rules: Rules
) -> pl.DataFrame:
    for separation in separations:
        opening = merges.separate(opening, separation)
        is_named = pl.col("member_code").is_in([separation.dropped, separation.kept])
        own_k = with_k(opening, period.period_start, rules)["k"]
        opening = opening.with_columns(k=pl.when(is_named).then(own_k).otherwise("k"))
    return opening


def _separation(connection: Connection, merge: dict[str, Any]) -> Separation:
    named = {"decision_id": merge["decision_id"], "kept": merge["kept"]}
    (before,) = database.records(
        connection,
        _BEFORE_THE_MERGE,
        merged_in=merge["list_id"],
        list_before=run.series(connection).lists.parse(merge["list_id"]).shifted(-1).id,
        rating=merge["rating_before"],
        **named,
    )
    return Separation(
        merged_in=merge["list_id"],
        dropped=merge["dropped"],
        followers=merge["followers"],
        dropped_rating=merge["rating_before"],
        **named | before,
    )


def _left_with_kept(members: pl.DataFrame, separation: Separation) -> pl.DataFrame:
    message = (
        f"Merge {separation.decision_id} is revoked, and each code has its own games again. Other "
        f"points that member {separation.kept} got since list {separation.merged_in} stand. If "
        f"some were meant for member {separation.dropped}, file adjust decisions."
    )
    return ledger.notices(members, "merge_revoked", separation.decision_id, pl.lit(message))
