"""Writes files as read into the warehouse's raw tables."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

import polars as pl

from ratingcore.intake.submission import SIDE, Kind, Submission
from ratingcore.intake.tables.keys import as_key
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.formats import FORMAT_VERSION

# Small files are written together, as each statement has a fixed cost.
BATCH_ROWS = 500_000


@dataclass(frozen=True)
class ReadFile:
    path: str
    sha256: str
    submission: Submission
    format_version: int = FORMAT_VERSION


def store(connection: Connection, load_id: int, files: Iterable[ReadFile]) -> None:
    batch: list[ReadFile] = []
    rows = 0
    for file in files:
        batch.append(file)
        rows += file.submission.rows.height
        if rows >= BATCH_ROWS:
            _store_batch(connection, load_id, batch)
            batch, rows = [], 0
    if batch:
        _store_batch(connection, load_id, batch)


def _store_batch(connection: Connection, load_id: int, batch: list[ReadFile]) -> None:
    files = dict(enumerate(batch, start=_next_id(connection, "raw.files", "file_id")))
    described = [
        {
            "file_id": file_id,
            "load_id": load_id,
            "path": file.path,
            "sha256": file.sha256,
            "kind": file.submission.kind.value,
            "format": file.submission.format,
            "is_refused": file.submission.is_refused,
            "software": file.submission.header.software,
            **_since_format_2(file),
        }
        for file_id, file in files.items()
    ]
    problems = [
        {"file_id": file_id, **asdict(problem)}
        for file_id, file in files.items()
        for problem in file.submission.problems
    ]
    database.append(connection, "raw.files", pl.DataFrame(described, infer_schema_length=None))
    database.append(connection, "raw.problems", pl.DataFrame(problems, infer_schema_length=None))

    submissions = {file_id: file.submission for file_id, file in files.items()}
    _store_reports_without_games(connection, submissions)
    for file_id, submission in submissions.items():
        if not (submission.is_refused or submission.unrated.is_empty()):
            unrated = submission.unrated.with_columns(file_id=file_id)
            database.append(connection, "raw.foreign_ratings", unrated)
    for kind in Kind:
        frames = {
            file_id: submission.rows
            for file_id, submission in submissions.items()
            if submission.kind == kind and _has_rows(submission)
        }
        if not frames:
            continue
        rows = pl.concat(frames.values())
        file_ids = pl.concat(
            pl.repeat(file_id, len(frame), dtype=pl.Int32, eager=True)
            for file_id, frame in frames.items()
        )
        if kind == Kind.RESULTS:
            _store_results(connection, rows, file_ids)
        else:
            database.append(connection, f"raw.{kind}", rows.with_columns(file_id=file_ids))


def _since_format_2(file: ReadFile) -> dict[str, object]:
    if file.format_version < 2:
        return {}
    return {
        "given_columns": list(file.submission.columns) or None,
        "minutes_to_move_60": file.submission.header.minutes_to_move_60,
        "system": file.submission.header.system,
        "arbiter": file.submission.header.arbiter,
        "city": file.submission.header.city,
        "federation": file.submission.header.federation,
        "title": file.submission.header.name,
        "start_date": file.submission.header.start_date,
        "shape": file.submission.header.shape and file.submission.header.shape.value,
        "has_colours": file.submission.header.has_colours,
        "adds_rounds": file.submission.header.adds_rounds,
    }


def _has_rows(submission: Submission) -> bool:
    return not (submission.is_refused or submission.rows.is_empty())


def _store_reports_without_games(
    connection: Connection, submissions: dict[int, Submission]
) -> None:
    """Even a PDF named after a tournament shows that its results came (Art. 8.2)."""
    reports = [
        (file_id, tournament_id, 0)
        for file_id, submission in submissions.items()
        if submission.kind.may_be_results and not _has_rows(submission)
        for tournament_id in submission.header.tournament_ids or (None,)
    ]
    schema = {"file_id": pl.Int32, "tournament_id": pl.String, "games": pl.Int32}
    first_id = _next_id(connection, "raw.reports", "report_id")
    rows = pl.DataFrame(reports, schema, orient="row").with_row_index("report_id", first_id)
    database.append(connection, "raw.reports", rows)


def _store_results(connection: Connection, games: pl.DataFrame, file_ids: pl.Series) -> None:
    """Works on the whole of `games` as little as it can: a copy may take gigabytes."""
    spelling, report = ["file_id", "tournament_id"], ["file_id", "tournament_key"]
    origins = games.select("tournament_id", "played_on").with_columns(file_id=file_ids).lazy()
    # A table may spell one tournament's id in two ways, and it is still one report.
    spellings = (
        origins.group_by(spelling)
        .agg(games=pl.len(), first_day=pl.min("played_on"))
        .with_columns(tournament_key=as_key("tournament_id"))
        .collect(engine="streaming")
    )
    reports = (
        spellings.group_by(report)
        .agg(pl.min("tournament_id", "first_day"), pl.sum("games"))
        .sort(report)
        .with_row_index("report_id", _next_id(connection, "raw.reports", "report_id"))
    )
    database.append(connection, "raw.reports", reports.drop("tournament_key"))

    pieces = reports.select(*report, "report_id", piece=pl.col("games").cum_sum() // BATCH_ROWS)
    spellings = spellings.join(pieces, on=report, nulls_equal=True)
    places = (
        origins.join(spellings.lazy(), on=spelling, nulls_equal=True, maintain_order="left")
        .select("report_id", "piece")
        .collect(engine="streaming")
    )
    for piece in pieces["piece"].unique(maintain_order=True):
        is_in_piece = places["piece"] == piece
        report_ids = places["report_id"].filter(is_in_piece)
        _store_games(connection, games.filter(is_in_piece).with_columns(report_ids))


def _store_games(connection: Connection, games: pl.DataFrame) -> None:
    entrant = ["report_id", *SIDE]
    seats = pl.concat(
        games.select("report_id", "round", **{name: f"{colour}_{name}" for name in SIDE})
        for colour in ("white", "black")
    )
    seat_id = pl.int_range(pl.len()) + _next_id(connection, "raw.entrants", "entrant_id")
    seats = seats.with_columns(seat_id=seat_id).with_columns(
        entrant_id=pl.col("seat_id").min().over(entrant)
    )
    entrants = seats.with_columns(first_round=pl.col("round").min().over("entrant_id")).filter(
        pl.col("seat_id") == pl.col("entrant_id")
    )
    database.append(connection, "raw.entrants", entrants.drop("round", "seat_id"))
    database.append(
        connection,
        "raw.games",
        games.select(
            "report_id",
            "round",
            "match",
            "played_on",
            "date_readings",
            "result",
            "is_to_be_rated",
            row_id=pl.int_range(pl.len()) + _next_id(connection, "raw.games", "row_id"),
            white_entrant_id=seats["entrant_id"][: games.height],
            black_entrant_id=seats["entrant_id"][games.height :],
        ),
    )


def _next_id(connection: Connection, table: str, column: str) -> int:
    return int(database.scalar(connection, f"select coalesce(max({column}), 0) + 1 from {table}"))
