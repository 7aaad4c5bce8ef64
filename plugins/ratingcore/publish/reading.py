"""Read-only access to the published database, or to a draft that is named. It waits for no run."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.series import SERIES, Series
from ratingcore.warehouse import database, formats, stage_log
from ratingcore.warehouse.database import Connection


def folder_of(home: Home, draft_id: str | None = None) -> Path:
    """That of the published release, or of the waiting draft with that id."""
    formats.require_known(home)
    if draft_id is None:
        return release.published_database(home).parent
    draft = release.waiting_draft(home)
    if draft is None or draft.release_id != draft_id:
        raise RefusalError(
            f"There is no draft {draft_id}; each run replaces the last.\n"
            "Make a new draft with `ratingcore run --draft`."
        )
    return home.releases / draft_id


@contextmanager
def published_tables(
    home: Home, series: str | None = None, draft_id: str | None = None
) -> Iterator[Connection]:
    """Bare names are the tables of that series, by default the first."""
    folder = folder_of(home, draft_id)
    with database.connect(folder / release.DATABASE, read_only=True) as connection:
        if series:
            current = release.read(folder)
            connection.execute(f"use {current.schema_of(require_series(current, series).name)}")
        yield connection


@contextmanager
def newest_tables(home: Home, series: str | None = None) -> Iterator[Connection]:
    """Those of the waiting draft, unless there is none or a run has just removed it."""
    draft = release.waiting_draft(home)
    with ExitStack() as stack:
        try:
            tables = published_tables(home, series, draft.release_id if draft else None)
            connection = stack.enter_context(tables)
        except (RefusalError, FileNotFoundError):
            connection = stack.enter_context(published_tables(home, series))
        yield connection


def published_series(home: Home, series: str | None = None, draft_id: str | None = None) -> Series:
    return require_series(release.read(folder_of(home, draft_id)), series)


def require_series(current: Release, series: str | None) -> Series:
    if series and series not in current.parts:
        raise RefusalError(
            f"The series {series} is not published here.\nName one of {', '.join(current.parts)}."
        )
    return SERIES[series or current.first_series]


@contextmanager
def querying(
    home: Home, series: str | None = None, draft_id: str | None = None
) -> Iterator[Connection]:
    """For a user's own query, which reaches no other file."""
    with published_tables(home, series, draft_id) as connection:
        # A home's own model may have that name.
        if "runs" not in {name for (name,) in connection.sql("show tables").fetchall()}:
            stage_log.show_as_runs(home, connection)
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
