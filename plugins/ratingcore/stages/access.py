"""What every stage does before it writes to a home."""

import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import erasure, release, swap
from ratingcore.publish.release import Release
from ratingcore.warehouse import database, formats, journal, paths, snapshot, undo
from ratingcore.warehouse.database import Connection


@contextmanager
def locked(home: Home) -> Iterator[None]:
    """Holds the lock on a home that is of our format, and finishes what a crash left."""
    paths.require_writable(home)
    formats.require_known(home)
    with home.lock():
        if not snapshot.is_writing():
            abandon_new_edition(home)
            erasure.finish(home)
        with snapshot.kept_current(home):
            formats.bring_up_to_date(home)
            swap.recover(home)
            yield


def abandon_new_edition(home: Home) -> None:
    """Unless it was published."""
    if undo.is_open(home):
        release.prune(home)
        undo.end(home)


@contextmanager
def writing(home: Home) -> Iterator[None]:
    """The same for a home that has all that it published."""
    with locked(home):
        last, current = journal.latest_publication(home), release.published(home)
        if is_unknown_to_the_journal(home, current):
            raise _older_archive(home, f"release {current.release_id if current else ''}")
        if last and not (current and current.release_id == last["release"]["release_id"]):
            raise RefusalError(
                f"{home.published} is not the release that was last published.\n"
                "Run `ratingcore rebuild` to restore it from the archive."
            )
        yield


@contextmanager
def warehouse(home: Home) -> Iterator[Connection]:
    with writing(home), database.connect(home.warehouse) as connection:
        database.create_stored_tables(connection)
        if not home.is_replay and has_unknown_load(home, connection):
            raise _older_archive(home, "the warehouse's last load")
        current = release.published(home)
        if current:
            _require_sealed(home, connection, current, current.first_series)
        yield connection


@contextmanager
def further_warehouse(home: Home, series: str) -> Iterator[Connection]:
    """That of a series other than the first. The caller holds the first one open."""
    path = home.warehouse_of_further(series)
    path.parent.mkdir(parents=True, exist_ok=True)
    with database.connect(path) as connection:
        database.create_stored_tables(connection)
        if current := release.published(home):
            _require_sealed(home, connection, current, series)
        yield connection


def series_warehouse(
    home: Home, first: Connection, first_series: str, series: str
) -> AbstractContextManager[Connection]:
    """Any series' warehouse, while the first one is open."""
    return nullcontext(first) if series == first_series else further_warehouse(home, series)


def require_published_series(current: Release | None, series: Sequence[str]) -> None:
    if current and (series[0] != current.first_series or set(current.parts) - set(series)):
        wanted = json.dumps(list(dict.fromkeys([*current.parts, *series])))
        raise RefusalError(
            "A series that is published stays in the rulebook, and the first stays first.\n"
            f"Write series = {wanted}. To end a series, give it a last_list."
        )


def is_unknown_to_the_journal(home: Home, current: Release | None) -> bool:
    if current is None or home.is_replay:
        return False
    known = (entry["release"]["release_id"] for entry in journal.latest_publications(home))
    return current.release_id not in known


def has_unknown_load(home: Home, connection: Connection) -> bool:
    """Whether the warehouse went on after the archive that is now beside it was copied."""
    number = database.scalar(connection, "select max(load_id) from raw.loads")
    if number is None:
        return False
    stored = connection.execute("select path, sha256 from raw.paths where load_id = ?", [number])
    changes = (journal.numbered(home, number) or {}).get("changes", [])
    return set(stored.fetchall()) != {(change["path"], change["sha256"]) for change in changes}


def _require_sealed(home: Home, connection: Connection, current: Release, series: str) -> None:
    """An older warehouse may hold the list too, but from another draft than was published."""
    if undo.is_open(home) or not (last_list := current.last_list_of(series)):
        return
    query = "select loaded_through from sealed.periods where list_id = $id"
    sealed_after = database.scalar(connection, query, id=last_list)
    made_after = (
        each.loaded_through
        for each in release.latest_releases(home)
        if series in each.parts and each.parts[series].new_lists
    )
    if sealed_after is None or sealed_after != next(made_after, sealed_after):
        raise RefusalError(
            f"The warehouse lacks list {current.named(series, last_list)}, which is published.\n"
            "Run `ratingcore rebuild` to restore it from the archive."
        )


def _older_archive(home: Home, unknown: str) -> RefusalError:
    return RefusalError(
        f"{home.archive} is older than the rest of the home: its journal lacks {unknown}.\n"
        "Nothing was changed. Restore the latest backup of archive/. If there is no later one, "
        "`ratingcore rebuild` takes the home back to this one; then send the later files again."
    )
