"""Reads FIDE's lists in full. Only a home with one of FIDE's series needs more than the ratings."""

from pathlib import PurePosixPath

import polars as pl

from ratingcore.home import Home
from ratingcore.ingestion.redacted import read_redacted
from ratingcore.intake.fide_players import FideList, read_fide_players
from ratingcore.intake.isolation import run_or_refuse, stop_worker
from ratingcore.series import SERIES
from ratingcore.warehouse import archive, database
from ratingcore.warehouse.database import Connection

_UNREAD = """
    select file_id, path, sha256 from raw.files anti join raw.fide_lists using (file_id)
    where format = 'fide_list' and not is_refused order by file_id
"""

_LISTS = pl.Schema(
    {"file_id": pl.Int32, "source": pl.String, "valid_from": pl.Date, "is_single": pl.Boolean}
)


def archived_fide_list(home: Home, path: str, sha256: str) -> FideList:
    redacted = archive.redacted_path_of(home, sha256)
    if redacted.exists() and (found := read_redacted(redacted).fide_list):
        return found
    archived = archive.path_of(home, sha256)
    found = run_or_refuse(path, read_fide_players, archived, PurePosixPath(path).name)
    stop_worker()
    return found


def read_fide_lists(home: Home, connection: Connection) -> None:
    for file_id, path, sha256 in connection.execute(_UNREAD).fetchall():
        found = archived_fide_list(home, path, sha256)
        sources = [SERIES[series].official_source for series in found.series]
        lists = [(file_id, source, found.month, len(sources) == 1) for source in sources or [None]]
        with database.transaction(connection):
            database.append(connection, "raw.fide_lists", pl.DataFrame(lists, _LISTS, orient="row"))
            players = found.players.with_columns(file_id=file_id)
            database.append(connection, "raw.fide_players", players)
