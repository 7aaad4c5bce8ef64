"""Read-only access to the published database, which neither waits for a run nor sees a draft."""

from collections.abc import Iterator
from contextlib import contextmanager

from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.warehouse import database, formats
from ratingcore.warehouse.database import Connection


@contextmanager
def published_tables(home: Home) -> Iterator[Connection]:
    formats.require_known(home)
    with database.connect(release.published_database(home), read_only=True) as connection:
        yield connection
