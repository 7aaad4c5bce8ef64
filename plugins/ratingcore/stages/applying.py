"""Reads the loads of the journal from the archive into the warehouse, for a run or a replay."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import datetime
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion import raw
from ratingcore.ingestion.published_rows import GUARDED, guard_published_rows
from ratingcore.ingestion.receipts import Receipt, as_sent
from ratingcore.ingestion.redacted import read_redacted
from ratingcore.intake.isolation import (
    ReaderStoppedError,
    read_isolated,
    stop_worker,
    stopped_submission,
)
from ratingcore.intake.submission import Problem, Submission
from ratingcore.progress import Progress, silently
from ratingcore.series import FSE
from ratingcore.stages import access
from ratingcore.warehouse import archive, database, journal
from ratingcore.warehouse.database import Connection

READ_AHEAD = 3
# After a larger load, the rating step needs the memory that the reading process still holds.
KEEPS_WORKER_BYTES = 1_000_000
_PATHS = pl.Schema({"path": pl.String, "sha256": pl.String, "saved_at": pl.Int64})


def loaded_through(connection: Connection) -> int:
    return int(database.scalar(connection, "select coalesce(max(load_id), 0) from raw.loads"))


def apply_loads(
    home: Home, connection: Connection, loads: list[journal.Entry], progress: Progress = silently
) -> None:
    """Reads from the archive each journalled load that the warehouse does not have yet."""
    applied = loaded_through(connection)
    for entry in (entry for entry in loads if entry["number"] > applied):
        load_id = entry["number"]
        paths = pl.DataFrame(entry["changes"], _PATHS)
        with database.transaction(connection):
            # A deadline is met by sending, however long the load had to wait (Art. 5.3).
            sent = entry.get("receipt", {})
            loaded_on = datetime.fromisoformat(sent.get("sent_at", entry["at"])).date()
            if sent:
                values = [load_id, sent["receipt_id"], sent["sent_by"]]
                connection.execute("insert into raw.receipts values (?, ?, ?)", values)
            connection.execute(
                "insert into raw.loads values (?, ?, ?, ?)",
                [
                    load_id,
                    loaded_on,
                    journal.format_of(entry),
                    entry.get("is_from_elsewhere", False),
                ],
            )
            database.append(connection, "raw.paths", paths.with_columns(load_id=load_id))
            raw.store(connection, load_id, _read_files(home, connection, entry, progress))
        if _bytes_read(home, entry) > KEEPS_WORKER_BYTES:
            stop_worker()


def _bytes_read(home: Home, entry: journal.Entry) -> int:
    read = (change["sha256"] for change in entry["changes"] if change["is_to_be_read"])
    paths = (archive.path_of(home, sha256) for sha256 in read)
    return sum(path.stat().st_size for path in paths if path.exists())


def series_of(entry: journal.Entry) -> tuple[str, ...]:
    return tuple(entry.get("series", [FSE.name]))


def _guarded(
    home: Home, connection: Connection, entry: journal.Entry, submission: Submission
) -> Submission:
    first = series_of(entry)[0]
    if "receipt" in entry:
        submission = as_sent(submission, Receipt(**entry["receipt"]))
    submission = guard_published_rows(
        connection, submission, entry["published_through"], first, first
    )
    if submission.kind in GUARDED:
        for name, published_through in entry.get("further_series", {}).items():
            with access.further_warehouse(home, name) as further:
                submission = guard_published_rows(
                    further, submission, published_through, name, first
                )
    return submission


def read_archived(home: Home, entry: journal.Entry, change: dict[str, Any]) -> Submission:
    """Whether a reader stops can depend on the machine, so the journal says it for all replays."""
    if problem := entry.get("stopped", {}).get(change["sha256"]):
        return stopped_submission(Problem(**problem))
    if (redacted := archive.redacted_path_of(home, change["sha256"])).exists():
        return read_redacted(redacted).reading(entry["number"])
    path = archive.path_of(home, change.get("workbook", change["sha256"]))
    if not path.exists():
        raise RefusalError(
            f"The archive has lost {change['path']} ({path}).\nRestore archive/ from a backup."
        )
    try:
        name = PurePosixPath(change["path"]).name
        return read_isolated(
            path, name, journal.format_of(entry), series_of(entry), change.get("sheet")
        )
    except ReaderStoppedError as stopped:
        if home.is_replay:
            raise RefusalError(
                f"{change['path']} was read when it was loaded, but not now: "
                f"{stopped.problem.cause}\nTry again on a machine with more memory to spare."
            ) from stopped
        problem = asdict(stopped.problem)
        journal.record(
            home, "stopped", load=entry["number"], file=change["sha256"], problem=problem
        )
        return stopped_submission(stopped.problem)


def _read_files(
    home: Home, connection: Connection, entry: journal.Entry, progress: Progress
) -> Iterator[raw.ReadFile]:
    read = partial(read_archived, home, entry)
    news = [change for change in entry["changes"] if change["is_to_be_read"]]
    # The next files are read while these are stored; a few only, to spare memory.
    with ThreadPoolExecutor(1) as reader:
        ahead = deque(reader.submit(read, change) for change in news[:READ_AHEAD])
        for done, change in enumerate(news):
            progress("Reading files", done, len(news))
            ahead.extend(
                reader.submit(read, later)
                for later in news[done + READ_AHEAD : done + READ_AHEAD + 1]
            )
            guarded = _guarded(home, connection, entry, ahead.popleft().result())
            yield raw.ReadFile(change["path"], change["sha256"], guarded, journal.format_of(entry))
