"""What needs doing in a home. It opens no warehouse, so it answers during a run too."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ratingcore.administration.advice import advice_for
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion.arrivals import unloaded_files
from ratingcore.lists import RatingList
from ratingcore.publish import release
from ratingcore.publish.reading import newest_tables
from ratingcore.series import FSE, Series
from ratingcore.series_settings import parse_series
from ratingcore.through import settings_of
from ratingcore.warehouse import database, durable, formats, snapshot, stage_log

Rows = list[dict[str, Any]]

_WATCHED = ("load", "verify", "backup", "hand_out")

_TOURNAMENTS = """
    select tournament_id, name, kind, end_date, coalesce(reason, status) as reason from tournaments
    where status = $status
        and (reason is not null or end_date < $today and coalesce(ruling, 'accept') = 'accept')
    order by end_date, tournament_id
"""

_REVIEW_ITEMS = """
    select * exclude (is_open) from review_items where is_open
    order by kind, tournament_id, member_code, item_id
"""

_APPEALS = """
    select appeal_id, member_code, list_id, filed_on, status, is_in_time, escalate_until
    from appeals where status in ('open', 'escalated') or status = 'rejected'
        and escalated_on is null and escalate_until >= $today
    order by filed_on, appeal_id
"""


@dataclass(frozen=True)
class Status:
    """The fields are the keys of `status --format json`."""

    latest_list: str | None
    next_list: str
    next_publication_date: date
    is_overdue: bool
    draft_id: str | None
    not_loaded: list[str]
    refused: Rows
    held: Rows = field(default_factory=list)
    awaited: Rows = field(default_factory=list)
    review_items: Rows = field(default_factory=list)
    appeals: Rows = field(default_factory=list)
    series: str = FSE.name
    has_ended: bool = False  # then no next list comes
    other_series: list[str] = field(default_factory=list)
    blocked: str | None = None  # why the last run made no release
    failures: list[str] = field(default_factory=list)  # of the routine, until it next succeeds

    @property
    def calls_for_action(self) -> bool:
        """Awaited results and review items can wait, and a file that is not loaded yet will be."""
        waiting = (self.blocked, self.failures, self.draft_id, self.refused, self.held)
        return self.is_overdue or any(waiting)


def status_of(home: Home, today: date, series: str | None = None) -> Status:
    """As of the last run that built a release, be it only a draft."""
    formats.require_known(home)
    if not home.root.is_dir():
        raise RefusalError(
            f"There is no home at {home.root}.\n"
            "Name one with --home, or start with `ratingcore run`."
        )
    published, draft = release.published(home), release.waiting_draft(home)
    settings = settings_of(home.rulebook_text(), series)
    series, lists = settings.series.name, settings.series.lists
    latest = published.last_list_of(series) if published else ""
    coming = (lists.parse(latest) if latest else lists.latest_due(today)).shifted(1)
    if not latest:
        coming = _first_list(home, series, coming)
    ended = stage_log.read(home)
    status = Status(
        series=series,
        has_ended=settings.has_ended_by(latest),
        other_series=[name for name in parse_series(home.rulebook_text()) if name != series],
        latest_list=latest or None,
        next_list=coming.id,
        next_publication_date=coming.publication_date,
        is_overdue=coming.publication_date < today and not settings.has_ended_by(latest),
        draft_id=draft.release_id if draft and not draft.is_only_a_preview else None,
        blocked=stage_log.why_blocked(ended),
        failures=_failures(ended),
        not_loaded=unloaded_files(home),
        refused=durable.read_json(home.refusals) if home.refusals.exists() else [],
    )
    newest = draft or published
    if newest is None or series not in newest.parts:
        return status
    return replace(status, **_open_matters(home, settings.series, today))


def _failures(ended: list[stage_log.Ended]) -> list[str]:
    latest = {each.stage: each for each in ended if each.stage in _WATCHED}
    return [
        f"The last {stage} failed. {each.message or 'Run it again to see the faults.'}"
        for stage, each in latest.items()
        if each.has_failed
    ]


def _first_list(home: Home, series: str, coming: RatingList) -> RatingList:
    """The opening list that is loaded or, with none, the list of the earliest tournament."""
    if not snapshot.path_of(home):
        return coming
    query = "select max(list_id) from raw.opening where coalesce(series, $first) = $series"
    first = next(iter(parse_series(home.rulebook_text())))
    with snapshot.reading(home) as connection:
        if list_id := database.scalar(connection, query, first=first, series=series):
            return coming.parse(list_id)
        earliest = database.scalar(connection, "select min(end_date) from raw.tournaments")
    # A further series starts where the rulebook says.
    return min(coming, coming.holding(earliest)) if earliest and series == first else coming


def _open_matters(home: Home, series: Series, today: date) -> dict[str, Any]:
    with newest_tables(home, series.name) as connection:
        items = database.records(connection, _REVIEW_ITEMS)
        pairs = [item for item in items if item["kind"] == "likely_announcement"]

        def suggestion(tournament_id: str) -> str | None:
            awaits = f" that {tournament_id} awaits,"
            about = (
                p for p in pairs if p["tournament_id"] == tournament_id or awaits in p["message"]
            )
            return next((pair["message"] for pair in about), None)

        def tournaments(status: str) -> Rows:
            return [
                row
                | {
                    "remedy": advice_for(row["reason"], series),
                    "suggestion": suggestion(row["tournament_id"]),
                }
                for row in database.records(connection, _TOURNAMENTS, status=status, today=today)
            ]

        return {
            "held": tournaments("held"),
            "awaited": tournaments("awaiting_results"),
            "review_items": items,
            "appeals": database.records(connection, _APPEALS, today=today),
        }
