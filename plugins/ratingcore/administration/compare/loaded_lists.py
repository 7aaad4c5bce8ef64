"""FIDE's loaded lists, also those that no run has read yet. Nothing in the home is written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TypeVar

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.intake.fide_players import read_fide_players
from ratingcore.intake.isolation import ReaderStoppedError, run_isolated
from ratingcore.publish import tables
from ratingcore.series import SERIES, Series
from ratingcore.warehouse import archive, database, models
from ratingcore.warehouse.database import Connection

# They say which copy of a month holds, and read nothing but these raw tables.
_MODELS = ("stg_stays", "stg_files", "stg_withdrawals", "stg_withdrawn_files", "stg_fide_lists")
_RAW = ("loads", "paths", "files", "decisions", "fide_lists")
_UNREAD = """
    select file_id, path, sha256 from raw.files anti join raw.fide_lists using (file_id)
    where format = 'fide_list' and not is_refused order by file_id
"""
_COPIES = """
    select lists.list_id, file_id, files.path from staging.stg_fide_lists as lists
    inner join raw.files as files using (file_id) where lists.source = $source
"""
_PLAYERS = """
    from stored.raw.fide_players semi join wanted using (fide_id) where file_id = $file_id
"""

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class LoadedList:
    name: str
    players: pl.DataFrame  # as `figures` gives them


def figures(players: pl.DataFrame, series: Series) -> pl.DataFrame:
    return players.select(
        "fide_id", rating=pl.col(f"{series.name}_rating"), games=pl.col(f"{series.name}_games")
    )


def read_safely(reader: Callable[..., Answer], path: Path, name: str, *arguments: object) -> Answer:
    try:
        return run_isolated(reader, path, *arguments)
    except ReaderStoppedError as stopped:
        raise RefusalError(stopped.problem.describe(name)) from stopped


def loaded_lists(home: Home, series: Series, fide_ids: pl.Series) -> dict[str, LoadedList]:
    """The copy that holds for each month, with those players alone."""
    wanted = fide_ids.to_frame("fide_id")
    with _raw_copy(home) as connection:
        unread = {}
        for file_id, path, sha256 in connection.execute(_UNREAD).fetchall():
            name = PurePosixPath(path).name
            found = read_safely(read_fide_players, archive.path_of(home, sha256), name, name)
            unread[file_id] = found.players.join(wanted, on="fide_id", how="semi")
            for covered in found.series:
                connection.execute(
                    "insert into raw.fide_lists (file_id, source, valid_from) values (?, ?, ?)",
                    [file_id, SERIES[covered].official_source, found.month],
                )
        compiled = models.recall(connection, "stored")
        models.build(connection, (model for model in compiled if model.name in _MODELS))
        lists = {}
        with database.registered(connection, "wanted", wanted):
            for copy in database.records(connection, _COPIES, source=series.official_source):
                players = unread.get(copy["file_id"])
                if players is None:
                    players = database.frame(connection, _PLAYERS, file_id=copy["file_id"])
                lists[copy["list_id"]] = LoadedList(copy["path"], figures(players, series))
        return lists


@contextmanager
def _raw_copy(home: Home) -> Iterator[Connection]:
    if not home.warehouse.exists():
        raise RefusalError(f"{home.warehouse} is gone.\nRun `ratingcore rebuild`.")
    with home.lock(), database.connect(":memory:") as connection:
        tables.attach(connection, home.warehouse, "stored", read_only=True)
        connection.execute("attach ':memory:' as warehouse; use warehouse; create schema raw")
        for table in _RAW:
            connection.execute(f"create table raw.{table} as from stored.raw.{table}")
        yield connection
