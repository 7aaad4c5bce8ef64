"""Runs again the published periods whose facts have changed (Art. 2.4)."""

from collections.abc import Sequence

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods import sealed
from ratingcore.periods.period_tables import Judged
from ratingcore.periods.regulation import regulation_of
from ratingcore.rating import games
from ratingcore.rating.corrections import Rerun, affected_in, correct_counts, count_differences
from ratingcore.rating.fees import fee_differences
from ratingcore.rating.standings import changed, kept_code
from ratingcore.rules import AnyRules
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection

_LAST_SEALED_SIDES = """
    from sealed.sides
    where period_id = $id
        and list_id = (select max(list_id) from sealed.periods where period_id = $id)
"""

_FIRST_BOOKED = """
    select member_code, sum(hundredths)::bigint as hundredths, false as is_entry
    from sealed.sides where list_id = $id and period_id = $id and verdict = 'rated' group by all
    union all
    select member_code, hundredths, true from sealed.bookings
    where list_id = $id and kind = 'entry' and article = $article
"""

_EARLIER_CORRECTIONS = "from sealed.bookings where corrects_list_id = $id and kind = 'correction'"

_PLAYED_IN = """
    select distinct member_code, tournament_id from sealed.entrants
    where period_id = $id and member_code is not null
"""

_LAST_GAMES = """
    select member_code, max({}) as last_game from sealed.sides
    where verdict in ('rated', 'qualifying') and (period_id, list_id) in (
        select (period_id, max(list_id)) from sealed.periods group by period_id
    )
    group by all
    union all
    select member_code, last_game from sealed.standings
    where list_id in (select list_id from sealed.periods where is_opening)
    union all
    -- In FIDE's series, an entry makes a player active as a game does.
    select member_code, (coalesce(corrects_list_id, list_id) || '-01')::date - 1
    from sealed.bookings where kind = 'entry' and working.regulation() = 'fide'
"""


def rerun_changed_periods(
    connection: Connection,
    register: pl.DataFrame,
    booking_list: RatingList,
    also: Sequence[pl.DataFrame] = (),
) -> list[Rerun]:
    """`also` names tournaments to run again though their own facts are unchanged."""
    changes = (
        pl.concat([database.frame(connection, "from placement.changed_tournaments"), *also])
        .group_by("period_id", "tournament_id")
        .agg(pl.max("decision_id"))
        .sort("period_id", "tournament_id")
    )
    return [
        _rerun(connection, booking_list.parse(str(period_id)), causes, register, booking_list)
        for (period_id,), causes in changes.group_by("period_id", maintain_order=True)
    ]


def judge_again(
    connection: Connection, period: RatingList, register: pl.DataFrame, sealed_in: RatingList
) -> tuple[AnyRules, pl.DataFrame, Judged]:
    """Today's facts of a period, with the rules and the opening that it was published with."""
    return regulation_of(connection).judge_again(connection, period, register, sealed_in)


def _rerun(
    connection: Connection,
    period: RatingList,
    changed_tournaments: pl.DataFrame,
    register: pl.DataFrame,
    booking_list: RatingList,
) -> Rerun:
    def read(query: str, **more: str) -> pl.DataFrame:
        return database.frame(connection, query, id=period.id, **more)

    sealed_sides = read(_LAST_SEALED_SIDES)
    rules, opening, judged = judge_again(connection, period, register, booking_list)
    sealed.append(connection, "sides", judged.sides, list_id=booking_list.id, period_id=period.id)
    sealed.seal_period(connection, period, rules, sealed_in=booking_list)

    if judged.fees is not None:
        fees = fee_differences(judged.fees, read("from sealed.fees where period_id = $id"))
        sealed.append(connection, "fees", fees, list_id=booking_list.id, period_id=period.id)
    return Rerun(
        period,
        rules,
        opening,
        games.totals(sealed_sides),
        games.totals(judged.sides),
        first_booked=read(_FIRST_BOOKED, article=regulation_of(connection).first_rating_article),
        earlier_corrections=read(_EARLIER_CORRECTIONS),
        changed_tournaments=changed_tournaments.drop("period_id"),
        played_in=read(_PLAYED_IN),
        affected_in=affected_in(sealed_sides, judged.sides)
        if run.format_version(connection) >= 2
        else None,
    )


def correct_history(
    connection: Connection, standings: pl.DataFrame, reruns: list[Rerun]
) -> pl.DataFrame:
    """The standings with the game counts and last games that the reruns found."""
    if not reruns:
        return standings
    for rerun in reruns:
        standings = correct_counts(standings, rerun)
    last_games = (
        database.frame(connection, _LAST_GAMES.format(regulation_of(connection).day_of_game))
        .group_by(kept_code(standings))
        .agg(corrected=pl.col("last_game").max())
    )
    joined = standings.join(last_games, on="member_code", how="left")
    is_corrected = pl.col("merged_into").is_null()
    if run.series(connection).official_source:
        # FIDE's own list may have said more of the others' activity than their games do.
        codes = pl.concat(count_differences(rerun) for rerun in reruns).select(kept_code(standings))
        is_corrected &= pl.col("member_code").is_in(codes.to_series().implode())
    return changed(joined, is_corrected, last_game=pl.col("corrected")).drop("corrected")
