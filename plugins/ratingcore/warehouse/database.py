"""Connections to the warehouse, and frames in and out of it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from ratingcore.errors import BusyError, RefusalError

if TYPE_CHECKING:
    import polars as pl

Connection = duckdb.DuckDBPyConnection

# The dbt profile has the same settings, so that dbt joins a database that we hold open.
SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False}
# What DuckDB may hold before it works on disk. Left alone, it takes most of the machine.
MEMORY = "2GB"
# It would hold every row and column of a table that a query takes care to read twice, sparingly.
_UNWANTED_OPTIMIZER = "common_subplan"


@contextmanager
def connect(path: Path | str, read_only: bool = False) -> Iterator[Connection]:
    try:
        with duckdb.connect(path, read_only=read_only, config=SETTINGS) as connection:
            # Checkpoints after each list, and the merging of their row groups, would write the
            # sealed rows again and again.
            connection.execute(
                f"set enable_progress_bar = false; set memory_limit = {_memory_limit()}; "
                "set checkpoint_threshold = '16GB'; set max_vacuum_tasks = 0; "
                f"set disabled_optimizers = '{_UNWANTED_OPTIMIZER}'; {_thread_limit()}"
            )
            yield connection
    except duckdb.OutOfMemoryException as error:
        cause = str(error).splitlines()[0]
        raise RefusalError(f"{cause}\nSet RATINGCORE_MEMORY higher, as in 8GB.") from error
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        if "Could not set lock" in str(error):
            raise BusyError(
                f"{path} is open in another program, or a run is under way.\n"
                "Close the program or wait for the run, and try again."
            ) from error
        raise RefusalError(
            f"{path} cannot be read or written: {error}\n"
            "If the disk has room, the file may be damaged: run `ratingcore rebuild`."
        ) from error


def _memory_limit() -> str:
    limit = os.environ.get("RATINGCORE_MEMORY") or MEMORY
    if not re.fullmatch(r"\d+(\.\d+)? ?[MG]i?B", limit, re.IGNORECASE):
        raise RefusalError(f"RATINGCORE_MEMORY is {limit}.\nWrite an amount, as in 8GB.")
    return quoted(limit)


def _thread_limit() -> str:
    limit = os.environ.get("RATINGCORE_THREADS", "")
    if not re.fullmatch(r"([1-9]\d{0,3})?", limit):
        raise RefusalError(f"RATINGCORE_THREADS is {limit}.\nWrite a number, as in 4.")
    return f"set threads = {limit}" if limit else ""


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """All or nothing. After an error, closing the connection rolls back."""
    connection.begin()
    yield
    connection.commit()


@contextmanager
def joins_as_written(connection: Connection) -> Iterator[None]:
    """For queries that name the large table first, where DuckDB would guess the sizes wrong."""
    disabled = f"{_UNWANTED_OPTIMIZER}, join_order, build_side_probe_side"
    connection.execute(f"set disabled_optimizers = '{disabled}'")
    yield
    connection.execute(f"set disabled_optimizers = '{_UNWANTED_OPTIMIZER}'")


def run_script(connection: Connection, path: Path) -> None:
    connection.execute(path.read_text(encoding="utf-8"))


def create_stored_tables(connection: Connection) -> None:
    """Goes by the warehouse's own tables: a restored archive may be of another format."""
    if has_table(connection, "sealed", "fines"):
        return
    with transaction(connection):
        is_of_format_1 = not has_table(connection, "sealed", "separations")
        if is_of_format_1 and has_table(connection, "sealed", "notices"):
            run_script(connection, Path(__file__).with_name("format_2.sql"))
        run_script(connection, Path(__file__).with_name("stored.sql"))


def frame(connection: Connection, query: str, **parameters: Any) -> "pl.DataFrame":
    rows: pl.DataFrame = connection.sql(query, params=parameters or None).pl()
    return rows


def records(connection: Connection, query: str, **parameters: Any) -> list[dict[str, Any]]:
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def has_table(connection: Connection, schema: str, table: str, catalog: str = "warehouse") -> bool:
    # With a filter of another form, DuckDB first describes every table of every database.
    query = (
        f"select 1 from duckdb_tables() where database_name = {quoted(catalog)} "
        f"and schema_name = {quoted(schema)} and table_name = {quoted(table)}"
    )
    return bool(connection.execute(query).fetchall())


@dataclass(frozen=True)
class Excerpt:
    rows: list[dict[str, Any]]
    total: int


def excerpt(connection: Connection, query: str, shown: int, **parameters: Any) -> Excerpt:
    """A query's first rows, and how many it has in all."""
    rows = records(connection, f"from ({query}) limit {shown}", **parameters)
    if len(rows) < shown:
        return Excerpt(rows, len(rows))
    return Excerpt(rows, scalar(connection, f"select count(*) from ({query})", **parameters))


def scalar(connection: Connection, query: str, **parameters: Any) -> Any:
    rows = connection.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


@contextmanager
def registered(connection: Connection, name: str, rows: "pl.DataFrame") -> Iterator[None]:
    connection.register(name, rows.to_arrow())
    yield
    connection.unregister(name)


def append(connection: Connection, table: str, rows: "pl.DataFrame", **constants: str) -> None:
    if not rows.is_empty():
        beside = "".join(f", ${name} as {name}" for name in constants)
        with registered(connection, "appended", rows):
            connection.execute(
                f"insert into {table} by name select *{beside} from appended", constants
            )


def replace(connection: Connection, table: str, rows: "pl.DataFrame") -> None:
    with registered(connection, "replacing", rows):
        connection.execute(f"create or replace table {table} as from replacing")


def copy(source: Connection, query: str, target: Connection, table: str) -> None:
    """Appends a query's rows to a table of another database, a batch at a time."""
    target.register("copied", source.sql(query).to_arrow_reader())
    target.execute(f"insert into {table} by name from copied")
    target.unregister("copied")


def refill(connection: Connection, table: str, rows: "pl.DataFrame") -> None:
    empty(connection, table)
    append(connection, table, rows)


def empty(connection: Connection, *tables: str) -> None:
    # Deleted rows would still be scanned until the transaction ends.
    for table in tables:
        connection.execute(f"create or replace table {table} as from {table} limit 0")


def quoted(text: object) -> str:
    """A literal for the few statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"
