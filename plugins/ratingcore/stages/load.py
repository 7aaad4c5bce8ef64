"""Archives and journals what is new in the inbox, and then reads it into the warehouse."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion import raw
from ratingcore.ingestion.arrivals import archive_arrivals, archive_sent, outline, unloaded_receipts
from ratingcore.ingestion.fide_lists import read_fide_lists
from ratingcore.ingestion.problems import refused_files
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
from ratingcore.publish import release
from ratingcore.series import FSE
from ratingcore.series_settings import series_names
from ratingcore.stages import access
from ratingcore.warehouse import archive, database, durable, journal
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.formats import FORMAT_VERSION
from ratingcore.warehouse.stage_log import logged

READ_AHEAD = 3
# After a larger load, the rating step needs the memory that the reading process still holds.
KEEPS_WORKER_BYTES = 1_000_000
_LAST_LOOK = "inbox.json"
_PATHS = pl.Schema({"path": pl.String, "sha256": pl.String, "saved_at": pl.Int64})


@dataclass(frozen=True)
class Loaded:
    files_read: int
    games: int
    still_copying: list[str]
    # For each refused file that is still in the inbox: its name, lines, causes and remedies.
    refusals: list[str]
    notes: list[str]


@logged(lambda done: {"files": done.files_read, "games": done.games, "refused": len(done.refusals)})
def load(home: Home, inbox: Path | None = None, progress: Progress = silently) -> Loaded:
    if inbox and home.root.is_relative_to(inbox.resolve()):
        raise RefusalError(
            f"The inbox {inbox} holds the home {home.root}.\nKeep the home outside the inbox."
        )
    with access.warehouse(home) as connection:
        home.inbox.mkdir(exist_ok=True)
        progress("Archiving", 0, 1)
        elsewhere = inbox.resolve() if inbox and inbox.resolve() != home.inbox.resolve() else None
        # The home's inbox goes by no name, so that a copy of the home looks at its own.
        last_look = {"": outline(home.inbox)}
        if elsewhere:
            last_look[str(elsewhere)] = outline(elsewhere)
        current, series = release.published(home), series_names(home.rulebook_text())
        access.require_published_series(current, series)
        loads = journal.loads(home)
        # What a file means can depend on the home's series.
        has_other_series = _series_of(loads[-1] if loads else {}) != series
        read_again = _hashes(connection, _REFUSED) if has_other_series else set()
        misnamed = _hashes(connection, _FIDE_LISTS_OF_NO_KIND)
        arrivals = archive_arrivals(home, inbox or home.inbox, read_again, misnamed, series, loads)
        facts = circumstances(home) | {"is_from_elsewhere": elsewhere is not None}
        if arrivals.changes:
            loads.append(journal.record_load(home, **facts, changes=arrivals.changes))
        for folder in filter(None, (home.inbox, elsewhere)):
            for receipt in unloaded_receipts(folder, loads):
                changes = archive_sent(home, folder / receipt.path_of(""), receipt, series)
                sent = {"receipt": asdict(receipt), "changes": changes}
                loads.append(journal.record_load(home, **facts, **sent))
        before = loaded_through(connection)
        apply_loads(home, connection, loads, progress)
        durable.write_json(home.cache / _LAST_LOOK, last_look)
        counts = database.records(connection, _COUNTS, after=before)[0]
        return Loaded(
            counts["files"],
            counts["games"],
            arrivals.still_copying,
            record_refusals(home, connection),
            [row["note"] for row in database.records(connection, _NOTES, after=before)],
        )


def circumstances(home: Home) -> dict[str, Any]:
    """All that the reading of a load depends on, as the journal records it."""
    current = release.published(home)
    further = current.further_series if current else {}
    return {
        "format_version": FORMAT_VERSION,
        "rulebook": home.rulebook_text(),
        "published_through": current.last_list if current else "",
        "series": series_names(home.rulebook_text()),
        "further_series": {name: own["last_list"] for name, own in further.items()},
    }


def last_inboxes(home: Home) -> dict[Path, str | None]:
    """The home's inbox and the folder of the last load, each with its outline then."""
    path = home.cache / _LAST_LOOK
    looks = durable.read_json(path) if path.exists() else {"": None}
    return {Path(folder) if folder else home.inbox: seen for folder, seen in looks.items()}


def load_if_changed(home: Home) -> None:
    """Loads each of them if a file in it has been touched."""
    for inbox, seen in last_inboxes(home).items():
        if inbox.is_dir() and outline(inbox) != seen:
            load(home, inbox)


def load_with_fide_lists(home: Home) -> None:
    """For a command that reads the raw tables of a home that has had a run."""
    if home.warehouse.exists():
        load_if_changed(home)
        with access.warehouse(home) as connection:
            read_fide_lists(home, connection)


_REFUSED = "select sha256 from raw.files group by sha256 having arg_max(is_refused, file_id)"

_FIDE_LISTS_OF_NO_KIND = """
    select sha256 from raw.files left join raw.fide_lists using (file_id)
    where format = 'fide_list' group by sha256
    having arg_max(is_refused or source is null and is_single is not null, file_id)
"""

_COUNTS = """
    select count(distinct file_id) as files, coalesce(sum(games), 0) as games
    from raw.files left join raw.reports using (file_id) where load_id > $after
"""

_NOTES = """
    select format('{}: {:,} players have no peak, so their rating stands for it. It bears on K.',
        path, count(*)) as note
    from raw.opening inner join raw.files using (file_id)
    where load_id > $after and peak is null and rating is not null group by path
    union all
    select format('{}{}: {} {}', path, coalesce(', line ' || line, ''), cause, remedy)
    from raw.problems inner join raw.files using (file_id)
    where load_id > $after and not is_refused
"""


def _hashes(connection: Connection, query: str) -> set[str]:
    return {sha256 for (sha256,) in connection.execute(query).fetchall()}


def record_refusals(home: Home, connection: Connection) -> list[str]:
    files = [
        {"path": file.path, "blocks_publication": file.blocks_publication, "message": file.message}
        for file in refused_files(connection)
    ]
    durable.write_json(home.refusals, files)
    return [str(file["message"]) for file in files]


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
                [load_id, loaded_on, _format_of(entry), entry.get("is_from_elsewhere", False)],
            )
            database.append(connection, "raw.paths", paths.with_columns(load_id=load_id))
            raw.store(connection, load_id, _read_files(home, connection, entry, progress))
        if _bytes_read(home, entry) > KEEPS_WORKER_BYTES:
            stop_worker()


def _bytes_read(home: Home, entry: journal.Entry) -> int:
    read = (change["sha256"] for change in entry["changes"] if change["is_to_be_read"])
    paths = (archive.path_of(home, sha256) for sha256 in read)
    return sum(path.stat().st_size for path in paths if path.exists())


def _format_of(entry: journal.Entry) -> int:
    return int(entry.get("format_version", 1))


def _series_of(entry: journal.Entry) -> tuple[str, ...]:
    return tuple(entry.get("series", [FSE.name]))


def _guarded(
    home: Home, connection: Connection, entry: journal.Entry, submission: Submission
) -> Submission:
    first = _series_of(entry)[0]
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
        return read_isolated(path, name, _format_of(entry), _series_of(entry), change.get("sheet"))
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
            yield raw.ReadFile(change["path"], change["sha256"], guarded, _format_of(entry))
