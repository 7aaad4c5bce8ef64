"""Puts the new release and the last one where the gate's checks look: `candidate` and `parent`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from ratingcore.home import Home
from ratingcore.publish import attaching, release, tables
from ratingcore.quality.moved_rows import compared_where_moved
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection


@contextmanager
def readable_parent(home: Home) -> Iterator[Path | None]:
    """The published database, or a copy of it if an analyst holds it locked."""
    path = release.published_database(home) if release.published(home) else None
    if path is None or _can_be_read(path):
        yield path
        return
    home.cache.mkdir(exist_ok=True)
    copy = shutil.copyfile(path, home.cache / "parent.duckdb")
    yield copy
    copy.unlink()


def _can_be_read(path: Path) -> bool:
    with database.connect(":memory:") as connection:
        try:
            attaching.attach(connection, path, "parent", read_only=True)
        except duckdb.Error:
            return False
    return True


@contextmanager
def first_series(connection: Connection, folder: Path, parent: Path | None) -> Iterator[None]:
    attaching.attach(connection, folder / release.DATABASE, "candidate", read_only=True)
    if parent:
        attaching.attach(connection, parent, "parent", read_only=True)
    else:
        attaching.show_as(connection, "candidate", "main", "parent", "limit 0")
    before, frozen = "parent" if parent else None, tables.shipped_tables("frozen")
    with compared_where_moved(connection, before, "candidate", "main", frozen):
        yield
    connection.execute("detach parent; detach candidate")


@contextmanager
def further_series(
    connection: Connection, series: str, folder: Path, parent: Path | None
) -> Iterator[None]:
    """The checks find a further series where they find the first."""
    attaching.attach(connection, folder / release.DATABASE, "new_release", read_only=True)
    attaching.show_as(connection, "new_release", series, "candidate")
    if parent:
        attaching.attach(connection, parent, "last_release", read_only=True)
        attaching.show_as(connection, "last_release", series, "parent")
    else:
        attaching.show_as(connection, "new_release", series, "parent", "limit 0")
    before, frozen = "last_release" if parent else None, tables.shipped_tables("frozen")
    with compared_where_moved(connection, before, "new_release", series, frozen):
        yield
    for name in ("candidate", "parent", "new_release", "last_release"):
        connection.execute(f"detach database if exists {name}")
