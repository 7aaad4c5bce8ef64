"""A warehouse in memory with a home's register and announcements, to try input on.

It runs the home's own dbt models as they were last compiled, so no rule is written twice.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.placement.latin_names import romanise_names
from ratingcore.publish import release
from ratingcore.warehouse import database, dbt, formats, models, run
from ratingcore.warehouse.database import Connection, quoted

_COPIED = (
    *("raw.loads", "raw.paths", "raw.files", "raw.reports", "raw.members", "raw.opening"),
    *("raw.tournaments", "raw.decisions", "sealed.periods", "sealed.decisions"),
)


@contextmanager
def memory_copy(home: Home, today: date) -> Iterator[Connection]:
    """The home's warehouse is attached as `stored`, and is only read."""
    formats.require_known(home)
    if not home.warehouse.exists():
        raise _no_run_yet(home)
    with home.lock(), database.connect(":memory:") as connection:
        connection.execute(
            f"attach {quoted(home.warehouse)} as stored (read_only); "
            "attach ':memory:' as warehouse; use warehouse"
        )
        if not database.has_table(connection, "staging", "stg_members", "stored"):
            raise _no_run_yet(home)
        database.create_stored_tables(connection)
        for table in _COPIED:
            connection.execute(f"insert into {table} by name from stored.{table}")
        # FIDE's lists are too long to copy.
        connection.execute(
            "drop table raw.foreign_ratings; "
            "create view raw.foreign_ratings as from stored.raw.foreign_ratings"
        )
        current = release.published(home)
        published_through = current.last_list if current else ""
        run.start(
            connection, run.Run("dry_run", today, 0, None, published_through, home.rulebook_text())
        )
        is_current = models.are_current(connection, "stored")
        models.remember(
            connection, models.recall(connection, "stored") if is_current else _compiled(today)
        )
        yield connection


def build_models(connection: Connection, *layers: str) -> None:
    romanise_names(connection)
    compiled = models.recall(connection)
    models.build(connection, (model for model in compiled if model.schema_name in layers))


def _compiled(today: date) -> list[models.Model]:
    """For a home whose last run was made by another version."""
    with tempfile.TemporaryDirectory() as root:
        empty = Home(Path(root))
        with database.connect(empty.warehouse) as connection:
            database.create_stored_tables(connection)
            run.start(connection, run.Run("compiling", today, 0, None, "", ""))
            return dbt.build_models(empty)


def _no_run_yet(home: Home) -> RefusalError:
    return RefusalError(
        f"No run has read a register in {home.root} yet.\n"
        "Run `ratingcore run --draft` first, or name another home with --home."
    )
