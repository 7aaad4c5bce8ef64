"""The dbt models as last compiled, so that they can be built again without starting dbt."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from ratingcore.warehouse.database import Connection


@dataclass(frozen=True)
class Model:
    schema_name: str
    name: str
    materialised: str
    sql: str


def remember(connection: Connection, models: Iterable[Model]) -> None:
    connection.execute(
        "create or replace table draft.models as select unnest($models) as model",
        {"models": [list(astuple(model)) for model in models]},
    )


def recall(connection: Connection, database: str) -> list[Model]:
    rows = connection.execute(f"select model from {database}.draft.models").fetchall()
    return [Model(*model) for (model,) in rows]


def build(connection: Connection, models: Iterable[Model]) -> None:
    for model in models:
        connection.execute(
            f"create schema if not exists {model.schema_name}; create or replace "
            f"{model.materialised} {model.schema_name}.{model.name} as {model.sql}"
        )
