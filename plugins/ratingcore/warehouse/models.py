"""The dbt models as last compiled, so that they can be built again without starting dbt."""

import json
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass

from ratingcore.warehouse import kept, project
from ratingcore.warehouse.database import Connection, has_table, records, scalar


@dataclass(frozen=True)
class Model:
    schema_name: str
    name: str
    materialised: str  # view or table
    sql: str
    description: str
    column_descriptions: dict[str, str]
    published: str | None = None  # frozen, present or view, as dbt_project.yml describes them
    is_sorted: bool = False
    is_after_rating: bool = False
    regulation: str | None = None  # the only one that needs it
    is_of_home: bool = False
    # Of a kept table: the relation that has its stamps, and the SQL for a row's unit
    inputs: str | None = None
    unit: str | None = None

    @property
    def relation(self) -> str:
        return f'"{self.schema_name}"."{self.name}"'


def remember(connection: Connection, models: Iterable[Model]) -> None:
    connection.execute(
        "create or replace table working.models as select $models as models, $project as project",
        {"models": json.dumps([asdict(model) for model in models]), "project": project.digest()},
    )


def are_current(connection: Connection, catalog: str = "warehouse") -> bool:
    """Whether the remembered models were compiled from the dbt project that is installed."""
    if not has_table(connection, "working", "models", catalog):
        return False
    # Format 1 has no such column, and the models themselves are long.
    query = f"select null as none, * exclude (models) from {catalog}.working.models"
    return records(connection, query)[0].get("project") == project.digest()


def has_current_views(connection: Connection, regulations: Collection[str]) -> bool:
    """Whether the views are those of the installed project for these regulations, and no others."""
    compiled = recall(connection) if are_current(connection) else []
    query = "select schema_name, view_name from duckdb_views() where database_name = 'warehouse'"
    views = {(model.schema_name, model.name) for model in compiled if model.materialised == "view"}
    return (
        {model.regulation for model in compiled} == {None, *regulations}
        and not any(model.is_of_home for model in compiled)
        and views <= set(connection.execute(query).fetchall())
    )


def mark_outdated(connection: Connection) -> None:
    """Before they are built anew, in case that stops halfway."""
    if has_table(connection, "working", "models"):
        connection.execute(
            "create or replace table working.models as select models, '' as project "
            "from working.models"
        )


def recall(connection: Connection, catalog: str = "warehouse") -> list[Model]:
    if not has_table(connection, "working", "models", catalog):
        return []
    stored = scalar(connection, f"from {catalog}.working.models")
    return [Model(**model) for model in json.loads(stored)]


def refresh(connection: Connection) -> None:
    """Fills anew the tables that come before the rating step. The views are still there."""
    tables = (model for model in recall(connection) if model.materialised == "table")
    build(connection, (model for model in tables if not model.is_after_rating))


def build(connection: Connection, models: Iterable[Model], checks_views: bool = True) -> None:
    """An unchecked view is made in a third of the time, and a fault in it shows when it is read."""
    for model in models:
        connection.execute(f'create schema if not exists "{model.schema_name}"')
        if model.inputs:
            kept.bring_up_to_date(
                connection, model.schema_name, model.name, model.sql, model.inputs, model.unit
            )
            continue
        options = "" if checks_views or model.materialised != "view" else "with (defer_binding)"
        connection.execute(
            f"create or replace {model.materialised} {model.relation} {options} as {model.sql}"
        )


def needed_for(compiled: list[Model], names: Collection[str]) -> list[Model]:
    """The models of those names and all that they read, in the order of building."""
    needed: list[Model] = []
    for model in reversed(compiled):
        if model.name in names or any(model.relation in other.sql for other in needed):
            needed.append(model)
    return needed[::-1]


def drop_all_but(connection: Connection, models: list[Model]) -> None:
    """Drops what was last built and is no longer a model."""
    wanted = {model.relation for model in models}
    for model in recall(connection):
        if model.relation not in wanted:
            connection.execute(f"drop {model.materialised} if exists {model.relation}")
