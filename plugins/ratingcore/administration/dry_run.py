"""What a home would make of a results file: who is matched, and whether it would count."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

import polars as pl

from ratingcore.administration.advice import advice_for
from ratingcore.administration.fide_events import fide_event
from ratingcore.administration.forecast import judge_list
from ratingcore.administration.memory_copy import (
    DRY_RUN,
    JUDGING_LAYERS,
    bring_results,
    build_models,
    memory_copy,
    store_load,
)
from ratingcore.home import Home
from ratingcore.ingestion import raw
from ratingcore.intake.submission import Submission
from ratingcore.lists import RatingList
from ratingcore.placement.placing import choose_current_reports, place_games
from ratingcore.rating import games
from ratingcore.rating.fees import fees
from ratingcore.rules import Rules
from ratingcore.series import FSE, Series
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection

TRIED = "(select file_id from raw.files where load_id = getvariable('tried_load'))"

_PARTICIPANTS = f"""
    select distinct
        entrants.tournament_id, entrants.name, entrants.member_code, entrants.matched_by,
        doubts.cause as doubt, coalesce(doubts.likely_members, []) as likely_members
    from matching.entrants as entrants
    inner join staging.stg_reports as reports using (report_id)
    left join matching.doubts as doubts using (entrant_id)
    where reports.file_id in {TRIED} order by all
"""

_WAITING = f"""
    select tournament_id, coalesce(holds.reason, verdicts.waits_because) as reason
    from staging.stg_reports as reports
    left join eligibility.holds as holds using (tournament_id)
    left join working.report_verdicts as verdicts using (report_id)
    where reports.file_id in {TRIED} and coalesce(holds.reason, verdicts.waits_because) is not null
    union all
    select tournament_id, 'withdrawn' from staging.stg_claimed_reports
    semi join staging.stg_withdrawn_reports using (report_id) where file_id in {TRIED}
"""

_PLACED = f"""
    select distinct list_id, tournament_id from working.games
    where report_id in (select report_id from staging.stg_reports where file_id in {TRIED})
    order by all
"""

_NAMES = (
    "select member_code, concat_ws(', ', last_name, first_name) as name from staging.stg_members"
)

_VERDICT = "select status, reason, failed_tests from period.verdicts where tournament_id = $id"


@dataclass(frozen=True)
class Verdict:
    tournament_id: str
    list_id: str | None
    status: str
    reasons: dict[str, str]  # each with its advice
    counted_sides: int = 0
    series: str = FSE.name
    # Of each member: the games that count, their score, and `k` and `change` if they are rated
    changes: list[dict[str, Any]] = field(default_factory=list)
    fide_would_lack: list[str] = field(default_factory=list)
    fee_chf: Decimal | None = None  # Art. 7; FIDE's series bill nothing


@dataclass(frozen=True)
class DryRun:
    participants: list[dict[str, Any]]
    verdicts: list[Verdict]


def try_results(
    home: Home, name: str, submission: Submission, today: date, sha256: str = "tried"
) -> DryRun:
    """A coming list is judged by the latest published ratings."""
    verdicts = []
    for series in parse_series(home.rulebook_text()):
        with memory_copy(home, today, series) as connection:
            place_with(connection, [raw.ReadFile(name, sha256, submission)], today)
            verdicts += verdicts_on_tried(home, connection)
            participants = database.records(connection, _PARTICIPANTS)
    return DryRun(participants, verdicts)


def verdicts_on_tried(home: Home, connection: Connection) -> list[Verdict]:
    series = run.series(connection)
    waiting = dict(connection.sql(_WAITING).fetchall())
    verdicts = [_unjudged(series, each, None, "held", reason) for each, reason in waiting.items()]
    placed = database.frame(connection, _PLACED).filter(~pl.col("tournament_id").is_in(waiting))
    for (list_id,), rows in placed.group_by("list_id", maintain_order=True):
        verdicts += judged(home, connection, series.lists.parse(list_id), rows["tournament_id"])
    return verdicts


def place_with(
    connection: Connection,
    tried: Sequence[raw.ReadFile],
    today: date,
    sent_before: Sequence[tuple[Sequence[raw.ReadFile], date]] = (),
    sent_for: str | None = None,
) -> None:
    """Stores the files and the earlier results of their tournaments, and places their games.

    In the web office they are `sent_for` a tournament, after loads that the snapshot still lacks.
    """
    last_stored = database.scalar(connection, "select coalesce(max(file_id), 0) from raw.files")
    # The last stored rows come along, so that the new ones get ids of their own.
    for table, key in (("entrants", "entrant_id"), ("games", "row_id")):
        connection.execute(
            f"insert into raw.{table} ({key}) select max({key}) from stored.raw.{table}"
        )
    for files, day in sent_before:
        store_load(connection, files, day, has_receipt=True)
    load_id = store_load(connection, tried, today, has_receipt=sent_for is not None)
    connection.execute("set variable tried_load = $1", [load_id])
    for table in ("entrants", "games"):
        connection.execute(f"delete from raw.{table} where report_id is null")
    build_models(connection, *JUDGING_LAYERS)
    tournaments = f"select tournament_id from staging.stg_claimed_reports where file_id in {TRIED}"
    if sent_for:
        tournaments = f"select {database.quoted(sent_for)} as tournament_id"
    if bring_results(connection, tournaments, less=f"file_id > {last_stored}"):
        build_models(connection, "staging", "matching")
    choose_current_reports(connection)
    place_games(connection)


def judged(
    home: Home, connection: Connection, rating_list: RatingList, tournament_ids: pl.Series
) -> list[Verdict]:
    """The verdicts on tournaments that are placed in that list."""
    own = run.resume(connection, DRY_RUN)
    series, is_early = own.settings.series, rating_list.id < (own.first_rated_list_id or "")
    if is_early or own.settings.capped(rating_list) < rating_list:
        reason = "before_opening" if is_early else "series_ended"
        return [
            _unjudged(series, each, rating_list.id, "rejected", reason) for each in tournament_ids
        ]
    sides = judge_list(home, connection, rating_list).filter(games.counts)
    names, billed = database.frame(connection, _NAMES), _fees(connection, rating_list, sides)
    verdicts = []
    for tournament_id in tournament_ids:
        (found,) = database.records(connection, _VERDICT, id=tournament_id)
        reasons = [found["reason"], *found["failed_tests"]] if found["reason"] else []
        counted = sides.filter(tournament_id=tournament_id)
        is_for_fide = series.regulation == "fide" and not reasons
        verdicts.append(
            Verdict(
                tournament_id,
                rating_list.id,
                found["status"],
                {reason: advice_for(reason, series) for reason in reasons},
                counted.height,
                series.name,
                _changes(counted, names),
                fide_event(connection, tournament_id).lacks if is_for_fide else [],
                None if billed is None else Decimal(billed.get(tournament_id, 0)).scaleb(-2),
            )
        )
    return verdicts


def _fees(
    connection: Connection, rating_list: RatingList, sides: pl.DataFrame
) -> dict[str, int] | None:
    """Centimes by tournament."""
    rules = run.resume(connection, DRY_RUN).parsed_rulebook().on(rating_list.period_start)
    if not isinstance(rules, Rules):
        return None
    billable = database.frame(connection, "from rating.billable_tournaments")
    billed = fees(games.by_tournament(sides), billable, rules)
    return dict(billed.select("tournament_id", "centimes").rows())


def _changes(sides: pl.DataFrame, names: pl.DataFrame) -> list[dict[str, Any]]:
    changes = sides.group_by("member_code").agg(
        games=pl.len(),
        score=pl.sum("half_points") / 2,
        k=pl.max("k"),
        change=pl.when(games.is_rated.any()).then((pl.sum("hundredths") / 100).round(2)),
    )
    return names.join(changes, on="member_code").sort("name", "member_code").to_dicts()


def _unjudged(
    series: Series, tournament_id: str, list_id: str | None, status: str, reason: str
) -> Verdict:
    advice = {reason: advice_for(reason, series)}
    return Verdict(tournament_id, list_id, status, advice, series=series.name)
