"""Writes the published database: the release before, with the marts' new rows added."""

import shutil
from pathlib import Path

from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection, quoted

# A published list's rows never change, so these are only appended to.
FROZEN = ("lists", "rating_history", "rating_ledger", "game_verdicts", "fees")
PRESENT = ("games", "tournaments", "players", "appeals", "review_items", "live_ratings")

# Small tables are sorted, so that they read well with a bare `select *`.
_SORTED = ("lists", "fees", "tournaments", "players", "appeals", "review_items", "live_ratings")


def attach(connection: Connection, path: Path, name: str, read_only: bool = False) -> None:
    # Analysts' tools lag behind, and DuckDB 1.x cannot open the present default format.
    options = "read_only" if read_only else "storage_version 'v1.0.0'"
    connection.execute(f"attach {quoted(path)} as {name} ({options})")


def write_database(
    connection: Connection, path: Path, parent: Path | None, published_through: str
) -> None:
    """Leaves the new database attached as `candidate`."""
    if parent:
        shutil.copyfile(parent, path)
    attach(connection, path, "candidate")
    is_newly_suppressed = parent and database.scalar(
        connection,
        "select count(*) from marts.players semi join candidate.players as before "
        "on players.member_code = before.member_code and not before.is_suppressed "
        "where is_suppressed",
    )
    with database.transaction(connection):
        for table in (*FROZEN, *PRESENT):
            order = "order by all" if table in _SORTED else ""
            if parent and table in FROZEN:
                connection.execute(
                    f"insert into candidate.{table} by name "
                    f"from marts.{table} where list_id > ? {order}",
                    [published_through],
                )
            else:
                connection.execute(
                    f"create or replace table candidate.{table} as from marts.{table} {order}"
                )
        _copy_comments(connection)
    if is_newly_suppressed:
        _write_afresh(connection, path)


def _copy_comments(connection: Connection) -> None:
    in_marts = "where database_name = current_database() and schema_name = 'marts'"
    targets = connection.execute(
        f"""
        select 'table candidate.' || view_name, comment from duckdb_views() {in_marts}
        union all
        select format('column candidate.{{}}."{{}}"', table_name, column_name), comment
        from duckdb_columns() {in_marts}
        """
    ).fetchall()
    connection.execute(
        "".join(f"comment on {target} is {quoted(text)};" for target, text in targets if text)
    )


def _write_afresh(connection: Connection, path: Path) -> None:
    """A replaced table lingers in the file's free blocks, and a suppressed name with it."""
    afresh = path.with_suffix(".afresh")
    attach(connection, afresh, "afresh")
    connection.execute("copy from database candidate to afresh; detach candidate; detach afresh")
    afresh.replace(path)
    attach(connection, path, "candidate")
