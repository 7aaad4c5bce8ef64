"""Archives and journals what is new in the inbox, and then reads it into the warehouse."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion.arrivals import archive_arrivals, archive_sent, outline, unloaded_receipts
from ratingcore.ingestion.fide_lists import read_fide_lists
from ratingcore.ingestion.problems import refused_files
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.series_settings import series_names
from ratingcore.stages import access, applying
from ratingcore.stages.applying import apply_loads, loaded_through, series_of
from ratingcore.warehouse import database, durable, journal
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.formats import FORMAT_VERSION
from ratingcore.warehouse.stage_log import logged

READ_AHEAD = applying.READ_AHEAD  # released under this name
_LAST_LOOK = "inbox.json"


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
        has_other_series = series_of(loads[-1] if loads else {}) != series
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
