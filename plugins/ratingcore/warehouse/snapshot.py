"""The warehouses as the last writer left them. DuckDB lets nobody read beside a writer."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from ratingcore.errors import BusyError, RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import database, durable, formats, undo
from ratingcore.warehouse.database import Connection, quoted

_is_writing = ContextVar("is_writing", default=False)


def is_writing() -> bool:
    """Whether this thread is within `kept_current`."""
    return _is_writing.get()


@contextmanager
def kept_current(home: Home) -> Iterator[None]:
    """Around a writer's whole work, under the lock. A full disk only leaves the snapshot older."""
    if home.is_replay or _is_writing.get():
        yield
        return
    token = _is_writing.set(True)
    try:
        with suppress(OSError):
            _refresh(home)
        yield
    finally:
        _is_writing.reset(token)
        with suppress(OSError):
            _refresh(home)


@contextmanager
def refreshed_meanwhile(home: Home) -> Iterator[None]:
    """Around a writer's work that leaves the warehouses closed. `kept_current` mends a failure."""
    with ThreadPoolExecutor(1) as copier:
        if not home.is_replay:
            copier.submit(_refresh, home)
        yield


def _refresh(home: Home) -> None:
    for warehouse in _outdated(home):
        copy = _copy_of(home, warehouse)
        copy.parent.mkdir(parents=True, exist_ok=True)
        unfinished = copy.with_suffix(".part")
        try:
            # With its time, by which it is known to be current.
            shutil.copy2(warehouse, unfinished)
            durable.put_in_place(unfinished, copy)
        finally:
            unfinished.unlink(missing_ok=True)


def path_of(home: Home, further_series: str | None = None) -> Path | None:
    """The snapshot of the first series, or of a further one. None if no run has made one yet."""
    formats.require_known(home)
    # After a crash, or when the cache was deleted.
    if not _is_writing.get() and _outdated(home):
        with suppress(BusyError), home.lock(wait=False):
            _refresh(home)
    warehouse = home.warehouse_of_further(further_series) if further_series else home.warehouse
    copy = _copy_of(home, warehouse)
    return copy if copy.exists() and warehouse.exists() else None


@contextmanager
def reading(home: Home, further_series: str | None = None) -> Iterator[Connection]:
    """The snapshot under the warehouse's own name, so that its views work."""
    path = path_of(home, further_series)
    if path is None:
        raise no_run_yet(home)
    with database.connect(":memory:") as connection:
        connection.execute(f"attach {quoted(path)} as warehouse (read_only); use warehouse")
        yield connection


def stamp(home: Home) -> tuple[object, ...]:
    """Changes whenever a snapshot does."""
    path_of(home)
    return tuple(_look(path) for path in sorted(home.snapshots.rglob(home.warehouse.name)))


def no_run_yet(home: Home) -> RefusalError:
    return RefusalError(
        f"No run has read a register in {home.root} yet.\n"
        "Run `ratingcore run --draft` first, or name another home with --home."
    )


def _copy_of(home: Home, warehouse: Path) -> Path:
    return home.snapshots / warehouse.relative_to(home.root)


def _outdated(home: Home) -> list[Path]:
    if undo.is_open(home):
        return []
    return [each for each in home.warehouses() if _look(each) != _look(_copy_of(home, each))]


def _look(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_size, status.st_mtime_ns
