"""The answer that an organiser gets before results are sent for one tournament."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path, PurePosixPath
from typing import Any

import polars as pl

from ratingcore.administration import dry_run
from ratingcore.administration.dry_run import TRIED, Verdict
from ratingcore.administration.memory_copy import memory_copy
from ratingcore.administration.records import loaded_receipts, suppressed_members
from ratingcore.administration.review import Doubt, find_doubts
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion import receipts
from ratingcore.ingestion.raw import ReadFile
from ratingcore.ingestion.reading import read_parts, read_sent
from ratingcore.ingestion.receipts import Receipt
from ratingcore.intake.check_report import CheckReport, check_report
from ratingcore.intake.submission import Problem
from ratingcore.series import SERIES
from ratingcore.series_settings import series_names
from ratingcore.warehouse import database, snapshot
from ratingcore.warehouse.database import Connection

MOST_GAMES = 20_000

Rows = list[dict[str, Any]]
Loads = Sequence[tuple[Sequence[ReadFile], date]]

# A member who asked not to be named is known here only as the file writes them.
_PLAYERS = """
    select
        entrants.entrant_id, entrants.report_id, entrants.person_key, entrants.name as written,
        entrants.member_code, entrants.matched_by, doubts.cause as doubt,
        case when entrants.member_code not in (
            select unnest($suppressed::varchar[])
        ) then nullif(concat_ws(', ', members.last_name, members.first_name), '') end as name
    from matching.entrants as entrants
    left join staging.stg_members as members using (member_code)
    left join matching.doubts as doubts using (entrant_id)
"""

_TRIED_PLAYERS = f"""
    select distinct written, member_code, name, matched_by, doubt from players
    semi join (from staging.stg_reports where file_id in {TRIED}) using (report_id)
    order by coalesce(name, written), member_code
"""

_GAMES = """
    select
        games.round, white.person_key as white_key, black.person_key as black_key,
        coalesce(white.name, white.written, white.member_code) as white,
        coalesce(black.name, black.written, black.member_code) as black,
        games.result, games.is_to_be_rated
    from {} as games
    inner join players as white on games.white_entrant_id = white.entrant_id
    inner join players as black on games.black_entrant_id = black.entrant_id
    where {} order by games.round, games.white_entrant_id
"""
_IS_TRIED = f"games.report_id in (select report_id from raw.reports where file_id in {TRIED})"
_PLACED = "select distinct list_id from working.games where tournament_id = $id order by 1"


@dataclass(frozen=True)
class Sending:
    reports: list[CheckReport]  # of the file, or of each of its parts
    games: Rows = field(default_factory=list)
    players: Rows = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    # If results came before: their verdicts, and each game with its result `before` and `after`
    verdicts_before: list[Verdict] | None = None
    changed_games: Rows = field(default_factory=list)
    no_outlook_because: str | None = None

    @property
    def is_refused(self) -> bool:
        return any(report.outcome == "refused" for report in self.reports)


def try_sending(home: Home, file: Path, tournament_id: str, today: date) -> Sending:
    """It counts what has been sent for the tournament before, loaded or not."""
    series = series_names(home.rulebook_text())
    receipt = Receipt("unsent", "", today.isoformat(), receipts.RESULTS, tournament_id)
    tried = [
        replace(each, submission=receipts.as_sent(each.submission, receipt))
        for each in read_parts(file, series)
    ]
    reports = [check_report(PurePosixPath(each.path).name, each.submission) for each in tried]
    sending = Sending(_within_limits(reports, tried))
    if sending.is_refused:
        return sending
    try:
        earlier, has_results = _sent_before(home, tournament_id, series)
        with ThreadPoolExecutor(2) as pool:
            stood = has_results and pool.submit(_as_it_stands, home, tournament_id, today, earlier)
            sending, after = _with_outlook(sending, home, tournament_id, today, earlier, tried)
    except RefusalError as refusal:
        return replace(sending, no_outlook_because=str(refusal))
    verdicts, before = stood.result() if stood else ([], pl.DataFrame())
    if before.is_empty():
        return sending
    return replace(sending, verdicts_before=verdicts, changed_games=_changed(before, after))


def _within_limits(reports: list[CheckReport], tried: list[ReadFile]) -> list[CheckReport]:
    if sum(report.rows or 0 for report in reports) > MOST_GAMES:
        cause = f"The file has more than {MOST_GAMES:,} games, which is the limit here."
        problem = Problem("error", None, cause, "Send it to the rating office by e-mail.")
    elif sum(not (each.submission.is_refused or _is_a_part(each)) for each in tried) > 1:
        cause = "The file holds several whole reports."
        problem = Problem("error", None, cause, "Send only the one of this tournament.")
    else:
        return reports
    first, *others = reports
    return [replace(first, outcome="refused", problems=(problem, *first.problems)), *others]


def _is_a_part(file: ReadFile) -> bool:
    """A round, or a league's matches."""
    submission = file.submission
    return submission.header.adds_rounds or submission.rows["match"].is_not_null().any()


def _sent_before(home: Home, tournament_id: str, series: tuple[str, ...]) -> tuple[Loads, bool]:
    """The loads about the tournament that the snapshot lacks, and whether it may have results."""
    with snapshot.reading(home) as connection:
        loaded = loaded_receipts(connection)
        query = """
            select 1 from raw.reports where tournament_id = $id
            union all select 1 from staging.stg_reports where tournament_id = $id
        """
        is_cleaned = database.has_table(connection, "staging", "stg_reports")
        has_results = is_cleaned and bool(database.scalar(connection, query, id=tournament_id))
    waiting = [
        each for each in receipts.waiting(home.inbox, loaded) if each.tournament_id == tournament_id
    ]
    loads = [
        (read_sent(home.inbox / each.path_of(""), each, series), each.sent_on) for each in waiting
    ]
    return loads, has_results or any(each.kind == receipts.RESULTS for each in waiting)


def _with_outlook(
    sending: Sending,
    home: Home,
    tournament_id: str,
    today: date,
    earlier: Loads,
    tried: list[ReadFile],
) -> tuple[Sending, pl.DataFrame]:
    """With it, the tournament's games as they would stand."""
    verdicts = []
    for place, series in enumerate(series_names(home.rulebook_text())):
        with memory_copy(home, today, series) as connection:
            dry_run.place_with(connection, tried, today, earlier, tournament_id)
            if place == 0:
                suppressed = suppressed_members(home)
                standing = _standing_games(connection, tournament_id, suppressed)
                own = database.frame(connection, _GAMES.format("raw.games", _IS_TRIED))
                sending = replace(
                    sending,
                    games=own.drop("white_key", "black_key").to_dicts(),
                    players=database.records(connection, _TRIED_PLAYERS),
                    doubts=_without(suppressed, find_doubts(connection, "stored")),
                )
            verdicts += dry_run.verdicts_on_tried(home, connection)
    if any(verdict.status == "held" for verdict in verdicts):
        # As they would stand once the office has confirmed them.
        is_in_parts = all(map(_is_a_part, tried))
        kept = standing.join(own, on="round", how="anti") if is_in_parts else standing.clear()
        standing = pl.concat([kept, own])
    return replace(sending, verdicts=verdicts), standing


def _without(suppressed: list[str], doubts: list[Doubt]) -> list[Doubt]:
    return [
        replace(doubt, candidates=[c for c in doubt.candidates if c.member_code not in suppressed])
        for doubt in doubts
    ]


def _as_it_stands(
    home: Home, tournament_id: str, today: date, earlier: Loads
) -> tuple[list[Verdict], pl.DataFrame]:
    verdicts = []
    for place, series in enumerate(series_names(home.rulebook_text())):
        with memory_copy(home, today, series) as connection:
            dry_run.place_with(connection, [], today, earlier, tournament_id)
            if place == 0:
                games = _standing_games(connection, tournament_id, suppressed_members(home))
            for (list_id,) in connection.execute(_PLACED, {"id": tournament_id}).fetchall():
                placed_in = SERIES[series].lists.parse(list_id)
                verdicts += dry_run.judged(home, connection, placed_in, pl.Series([tournament_id]))
    return verdicts, games


def _standing_games(
    connection: Connection, tournament_id: str, suppressed: list[str]
) -> pl.DataFrame:
    connection.execute(f"create temp table players as {_PLAYERS}", {"suppressed": suppressed})
    query = _GAMES.format("working.games", "games.tournament_id = $id")
    return database.frame(connection, query, id=tournament_id)


def _changed(before: pl.DataFrame, after: pl.DataFrame) -> Rows:
    pairing = ["round", "white_key", "black_key"]

    def side(games: pl.DataFrame, name: str) -> pl.DataFrame:
        # A double round has one pairing twice.
        result = pl.when("is_to_be_rated").then("result").otherwise(pl.format("({})", "result"))
        return games.group_by(pairing).agg(
            pl.first("white", "black"), result.sort().str.join(", ").alias(name)
        )

    both = side(after, "after").join(side(before, "before"), on=pairing, how="full", coalesce=True)
    names = {colour: pl.coalesce(colour, f"{colour}_right") for colour in ("white", "black")}
    return (
        both.filter(pl.col("before").ne_missing(pl.col("after")))
        .select("round", **names, before="before", after="after")
        .sort("round", "white")
        .to_dicts()
    )
