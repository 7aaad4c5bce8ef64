"""A warehouse in memory with a home's register and announcements, to try input on.

It runs the home's own dbt models as they were last compiled, so no rule is written twice.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.warehouse import database, formats, models, run
from ratingcore.warehouse.database import Connection, quoted

_COPIED = (
    *("loads", "paths", "files", "reports", "members", "opening", "tournaments", "decisions"),
)


@contextmanager
def workbench(home: Home, today: date) -> Iterator[Connection]:
    """The home's warehouse is attached as `stored`, and is only read."""
    formats.require_known(home)
    if not home.warehouse.exists():
        raise _no_run_yet(home)
    with home.lock(), database.connect(":memory:") as connection:
        connection.execute(
            f"attach {quoted(home.warehouse)} as stored (read_only); "
            "attach ':memory:' as warehouse; use warehouse"
        )
        if not models.recall(connection, "stored"):
            raise _no_run_yet(home)
        database.create_stored_tables(connection)
        for table in _COPIED:
            connection.execute(f"insert into raw.{table} from stored.raw.{table}")
        # FIDE's lists are too long to copy.
        connection.execute(
            "drop table raw.foreign_ratings; "
            "create view raw.foreign_ratings as from stored.raw.foreign_ratings"
        )
        current = release.published(home)
        published_through = current.last_list if current else ""
        run.start(
            connection, run.Run("trial", today, 0, None, published_through, home.rulebook_text())
        )
        yield connection


def build_models(connection: Connection, *layers: str) -> None:
    compiled = models.recall(connection, "stored")
    models.build(connection, (model for model in compiled if model.schema_name in layers))


def _no_run_yet(home: Home) -> RefusalError:
    return RefusalError(
        f"No run has read a register in {home.root} yet.\n"
        "Run `ratingcore run --draft` first, or name another home with --home."
    )
