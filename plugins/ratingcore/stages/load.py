"""Archives and journals what is new in the inbox, and then reads it into the warehouse."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.facts import raw
from ratingcore.facts.arrivals import archive_arrivals
from ratingcore.facts.problems import refused_files
from ratingcore.facts.settled import guard_settled_rows
from ratingcore.home import Home
from ratingcore.intake.read import read_file
from ratingcore.intake.submission import Submission
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.stages import access
from ratingcore.warehouse import archive, database, durable, journal
from ratingcore.warehouse.database import Connection

READ_AHEAD = 3


@dataclass(frozen=True)
class Loaded:
    files_read: int
    games: int
    still_copying: list[str]
    # For each refused file that is still in the inbox: its name, lines, causes and remedies.
    refusals: list[str]
    notes: list[str]


def load(home: Home, inbox: Path | None = None, progress: Progress = silently) -> Loaded:
    if inbox and home.root.is_relative_to(inbox.resolve()):
        raise RefusalError(
            f"The inbox {inbox} holds the home {home.root}.\nKeep the home outside the inbox."
        )
    with access.warehouse(home) as connection:
        home.inbox.mkdir(exist_ok=True)
        progress("Archiving", 0, 1)
        arrivals = archive_arrivals(home, inbox or home.inbox)
        if arrivals.changes:
            current = release.published(home)
            journal.record(
                home,
                "load",
                rulebook=home.rulebook_text(),
                published_through=current.last_list if current else "",
                changes=arrivals.changes,
            )
        before = loaded_through(connection)
        apply_loads(home, connection, journal.entries(home, "load"), progress)
        counts = database.records(connection, _COUNTS, after=before)[0]
        return Loaded(
            counts["files"],
            counts["games"],
            arrivals.still_copying,
            record_refusals(home, connection),
            [row["note"] for row in database.records(connection, _NOTES, after=before)],
        )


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
        paths = pl.DataFrame(entry["changes"], {"path": pl.String, "sha256": pl.String})
        with database.transaction(connection):
            loaded_on = datetime.fromisoformat(entry["at"]).date()
            connection.execute("insert into raw.loads values (?, ?)", [load_id, loaded_on])
            database.append(connection, "raw.paths", paths.with_columns(load_id=load_id))
            raw.store(connection, load_id, _read_files(home, connection, entry, progress))


def _read_files(
    home: Home, connection: Connection, entry: journal.Entry, progress: Progress
) -> Iterator[raw.ReadFile]:
    def read(change: dict[str, Any]) -> Submission:
        path = archive.path_of(home, change["sha256"])
        if not path.exists():
            raise RefusalError(
                f"The archive has lost {change['path']} ({path}).\nRestore archive/ from a backup."
            )
        return read_file(path, PurePosixPath(change["path"]).name)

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
            submission = ahead.popleft().result()
            guarded = guard_settled_rows(connection, submission, entry["published_through"])
            yield raw.ReadFile(change["path"], change["sha256"], guarded)
