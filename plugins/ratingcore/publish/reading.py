"""Read-only access to the published database, which neither waits for a run nor sees a draft."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.warehouse import database, formats
from ratingcore.warehouse.database import Connection


@contextmanager
def published_tables(home: Home) -> Iterator[Connection]:
    formats.require_known(home)
    with database.connect(release.published_database(home), read_only=True) as connection:
        yield connection


@contextmanager
def querying(home: Home) -> Iterator[Connection]:
    """For a user's own query, which reaches no other file."""
    with published_tables(home) as connection:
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
    if list_id and list_id not in ids:
        raise RefusalError(f"List {list_id} is not published.\nThere are {ids[0]} to {ids[-1]}.")
    return str(list_id or ids[-1])
