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
from ratingcore.placement.preparation import prepare_models
from ratingcore.publish import release
from ratingcore.through import settings_of
from ratingcore.warehouse import database, dbt, formats, models, run
from ratingcore.warehouse.database import Connection, quoted

_COPIED = (
    *("raw.loads", "raw.paths", "raw.files", "raw.reports", "raw.members", "raw.opening"),
    *("raw.tournaments", "raw.decisions"),
)
_TOO_LONG_TO_COPY = ("raw.foreign_ratings", "raw.fide_lists", "raw.fide_players")
JUDGING_LAYERS = ("staging", "matching", "placement", "rating", "eligibility")


@contextmanager
def memory_copy(home: Home, today: date, series: str | None = None) -> Iterator[Connection]:
    """For one series, by default the first. The home's warehouse is `stored`, and is only read."""
    formats.require_known(home)
    if not home.warehouse.exists():
        raise _no_run_yet(home)
    own, first = (settings_of(home.rulebook_text(), name).series for name in (series, None))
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
        for table in _TOO_LONG_TO_COPY:
            if database.has_table(connection, "raw", table.removeprefix("raw."), "stored"):
                connection.execute(
                    f"drop table {table}; create view {table} as from stored.{table}"
                )
        current = release.published(home)
        published_through = current.last_list_of(own.name) if current else ""
        catalog = "stored" if own is first else "further"
        if published_through and own is not first:
            path = home.warehouse_of_further(own.name)
            connection.execute(f"attach {quoted(path)} as further (read_only)")
        run.start(
            connection,
            run.Run(
                "dry_run", today, 0, None, published_through, home.rulebook_text(), series=own.name
            ),
        )
        connection.execute(f"set variable sealed_in = {quoted(catalog)}")
        for table in ("periods", "decisions"):
            copy_sealed(connection, table)
        compiled = (
            models.recall(connection, "stored") if models.are_current(connection, "stored") else []
        )
        if own.regulation not in {model.regulation for model in compiled}:
            compiled = _compiled(today, own.regulation)
        models.remember(
            connection, (each for each in compiled if each.regulation in (None, own.regulation))
        )
        yield connection


def copy_sealed(connection: Connection, table: str, only: str = "") -> None:
    """The series' published rows of a sealed table, or those that the clause `only` lets pass."""
    catalog, through = connection.sql(
        "select getvariable('sealed_in'), published_through from working.run"
    ).fetchall()[0]
    if through:
        connection.execute(
            f"insert into sealed.{table} by name "
            f"from (from {catalog}.sealed.{table} {only}) where list_id <= ?",
            [through],
        )


def bring_results(connection: Connection, tournaments: str, less: str = "false") -> bool:
    """Copies the stored results of the tournaments of a query, but for the reports `less` names.

    Returns whether there are any, and then the models must be built again.
    """
    connection.execute(
        f"""
        create temp table brought as {tournaments};
        create temp table earlier as
        select raw_report_id as report_id from staging.stg_claimed_reports
        semi join brought using (tournament_id) where not ({less});
        """
    )
    if not database.scalar(connection, "select count(*) from earlier"):
        return False
    for table in ("raw.entrants", "raw.games"):
        connection.execute(
            f"insert into {table} from stored.{table} semi join earlier using (report_id)"
        )
    for table in ("tournaments", "games"):
        copy_sealed(connection, table, "semi join brought using (tournament_id)")
    return True


def build_models(connection: Connection, *layers: str) -> None:
    prepare_models(connection)
    compiled = models.recall(connection)
    models.build(connection, (model for model in compiled if model.schema_name in layers))


def _compiled(today: date, regulation: str) -> list[models.Model]:
    """For a home whose last run was made by another version, or without that regulation."""
    with tempfile.TemporaryDirectory() as root:
        empty = Home(Path(root))
        with database.connect(empty.warehouse) as connection:
            database.create_stored_tables(connection)
            run.start(connection, run.Run("compiling", today, 0, None, "", ""))
            return dbt.build_models(empty, {regulation})


def _no_run_yet(home: Home) -> RefusalError:
    return RefusalError(
        f"No run has read a register in {home.root} yet.\n"
        "Run `ratingcore run --draft` first, or name another home with --home."
    )
