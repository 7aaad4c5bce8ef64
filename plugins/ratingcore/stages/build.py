"""Writes the candidate release: the published one, with the new lists and the present state."""

import os
import shutil
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import editions, release, tables
from ratingcore.publish.public_list import write_list_files
from ratingcore.series_settings import parse_series
from ratingcore.stages import access
from ratingcore.warehouse import durable, run
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.stage_log import logged


@contextmanager
def copying_ahead(home: Home) -> Iterator[Future[Path] | None]:
    """The published database is long to copy, and nothing before `build` changes it."""
    if not release.published(home):
        yield None
        return
    home.cache.mkdir(exist_ok=True)
    copy = home.cache / "inherited.duckdb"

    def copy_it() -> Path:
        durable.sync(shutil.copyfile(release.published_database(home), copy))
        return copy

    try:
        with ThreadPoolExecutor(1) as copier:
            yield copier.submit(copy_it)
    finally:
        copy.unlink(missing_ok=True)


@logged(dict)
def build(
    home: Home,
    run_id: str,
    progress: Progress = silently,
    supersedes: Mapping[str, Any] | None = None,
    inherited: Future[Path] | None = None,
) -> dict[str, int]:
    """Returns how many rows each published table has."""
    with access.warehouse(home) as first:
        current = run.resume(first, run_id)
        if current.rated_through is None:
            raise RefusalError("There is nothing to build: this run has rated nothing.")
        folder = release.candidate_folder(home)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if inherited:
            shutil.move(inherited.result(), folder / release.DATABASE)
        elif current.parent_id:
            shutil.copyfile(release.published_database(home), folder / release.DATABASE)
        sizes: dict[str, int] = {}
        for name in parse_series(current.rulebook):
            with access.series_warehouse(home, first, current.series, name) as connection:
                own = run.resume(connection, run_id)
                written = _write_series(home, connection, own, current.series, progress, supersedes)
            prefix = "" if name == current.series else f"{name}."
            sizes |= {prefix + table: rows for table, rows in written.items()}
    return sizes


def _write_series(
    home: Home,
    connection: Connection,
    own: run.Run,
    first_series: str,
    progress: Progress,
    supersedes: Mapping[str, Any] | None,
) -> dict[str, int]:
    folder, series = release.candidate_folder(home), own.settings.series
    schema = release.schema_of(series.name, first_series)
    lists = release.lists_folder(series.name, first_series)
    is_new_edition = supersedes is not None and supersedes["series"] == series.name
    if own.published_through or is_new_edition:
        # A published list's files never change, so releases can share them.
        shutil.copytree(home.published / lists, folder / lists, copy_function=os.link)
    if supersedes and is_new_edition:
        editions.set_aside_files(folder / lists / supersedes["list_id"], supersedes)
        editions.take_out_rows(folder / release.DATABASE, schema, supersedes["list_id"])

    progress("Writing tables", 0, 1)
    tables.write_database(
        connection, folder / release.DATABASE, None, own.published_through, schema
    )
    new_lists = connection.execute(
        "select list_id from working.lists where list_id > ? order by 1", [own.published_through]
    ).fetchall()

    def write(list_id: str) -> None:
        with connection.cursor() as reading:
            rating_list = series.lists.parse(list_id)
            write_list_files(reading, folder / lists / list_id, rating_list, schema, series)

    with ThreadPoolExecutor(2) as writers:
        for done, _ in enumerate(writers.map(write, (each for (each,) in new_lists))):
            progress("Writing lists", done, len(new_lists))
    sizes = tables.sizes(connection, schema)
    connection.execute("detach candidate")
    return sizes
