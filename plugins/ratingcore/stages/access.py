"""What every stage does before it writes to a home."""

from collections.abc import Iterator
from contextlib import contextmanager

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release, swap
from ratingcore.warehouse import database, formats, journal, paths
from ratingcore.warehouse.database import Connection


@contextmanager
def locked(home: Home) -> Iterator[None]:
    """Holds the lock on a home that is of our format, and finishes what a crash left."""
    paths.require_writable(home)
    formats.require_known(home)
    with home.lock():
        formats.bring_up_to_date(home)
        swap.recover(home)
        yield


@contextmanager
def writing(home: Home) -> Iterator[None]:
    """The same for a home that has all that it published."""
    with locked(home):
        last, current = journal.latest_publication(home), release.published(home)
        if last and not (current and current.release_id == last["release"]["release_id"]):
            raise RefusalError(
                f"{home.published} is not the release that was last published.\n"
                "Run `ratingcore rebuild` to restore it from the archive."
            )
        yield


@contextmanager
def warehouse(home: Home) -> Iterator[Connection]:
    with writing(home), database.connect(home.warehouse) as connection:
        database.create_stored_tables(connection)
        current = release.published(home)
        query = "select count(*) from sealed.periods where list_id = $id"
        if current and not database.scalar(connection, query, id=current.last_list):
            raise RefusalError(
                f"The warehouse lacks list {current.last_list}, which is published.\n"
                "Run `ratingcore rebuild` to restore it from the archive."
            )
        yield connection
