"""The TRF files that the rating officer uploads to FIDE."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from ratingcore.administration.advice import advice_for
from ratingcore.administration.dry_run import judged
from ratingcore.administration.fide_events import Unidentified, fide_event
from ratingcore.administration.memory_copy import (
    DRY_RUN,
    JUDGING_LAYERS,
    bring_results,
    build_models,
    copy_sealed,
    memory_copy,
)
from ratingcore.errors import RefusalError
from ratingcore.file_names import file_name
from ratingcore.home import Home
from ratingcore.intake.trf.writer import trf_text
from ratingcore.lists import MonthlyList
from ratingcore.placement.placing import choose_current_reports, place_games
from ratingcore.series_settings import parse_series
from ratingcore.through import settings_of
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.macros import key_of

# With none named: all but those that another list has rated whole. A trip's host reports it.
_WANTED = f"""
    select tournament_id, tournament_key from staging.stg_tournaments
    where if(
        len($named::varchar[]) > 0,
        tournament_key in (select {key_of("id")} from unnest($named::varchar[]) as named (id)),
        kind != 'foreign' and tournament_id not in (
            select tournament_id from sealed.tournaments
            where rated_by = 'tournament' and period_id is distinct from $list_id
        )
    )
"""

_UNKNOWN = f"""
    select id from unnest($named::varchar[]) as named (id)
    where {key_of("id")} not in (select tournament_key from wanted)
"""

_PLACED = """
    select list_id, tournament_id, rated_by = 'round' as is_part from working.tournaments
    semi join wanted using (tournament_id)
    where list_id = $list_id or $list_id is null and ($is_named or list_id > $published_through)
    order by all
"""

_PENDING = """
    select tournament_id, coalesce(reason, status) as reason from working.pending
    semi join wanted using (tournament_id) where status = 'held' or $is_named order by all
"""


@dataclass(frozen=True)
class Upload:
    tournament_id: str
    series: str
    list_id: str
    is_part: bool  # one month of a league
    text: str
    games: int
    lacks: list[str]
    without_id: list[Unidentified]

    @property
    def file_name(self) -> str:
        month = MonthlyList.parse(self.list_id).shifted(-1).id
        return f"{file_name(self.tournament_id)}{f'.{month}' * self.is_part}.trf"


@dataclass(frozen=True)
class FideReport:
    uploads: list[Upload]
    left_out: dict[str, str]  # why, by tournament


def fide_report(
    home: Home,
    today: date,
    tournament_ids: Sequence[str] = (),
    list_id: str | None = None,
    series: str | None = None,
) -> FideReport:
    """By default every tournament that one of FIDE's series would rate in an unpublished list."""
    rulebook = home.rulebook_text()
    chosen = [settings_of(rulebook, series)] if series else parse_series(rulebook).values()
    names = [each.series.name for each in chosen if each.series.regulation == "fide"]
    if not names:
        raise RefusalError(
            "Only FIDE's series are reported to FIDE.\n"
            'Name one with --series, or add one to rulebook.toml, as in series = ["fse", "fide"].'
        )
    uploads: list[Upload] = []
    reasons: list[tuple[str, str, str]] = []
    for name in names:
        with memory_copy(home, today, name) as connection:
            _place(connection, list(tournament_ids), list_id)
            _report_series(home, connection, bool(tournament_ids), list_id, uploads, reasons)
    # A clock fits one series at most, so the others' refusal is news only if all refuse it.
    is_written = {upload.tournament_id for upload in uploads}
    left_out = {
        tournament_id: f"{reason}: {advice}"
        for tournament_id, reason, advice in sorted(
            reasons, key=lambda each: each[1] != "other_rate_of_play"
        )
        if tournament_id not in is_written or reason != "other_rate_of_play"
    }
    return FideReport(uploads, dict(sorted(left_out.items())))


def _place(connection: Connection, named: list[str], list_id: str | None) -> None:
    build_models(connection, *JUDGING_LAYERS)
    copy_sealed(connection, "tournaments")
    wanted = database.frame(connection, _WANTED, named=named, list_id=list_id)
    database.replace(connection, "wanted", wanted)
    database.empty(connection, "sealed.tournaments")
    if unknown := database.scalar(connection, _UNKNOWN, named=named):
        raise RefusalError(
            f"No announcement has the id {unknown}.\nName it as the tournaments table does."
        )
    if bring_results(connection, "select tournament_id from wanted"):
        build_models(connection, "staging", "matching")
    choose_current_reports(connection)
    place_games(connection)


def _report_series(
    home: Home,
    connection: Connection,
    is_named: bool,
    list_id: str | None,
    uploads: list[Upload],
    reasons: list[tuple[str, str, str]],
) -> None:
    own = run.resume(connection, DRY_RUN)
    series = own.settings.series
    for row in database.records(connection, _PENDING, is_named=is_named):
        reasons.append((row["tournament_id"], row["reason"], advice_for(row["reason"], series)))
    placed = database.frame(
        connection,
        _PLACED,
        list_id=list_id,
        is_named=is_named,
        published_through=own.published_through,
    )
    for (placed_in,), rows in placed.group_by("list_id", maintain_order=True):
        parts = rows.filter(pl.col("is_part"))["tournament_id"]
        for verdict in judged(
            home, connection, series.lists.parse(placed_in), rows["tournament_id"]
        ):
            tournament_id = verdict.tournament_id
            if verdict.reasons:
                reasons.append((tournament_id, *next(iter(verdict.reasons.items()))))
                continue
            found = fide_event(connection, tournament_id)
            try:
                text = trf_text(found.event)
            except RefusalError as refusal:
                reasons.append((tournament_id, "no_trf", " ".join(str(refusal).split("\n"))))
                continue
            uploads.append(
                Upload(
                    tournament_id,
                    series.name,
                    placed_in,
                    tournament_id in parts,
                    text,
                    len(found.event.games),
                    found.lacks,
                    found.without_id,
                )
            )
