"""Writes the published database: the release before, with the marts' new rows added."""

import shutil
from pathlib import Path

from ratingcore.warehouse import database, models
from ratingcore.warehouse.database import Connection, quoted

# A published list's rows never change, so these are only appended to.
FROZEN = ("lists", "rating_history", "rating_ledger", "game_verdicts", "fees")
PRESENT = ("games", "tournaments", "players", "appeals", "review_items", "live_ratings")

# Small tables are sorted, so that they read well with a bare `select *`.
_SORTED = ("lists", "fees", "tournaments", "players", "appeals", "review_items", "live_ratings")

_NEWLY_SUPPRESSED = """
    select count(*) from marts.players
    anti join candidate.players as before
        on players.member_code = before.member_code and before.is_suppressed
    where is_suppressed
"""

_RENAMED = """
    select count(*) from (
        select member_code, last_name, first_name from candidate.players
        except select member_code, last_name, first_name from marts.players
    )
"""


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
    is_newly_suppressed = bool(parent and database.scalar(connection, _NEWLY_SUPPRESSED))
    appended = FROZEN if parent else ()
    keeps_games = parent and not (is_newly_suppressed or database.scalar(connection, _RENAMED))
    with database.transaction(connection):
        for table in (*FROZEN, *PRESENT):
            order = "order by all" if table in _SORTED else ""
            if table in appended:
                connection.execute(
                    f"insert into candidate.{table} by name "
                    f"from marts.{table} where list_id > ? {order}",
                    [published_through],
                )
            elif table == "games" and keeps_games:
                _refresh_games(connection, published_through)
            else:
                connection.execute(
                    f"create or replace table candidate.{table} as from marts.{table} {order}"
                )
        _write_views_and_comments(connection)
    if is_newly_suppressed:
        _write_afresh(connection, path)


def _refresh_games(connection: Connection, published_through: str) -> None:
    """Only the periods that the new lists ran, for the first time or again, have changed."""
    query = "select distinct period_id from sealed.periods where list_id > ?"
    periods = [
        quoted(each) for (each,) in connection.execute(query, [published_through]).fetchall()
    ]
    if periods:
        where = f"where list_id in ({', '.join(periods)})"
        connection.execute(
            f"delete from candidate.games {where}; "
            f"insert into candidate.games by name from marts.games {where}"
        )


def sizes(connection: Connection) -> dict[str, int]:
    query = "select count(*) from candidate.{}"
    return {name: database.scalar(connection, query.format(name)) for name in (*FROZEN, *PRESENT)}


def _write_views_and_comments(connection: Connection) -> None:
    statements = []
    for model in models.recall(connection):
        if model.schema_name not in ("marts", "analysis"):
            continue
        kind = "table" if model.schema_name == "marts" else "view"
        if kind == "view":
            # Beside the published tables, a mart goes by its bare name.
            query = model.sql.replace('"warehouse"."marts".', "")
            statements.append(f"create or replace view {model.name} as {query}")
        statements.append(f"comment on {kind} {model.name} is {quoted(model.description)}")
        statements += [
            f'comment on column {model.name}."{column}" is {quoted(text)}'
            for column, text in model.column_descriptions.items()
        ]
    connection.execute(";\n".join(["use candidate", *statements]))
    database.run_script(connection, Path(__file__).with_name("macros.sql"))
    connection.execute("use warehouse")


def _write_afresh(connection: Connection, path: Path) -> None:
    """A replaced table lingers in the file's free blocks, and a suppressed name with it."""
    afresh = path.with_suffix(".afresh")
    attach(connection, afresh, "afresh")
    connection.execute("copy from database candidate to afresh; detach candidate; detach afresh")
    afresh.replace(path)
    attach(connection, path, "candidate")
