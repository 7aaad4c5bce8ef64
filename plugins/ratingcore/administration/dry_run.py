"""What a home would make of a results file: who is matched, and whether it would count."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from ratingcore.administration.advice import ADVICE
from ratingcore.administration.memory_copy import build_models, memory_copy
from ratingcore.home import Home
from ratingcore.ingestion import raw
from ratingcore.intake.submission import Submission
from ratingcore.lists import RatingList
from ratingcore.periods import all_lists, reopening, sealed
from ratingcore.periods.fse import one_list
from ratingcore.placement.placing import choose_current_reports, place_games
from ratingcore.rating import games
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.formats import FORMAT_VERSION

_LAYERS = ("staging", "matching", "placement", "rating", "eligibility")
_TRIED = "(select max(file_id) from raw.files)"

_PARTICIPANTS = f"""
    select distinct
        entrants.tournament_id, entrants.name, entrants.member_code, entrants.matched_by,
        doubts.cause as doubt, coalesce(doubts.likely_members, []) as likely_members
    from matching.entrants as entrants
    inner join staging.stg_reports as reports using (report_id)
    left join matching.doubts as doubts using (entrant_id)
    where reports.file_id = {_TRIED} order by all
"""

_WAITING = f"""
    select tournament_id, coalesce(holds.reason, verdicts.waits_because) as reason
    from staging.stg_reports as reports
    left join eligibility.holds as holds using (tournament_id)
    left join working.report_verdicts as verdicts using (report_id)
    where reports.file_id = {_TRIED} and coalesce(holds.reason, verdicts.waits_because) is not null
    union all
    select tournament_id, 'withdrawn' from staging.stg_claimed_reports
    semi join staging.stg_withdrawn_reports using (report_id) where file_id = {_TRIED}
"""

_PLACED = f"""
    select distinct list_id, tournament_id from working.games
    where report_id in (select report_id from staging.stg_reports where file_id = {_TRIED})
    order by all
"""

_VERDICT = "select status, reason, failed_tests from period.verdicts where tournament_id = $id"


@dataclass(frozen=True)
class Verdict:
    tournament_id: str
    list_id: str | None
    status: str
    reasons: dict[str, str]  # each with its advice
    counted_sides: int = 0


@dataclass(frozen=True)
class DryRun:
    participants: list[dict[str, Any]]
    verdicts: list[Verdict]


def try_results(
    home: Home, name: str, submission: Submission, today: date, sha256: str = "tried"
) -> DryRun:
    """A coming list is judged by the latest published ratings."""
    with memory_copy(home, today) as connection:
        _load(connection, raw.ReadFile(name, sha256, submission), today)
        choose_current_reports(connection)
        place_games(connection)
        waiting = {
            row["tournament_id"]: row["reason"] for row in database.records(connection, _WAITING)
        }
        verdicts = [_unjudged(each, None, "held", reason) for each, reason in waiting.items()]
        for row in database.records(connection, _PLACED):
            if row["tournament_id"] not in waiting:
                rating_list = RatingList.parse(row["list_id"])
                verdicts.append(_judge(connection, rating_list, row["tournament_id"]))
        return DryRun(database.records(connection, _PARTICIPANTS), verdicts)


def _load(connection: Connection, file: raw.ReadFile, today: date) -> None:
    """Stores the file, and beside it the earlier results of its tournaments."""
    load_id = database.scalar(connection, "select coalesce(max(load_id), 0) + 1 from raw.loads")
    connection.execute(
        "insert into raw.loads values (?, ?, ?, false)", [load_id, today, FORMAT_VERSION]
    )
    connection.execute(
        "insert into raw.paths values (?, ?, ?, null)", [load_id, file.path, file.sha256]
    )
    # The last stored rows come along, so that the new ones get ids of their own.
    for table, key in (("entrants", "entrant_id"), ("games", "row_id")):
        connection.execute(
            f"insert into raw.{table} ({key}) select max({key}) from stored.raw.{table}"
        )
    raw.store(connection, load_id, [file])
    for table in ("entrants", "games"):
        connection.execute(f"delete from raw.{table} where report_id is null")
    build_models(connection, *_LAYERS)
    connection.execute(
        f"""
        create temp table tried as
        select tournament_id from staging.stg_claimed_reports where file_id = {_TRIED};
        create temp table earlier as
        select raw_report_id as report_id from staging.stg_claimed_reports
        semi join tried using (tournament_id) where file_id != {_TRIED};
        """
    )
    if database.scalar(connection, "select count(*) from earlier"):
        for table in ("raw.entrants", "raw.games"):
            connection.execute(
                f"insert into {table} from stored.{table} semi join earlier using (report_id)"
            )
        for table in ("sealed.tournaments", "sealed.games"):
            connection.execute(
                f"insert into {table} from stored.{table} semi join tried using (tournament_id)"
            )
        build_models(connection, "staging", "matching")
    sealed.discard_after(connection, run.resume(connection, "dry_run").published_through)


def _judge(connection: Connection, rating_list: RatingList, tournament_id: str) -> Verdict:
    dry_run = run.resume(connection, "dry_run")
    if rating_list.id < (dry_run.first_rated_list_id or ""):
        return _unjudged(tournament_id, rating_list.id, "rejected", "before_opening")
    rules = dry_run.parsed_rulebook().on(rating_list.period_start)
    register = all_lists.register(connection)
    known = min(rating_list.id, dry_run.published_through)
    database.empty(connection, "sealed.standings")
    connection.execute(
        "insert into sealed.standings from stored.sealed.standings where list_id = ?", [known]
    )
    if known == rating_list.id:
        sides = reopening.judge_again(connection, rating_list, register, rating_list)[-1].sides
    else:
        previous = sealed.standings_on(connection, known)
        if not known and database.scalar(connection, "select count(*) from staging.stg_opening"):
            opening_list = RatingList.parse(dry_run.first_rated_list_id or "").shifted(-1)
            previous = one_list.seal_opening_list(connection, opening_list, rules)
        sides = one_list.rate_list(connection, rating_list, rules, previous, register, []).sides
    (found,) = database.records(connection, _VERDICT, id=tournament_id)
    reasons = [found["reason"], *found["failed_tests"]] if found["reason"] else []
    advice = {reason: ADVICE[reason] for reason in reasons}
    counted = sides.filter(games.counts, tournament_id=tournament_id).height
    return Verdict(tournament_id, rating_list.id, found["status"], advice, counted)


def _unjudged(tournament_id: str, list_id: str | None, status: str, reason: str) -> Verdict:
    return Verdict(tournament_id, list_id, status, {reason: ADVICE[reason]})
