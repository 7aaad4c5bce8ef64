"""Writes the published database: the release before, with the marts' new rows added."""

import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import duckdb
import yaml

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.publish import inherited_games
from ratingcore.publish.attaching import attach as attach
from ratingcore.publish.attaching import relations
from ratingcore.warehouse import database, models, run
from ratingcore.warehouse.database import Connection, quoted
from ratingcore.warehouse.models import Model

_NEWLY_SUPPRESSED = """
    select count(*) from marts.players
    anti join {}.players as before
        on players.member_code = before.member_code and before.is_suppressed
    where is_suppressed
"""

# Each function has the catalog as a literal, or it would go through the warehouse too.
_LIST_COLUMNS = """
    select
        format('{{}}."{{}}"', schema_name, table_name) as relation,
        format('"{{}}"', replace(column_name, '"', '""')) as column
    from duckdb_columns()
    semi join (from duckdb_tables() where database_name = {0}) using (schema_name, table_name)
    where database_name = {0} and data_type like '%[]'
"""


@cache
def shipped_tables(published: str) -> tuple[str, ...]:
    """The installed project's `frozen` or `present` tables, for callers with no warehouse."""
    files = sorted(bundle.DBT_PROJECT.glob("models/marts/*.yml"))
    described = (model for path in files for model in yaml.safe_load(path.read_bytes())["models"])
    return tuple(
        model["name"]
        for model in described
        if model.get("config", {}).get("meta", {}).get("published", "present") == published
    )


def __getattr__(name: str) -> tuple[str, ...]:
    if name not in ("FROZEN", "PRESENT"):
        raise AttributeError(name)
    return shipped_tables(name.lower())


def write_database(
    connection: Connection,
    path: Path,
    parent: Path | None,
    published_through: str,
    schema: str = "main",
) -> None:
    """Writes the connection's series into a schema, and leaves the file attached as `candidate`."""
    if parent:  # for released callers: `build` has its copy ready
        shutil.copyfile(parent, path)
    attach(connection, path, "candidate")
    connection.execute(f"create schema if not exists candidate.{schema}")

    inherits = database.has_table(connection, schema, "players", "candidate")
    is_newly_suppressed = inherits and bool(
        database.scalar(connection, _NEWLY_SUPPRESSED.format(f"candidate.{schema}"))
    )
    outdated_games = (
        None
        if is_newly_suppressed
        else inherited_games.outdated(connection, schema, published_through)
    )
    compiled = models.recall(connection)
    published = [model for model in compiled if model.published]
    # Unpublished tables that a published one reads were built before there were ratings.
    rebuilt = [each for each in compiled if each.is_after_rating and each.materialised == "table"]
    models.build(connection, (model for model in rebuilt if not model.published))
    with database.transaction(connection):
        inherited = _keep_only(connection, schema, published)
        for model in published:
            reading = replace(model, sql=_reading_candidate(model, schema, published))
            if model.published == "frozen" and model.name in inherited:
                _append(connection, schema, reading, published_through)
            elif model.name == "games" and outdated_games is not None:
                inherited_games.refresh(connection, schema, outdated_games)
            else:
                _create(connection, schema, reading)
        _write_comments_and_macros(connection, schema, published)
        if schema == "main":
            _write_views_of_main(connection, run.series(connection).name, published)
    if is_newly_suppressed:
        _write_afresh(connection, path)
    else:
        keep_lists_readable(connection, "candidate")


def _kind(model: Model) -> str:
    return "view" if model.published == "view" else "table"


def _keep_only(connection: Connection, schema: str, published: list[Model]) -> set[str]:
    """Drops what the release before had and is no longer published. Returns the names left."""
    wanted = {(model.name, _kind(model)) for model in published}
    found = set(relations(connection, schema).items())
    for name, kind in found - wanted:
        connection.execute(f'drop {kind} candidate.{schema}."{name}"')
    return {name for name, _ in found & wanted}


def _reading_candidate(model: Model, schema: str, published: list[Model]) -> str:
    """A published model reads the others as they are published. A view knows no catalog."""
    own = "" if schema == "main" else f"{schema}."
    query, place = model.sql, own if model.published == "view" else f"candidate.{schema}."
    for other in published:
        query = query.replace(f'"warehouse".{other.relation}', f'{place}"{other.name}"')
    if model.published == "view" and '"warehouse".' in query:
        raise RefusalError(
            f"The model {model.name} reads one that is not published, so it cannot be a view.\n"
            "Set its meta.published to present."
        )
    return query


def _order(model: Model) -> str:
    """Small tables are sorted, so that they read well with a bare `select *`."""
    return "order by all" if model.is_sorted else ""


def _append(connection: Connection, schema: str, model: Model, published_through: str) -> None:
    connection.execute(
        f'insert into candidate.{schema}."{model.name}" by name '
        f"from ({model.sql}\n) where list_id > {quoted(published_through)} {_order(model)}"
    )


def _create(connection: Connection, schema: str, model: Model) -> None:
    if model.published == "view":
        statement = f'use candidate.{schema}; create or replace view "{model.name}" as '
        statement += f"{model.sql}\n; use warehouse.main"
    else:
        statement = f'create or replace table candidate.{schema}."{model.name}" as '
        statement += f"from ({model.sql}\n) {_order(model)}"
    try:
        connection.execute(statement)
    except (duckdb.DataError, duckdb.ProgrammingError) as error:
        raise RefusalError(f"A dbt model could not be built: {model.name}: {error}") from error


def sizes(connection: Connection, schema: str = "main") -> dict[str, int]:
    return {
        name: database.scalar(connection, f'select count(*) from candidate.{schema}."{name}"')
        for name, kind in relations(connection, schema).items()
        if kind == "table"
    }


def _write_views_of_main(connection: Connection, series: str, published: list[Model]) -> None:
    """The first series goes by its name too."""
    views = [replace(model, published="view") for model in published]
    connection.execute(f"create schema if not exists candidate.{series}")
    _keep_only(connection, series, views)
    wanted, inherited = _columns(connection, "main"), _columns(connection, series)
    for view in views:
        # A view stores the columns that it was made with.
        if view.name not in inherited or inherited[view.name] != wanted.get(view.name):
            _create(connection, series, replace(view, sql=f'select * from main."{view.name}"'))
    _write_comments_and_macros(connection, series, views)


def _columns(connection: Connection, schema: str) -> dict[str, list[tuple[str, str, str | None]]]:
    """Of each table and view: every column's name, type and comment."""
    query = f"""
        select table_name, list((column_name, data_type, comment) order by column_index)
        from duckdb_columns() where database_name = 'candidate' and schema_name = {quoted(schema)}
        group by table_name
    """
    return dict(connection.execute(query).fetchall())


def _write_comments_and_macros(connection: Connection, schema: str, published: list[Model]) -> None:
    columns = _columns(connection, schema)
    statements = [f"use candidate.{schema}"]
    for model in published:
        statements.append(
            f'comment on {_kind(model)} "{model.name}" is {quoted(model.description)}'
        )
        statements += [
            f'comment on column "{model.name}"."{column}" is {quoted(text)}'
            for column, _, inherited in columns.get(model.name, [])
            if (text := model.column_descriptions.get(column, inherited)) != inherited
        ]
    # A macro finds its tables where its caller looks, unless it names their schema.
    macros = Path(__file__).with_name("macros.sql").read_text(encoding="utf-8")
    statements.append(macros.replace("own_series.", f"{schema}."))
    connection.execute(";\n".join(statements))
    connection.execute("use warehouse.main")


def keep_lists_readable(connection: Connection, catalog: str) -> None:
    """DuckDB 1.0 cannot read a column of lists in which no element was ever stored.

    A row that is added and then deleted leaves one behind, which no query sees.
    """
    for found in database.records(connection, _LIST_COLUMNS.format(quoted(catalog))):
        table, column = f"{catalog}.{found['relation']}", found["column"]
        if database.scalar(connection, f"select max(coalesce(len({column}), 0)) = 0 from {table}"):
            # Apart, since a transaction that does both stores nothing.
            connection.execute(f"insert into {table} ({column}) values ([null])")
            connection.execute(f"delete from {table} where len({column}) > 0")


def _write_afresh(connection: Connection, path: Path) -> None:
    """A replaced table lingers in the file's free blocks, and a suppressed name with it."""
    afresh = path.with_suffix(".afresh")
    attach(connection, afresh, "afresh")
    connection.execute("copy from database candidate to afresh")
    keep_lists_readable(connection, "afresh")
    connection.execute("detach candidate; detach afresh")
    afresh.replace(path)
    attach(connection, path, "candidate")
