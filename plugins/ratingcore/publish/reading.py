"""Read-only access to the published database, which neither waits for a run nor sees a draft."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.series import SERIES, Series
from ratingcore.warehouse import database, formats
from ratingcore.warehouse.database import Connection


@contextmanager
def published_tables(home: Home, series: str | None = None) -> Iterator[Connection]:
    """Bare names are the tables of that series, by default the first."""
    formats.require_known(home)
    with database.connect(release.published_database(home), read_only=True) as connection:
        if series:
            current = release.read(home.published)
            connection.execute(f"use {current.schema_of(require_series(current, series).name)}")
        yield connection


def published_series(home: Home, series: str | None = None) -> Series:
    release.published_database(home)
    return require_series(release.read(home.published), series)


def require_series(current: Release, series: str | None) -> Series:
    if series and series not in current.parts:
        raise RefusalError(
            f"The series {series} is not published here.\nName one of {', '.join(current.parts)}."
        )
    return SERIES[series or current.first_series]


@contextmanager
def querying(home: Home, series: str | None = None) -> Iterator[Connection]:
    """For a user's own query, which reaches no other file."""
    with published_tables(home, series) as connection:
        connection.execute("set enable_external_access = false")
        try:
            yield connection
        except duckdb.Error as error:
            raise RefusalError(f"The query failed: {error}") from error


def require_list(connection: Connection, list_id: str | None) -> str:
    """The list's id if it is published; with none given, the latest."""
    ids = [
        each for (each,) in connection.execute("select list_id from lists order by 1").fetchall()
    ]
    if not ids:
        raise RefusalError("This series has no list yet.\nPublish one with `ratingcore run`.")
    if list_id and list_id not in ids:
        raise RefusalError(f"List {list_id} is not published.\nThere are {ids[0]} to {ids[-1]}.")
    return str(list_id or ids[-1])
