"""A warehouse in memory with a home's register and announcements, to try input on.

It runs the home's own dbt models as they were last compiled, so no rule is written twice.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path

from ratingcore.home import Home
from ratingcore.ingestion import raw
from ratingcore.placement.preparation import prepare_models
from ratingcore.publish import release
from ratingcore.series import Series
from ratingcore.through import settings_of
from ratingcore.warehouse import database, dbt, models, project, run, snapshot
from ratingcore.warehouse.database import Connection, quoted
from ratingcore.warehouse.formats import FORMAT_VERSION

_COPIED = (
    *("loads", "receipts", "paths", "files", "reports"),
    *("members", "opening", "tournaments", "decisions"),
)
_TOO_LONG_TO_COPY = ("foreign_ratings", "fide_lists", "fide_players")
DRY_RUN = "dry_run"  # the id of the run in a copy
JUDGING_LAYERS = ("staging", "matching", "placement", "rating", "eligibility")


@contextmanager
def memory_copy(home: Home, today: date, series: str | None = None) -> Iterator[Connection]:
    """For one series, by default the first. The snapshot of the home's warehouse is `stored`."""
    if not (stored := snapshot.path_of(home)):
        raise snapshot.no_run_yet(home)
    own, first = (settings_of(home.rulebook_text(), name).series for name in (series, None))
    with database.connect(":memory:") as connection:
        connection.execute(
            f"attach {quoted(stored)} as stored (read_only); "
            "attach ':memory:' as warehouse; use warehouse"
        )
        if not database.has_table(connection, "staging", "stg_members", "stored"):
            raise snapshot.no_run_yet(home)
        database.create_stored_tables(connection)
        _take_raw_tables(connection)
        catalog, published_through = "stored", _published_through(home, own)
        if published_through and own is not first:
            if not (path := snapshot.path_of(home, own.name)):
                raise snapshot.no_run_yet(home)
            catalog = "further"
            connection.execute(f"attach {quoted(path)} as further (read_only)")
        if published_through:
            # A run that is under way may have published a list since the snapshot.
            last = database.scalar(connection, f"select max(list_id) from {catalog}.sealed.periods")
            published_through = min(published_through, last or "")
        _start(connection, home, today, own, published_through)
        connection.execute(f"set variable sealed_in = {quoted(catalog)}")
        for table in ("periods", "decisions"):
            copy_sealed(connection, table)
        yield connection


@contextmanager
def blank_copy(home: Home, today: date, series: Series) -> Iterator[Connection]:
    """With the home's rules and models, and none of its rows."""
    with database.connect(":memory:") as connection:
        if stored := snapshot.path_of(home):
            connection.execute(f"attach {quoted(stored)} as stored (read_only)")
        connection.execute("attach ':memory:' as warehouse; use warehouse")
        database.create_stored_tables(connection)
        _start(connection, home, today, series, _published_through(home, series))
        yield connection


def _published_through(home: Home, series: Series) -> str:
    current = release.published(home)
    return current.last_list_of(series.name) if current else ""


def _take_raw_tables(connection: Connection) -> None:
    for table in (*_COPIED, *_TOO_LONG_TO_COPY):
        if not database.has_table(connection, "raw", table, "stored"):
            continue
        if table in _COPIED:
            connection.execute(f"insert into raw.{table} by name from stored.raw.{table}")
        else:
            connection.execute(
                f"drop table raw.{table}; create view raw.{table} as from stored.raw.{table}"
            )


def _start(
    connection: Connection, home: Home, today: date, series: Series, published_through: str
) -> None:
    rulebook = home.rulebook_text()
    run.start(
        connection,
        run.Run(DRY_RUN, today, 0, None, published_through, rulebook, series=series.name),
    )
    compiled = (
        models.recall(connection, "stored") if models.are_current(connection, "stored") else []
    )
    if series.regulation not in {model.regulation for model in compiled}:
        compiled = _compiled(series.regulation, project.digest())
    models.remember(
        connection, (each for each in compiled if each.regulation in (None, series.regulation))
    )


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


def store_load(
    connection: Connection, files: Sequence[raw.ReadFile], day: date, has_receipt: bool = False
) -> int:
    """Stores files as a load would, and returns its id."""
    load_id = int(
        database.scalar(connection, "select coalesce(max(load_id), 0) + 1 from raw.loads")
    )
    connection.execute(
        "insert into raw.loads values (?, ?, ?, false)", [load_id, day, FORMAT_VERSION]
    )
    if has_receipt:
        connection.execute("insert into raw.receipts (load_id) values (?)", [load_id])
    for file in files:
        values = [load_id, file.path, file.sha256]
        connection.execute("insert into raw.paths values (?, ?, ?, null)", values)
    raw.store(connection, load_id, files)
    return load_id


def build_models(connection: Connection, *layers: str) -> None:
    prepare_models(connection)
    wanted = (model for model in models.recall(connection) if model.schema_name in layers)
    models.build(connection, wanted, checks_views=False)


@cache
def _compiled(regulation: str, project_digest: str) -> list[models.Model]:
    """For a home whose last run was made by another version, or without that regulation."""
    with tempfile.TemporaryDirectory() as root:
        empty = Home(Path(root))
        with database.connect(empty.warehouse) as connection:
            database.create_stored_tables(connection)
            run.start(connection, run.Run("compiling", date(2000, 1, 1), 0, None, "", ""))
            return dbt.build_models(empty, {regulation})
