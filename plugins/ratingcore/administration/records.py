"""What the office has on file, as of the last run. None of it waits for a run that is under way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from ratingcore.administration.remembering import until_the_next_run
from ratingcore.administration.review import Doubt, find_doubts
from ratingcore.explanation.search import fitting_members
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.reading import newest_tables, published_tables
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database, models, snapshot
from ratingcore.warehouse.database import Connection

Rows = list[dict[str, Any]]

_ANNOUNCEMENTS = """
    select
        tournament_id, name, start_date, end_date, announced_on, time_control, kind, system,
        software, fide_rules, minutes_to_move_60, reported_on, director, member_code, rated_by,
        results_file, rounds, arbiter, city, withdrawn_by is not null as is_withdrawn
    from staging.stg_tournaments
    where $ids::varchar[] is null or tournament_id in (select unnest($ids::varchar[]))
        or kind = 'foreign' and member_code = $traveller
"""

_STATES = """
    with judged as (
        select period_id as list_id, tournament_id, status, reason from sealed.tournaments
        qualify sealed.tournaments.list_id
            = max(sealed.tournaments.list_id) over (partition by period_id, tournament_id)
    ),
    states as (
        select
            tournament_id, list_id, coalesce(live.status, judged.status, 'received') as status,
            coalesce(live.reason, judged.reason) as reason
        from working.tournaments
        left join judged using (list_id, tournament_id)
        left join working.live_tournaments as live using (list_id, tournament_id)
        union
        select tournament_id, due_list_id, status, reason from working.pending
        union
        select tournament_id, null, 'held', waits_because
        from working.report_verdicts inner join staging.stg_reports using (report_id)
        anti join working.pending using (tournament_id)
        where waits_because is not null and not is_outdated
    )
    select states.*, results_due_on, ruling
    from states inner join staging.stg_tournaments using (tournament_id)
    left join staging.stg_rulings using (tournament_id)
    where tournament_id in (select unnest($ids::varchar[])) order by list_id nulls last, status
"""

_UNSETTLED_REPORTS = """
    select tournament_id, path, sha256, waits_because, report_id
    from staging.stg_reports left join working.report_verdicts using (report_id)
    where is_outdated is not true
    qualify waits_because is not null
        or count(waits_because) over (partition by tournament_id) = 0
        and report_id = max(report_id) over (partition by tournament_id)
    order by report_id
"""

_DETAILS = """
    select member_code, birth_date, rating from staging.stg_members
    left join (
        from sealed.standings
        where list_id = (select max(list_id) from sealed.periods) and status = 'listed'
    ) using (member_code)
    where member_code in (select unnest($codes::varchar[]))
"""

_DECISIONS = """
    select decision_id, decided_on, action, member_code, tournament_id, value, reason, revoked_by
    from staging.stg_decisions where withdrawn_by is null order by precedence desc
"""


@dataclass(frozen=True)
class TakenUp:
    """The ids of the receipts that the last run has seen, and that the newest release has."""

    cleaned: set[str]
    released: set[str]


@contextmanager
def _cleaned(home: Home, further_series: str | None = None) -> Iterator[Connection | None]:
    """None until a run of this version has cleaned what is loaded."""
    if not snapshot.path_of(home, further_series):
        yield None
        return
    with snapshot.reading(home, further_series) as connection:
        yield connection if models.are_current(connection) else None


def loaded_receipts(connection: Connection, through: int | None = None) -> set[str]:
    if not database.has_table(connection, "raw", "receipts"):
        return set()
    query = "select receipt_id from raw.receipts where (load_id > ?) is not true"
    return {each for (each,) in connection.execute(query, [through]).fetchall()}


@until_the_next_run
def taken_up(home: Home) -> TakenUp:
    newest = release.waiting_draft(home) or release.published(home)
    with _cleaned(home) as connection:
        if connection is None:
            return TakenUp(set(), set())
        last = database.scalar(connection, "select max(load_id) from staging.stg_files") or 0
        released = newest.loaded_through if newest else 0
        return TakenUp(loaded_receipts(connection, last), loaded_receipts(connection, released))


@until_the_next_run
def announcements(home: Home, ids: tuple[str, ...] | None, traveller: str | None = None) -> Rows:
    """Those of these ids and that member's trips, or all. Each has its `states` in every series."""
    with _cleaned(home) as connection:
        asked = {"ids": None if ids is None else list(ids), "traveller": traveller}
        rows = database.records(connection, _ANNOUNCEMENTS, **asked) if connection else []
    found, current = [row["tournament_id"] for row in rows], release.published(home)
    states = defaultdict(list)
    for place, series in enumerate(parse_series(home.rulebook_text()) if found else ()):
        published_through = current.last_list_of(series) if current else ""
        with _cleaned(home, series if place else None) as connection:
            for state in database.records(connection, _STATES, ids=found) if connection else ():
                is_published = bool(state["list_id"]) and state["list_id"] <= published_through
                own = {"series": series, "is_published": is_published}
                states[state.pop("tournament_id")].append(state | own)
    return [row | {"states": states[row["tournament_id"]]} for row in rows]


def file_of_results(home: Home, tournament_id: str) -> str | None:
    """The path of the latest results that go by this id only because of their file's name."""
    query = """
        select path from staging.stg_reports where tournament_id = $id and raw_report_id in (
            select report_id from raw.reports where tournament_id is null
        ) order by report_id desc
    """
    with _cleaned(home) as connection:
        return database.scalar(connection, query, id=tournament_id) if connection else None


@until_the_next_run
def unsettled_reports(home: Home) -> dict[str, Rows]:
    """For each tournament, the reports that wait to be confirmed or, with none, its latest."""
    found = defaultdict(list)
    with _cleaned(home) as connection:
        for row in database.records(connection, _UNSETTLED_REPORTS) if connection else ():
            found[row["tournament_id"]].append(row)
    return dict(found)


def members(home: Home, text: str, most: int) -> Rows:
    """By code or name. A suppressed member is found by code alone, and has no name."""
    with _cleaned(home) as connection:
        if connection is None:
            return []
        connection.execute("use warehouse.marts")
        found = fitting_members(connection, text)[:most]
        codes = [row["member_code"] for row in found]
        details = database.records(connection, _DETAILS, codes=codes)
    by_code = {row["member_code"]: row for row in details}
    return [row | by_code[row["member_code"]] for row in found]


def member_names(home: Home, codes: Sequence[str]) -> dict[str, str]:
    query = """
        select member_code, concat_ws(', ', last_name, first_name) from staging.stg_members
        where member_code in (select unnest(?::varchar[]))
    """
    with _cleaned(home) as connection:
        return dict(connection.execute(query, [list(codes)]).fetchall()) if connection else {}


@until_the_next_run
def suppressed_members(home: Home) -> list[str]:
    query = "select member_code from marts.players where is_suppressed"
    with snapshot.reading(home) as connection:
        return [code for (code,) in connection.execute(query).fetchall()]


def decisions(home: Home) -> Rows:
    """The latest first."""
    with _cleaned(home) as connection:
        return database.records(connection, _DECISIONS) if connection else []


@until_the_next_run
def doubts(home: Home) -> list[Doubt]:
    with _cleaned(home) as connection:
        return find_doubts(connection) if connection else []


@until_the_next_run
def appeals(home: Home) -> Rows:
    newest = release.waiting_draft(home) or release.published(home)
    rows = []
    for series in newest.parts if newest else ():
        with newest_tables(home, series) as connection:
            rows += database.records(
                connection, "select *, $name as series from appeals", name=series
            )
    return rows


@until_the_next_run
def published_lists(home: Home) -> Rows:
    """The latest first, each with the last day for an appeal against it (Art. 9.1)."""
    current = release.published(home)
    rows = []
    for series, settings in parse_series(current.rulebook).items() if current else ():
        with published_tables(home, series) as connection:
            query = "select list_id, label, published_on, period_start from lists order by 1 desc"
            for row in database.records(connection, query):
                days = settings.rulebook.on(row["period_start"]).appeal_days
                rows.append(
                    row | {"series": series, "appeal_until": row["published_on"] + timedelta(days)}
                )
    return rows


def escalate_until(home: Home, series: str, list_id: str, rejected_on: date) -> date:
    """Art. 9.2, for a rejection that no run has seen yet."""
    settings = parse_series(home.rulebook_text())[series]
    rules = settings.rulebook.on(settings.series.lists.parse(list_id).period_start)
    return rejected_on + timedelta(rules.escalation_days)
