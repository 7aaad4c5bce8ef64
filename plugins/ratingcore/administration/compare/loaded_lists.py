"""FIDE's lists as they are loaded, which may be newer than the last run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import attaching
from ratingcore.series import Series
from ratingcore.warehouse import database, models, snapshot
from ratingcore.warehouse.database import Connection

# They say which copy of a month holds, and read nothing but these raw tables.
_MODELS = ("stg_stays", "stg_files", "stg_withdrawals", "stg_withdrawn_files", "stg_fide_lists")
_RAW = ("loads", "receipts", "paths", "files", "decisions", "fide_lists")
_COPIES = """
    select lists.list_id, file_id, files.path from staging.stg_fide_lists as lists
    inner join raw.files as files using (file_id) where lists.source = $source
"""
_PLAYERS = """
    from stored.raw.fide_players semi join wanted using (fide_id) where file_id = $file_id
"""
# A download that broke off is of no known kind.
_REFUSED = """
    select inbox_path from staging.stg_files anti join staging.stg_withdrawn_files using (sha256)
    where is_refused and inbox_path is not null and (format = 'fide_list' or kind = 'unknown')
    order by inbox_path
"""


@dataclass(frozen=True)
class LoadedList:
    name: str
    players: pl.DataFrame  # as `figures` gives them


@dataclass(frozen=True)
class Loaded:
    months: dict[str, LoadedList]  # the copy that holds for each
    refused: list[str]  # files in the inbox that may be further copies


def figures(players: pl.DataFrame, series: Series) -> pl.DataFrame:
    return players.select(
        "fide_id", rating=pl.col(f"{series.name}_rating"), games=pl.col(f"{series.name}_games")
    )


def loaded_lists(home: Home, series: Series, fide_ids: pl.Series) -> Loaded:
    """Each list has those players alone."""
    wanted = fide_ids.to_frame("fide_id")
    with _staged_files(home) as connection, database.registered(connection, "wanted", wanted):
        months = {}
        for copy in database.records(connection, _COPIES, source=series.official_source):
            players = database.frame(connection, _PLAYERS, file_id=copy["file_id"])
            months[copy["list_id"]] = LoadedList(copy["path"], figures(players, series))
        return Loaded(months, [path for (path,) in connection.execute(_REFUSED).fetchall()])


@contextmanager
def _staged_files(home: Home) -> Iterator[Connection]:
    """In memory, since a waiting draft rests on the warehouse's own models."""
    if not (stored := snapshot.path_of(home)):
        raise RefusalError(f"{home.warehouse} is gone.\nRun `ratingcore rebuild`.")
    with database.connect(":memory:") as connection:
        attaching.attach(connection, stored, "stored", read_only=True)
        connection.execute("attach ':memory:' as warehouse; use warehouse; create schema raw")
        for table in _RAW:
            # An older format lacks some, and so its models do not read them.
            if database.has_table(connection, "raw", table, "stored"):
                connection.execute(f"create table raw.{table} as from stored.raw.{table}")
        compiled = models.recall(connection, "stored")
        models.build(connection, (model for model in compiled if model.name in _MODELS))
        yield connection
