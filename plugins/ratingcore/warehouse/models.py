"""The dbt models as last compiled, so that they can be built again without starting dbt."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from ratingcore import bundle
from ratingcore.warehouse.database import Connection, has_table, records, scalar


@dataclass(frozen=True)
class Model:
    schema_name: str
    name: str
    materialised: str
    sql: str
    description: str
    column_descriptions: dict[str, str]


def remember(connection: Connection, models: Iterable[Model]) -> None:
    connection.execute(
        "create or replace table draft.models as select $models as models, $project as project",
        {"models": json.dumps([asdict(model) for model in models]), "project": _project_digest()},
    )


def are_current(connection: Connection, catalog: str = "warehouse") -> bool:
    """Whether the remembered models were compiled from the dbt project that is installed."""
    (stored,) = records(connection, f"from {catalog}.draft.models")
    return stored.get("project") == _project_digest()


def _project_digest() -> str:
    paths = sorted([*bundle.DBT_PROJECT.glob("*.yml"), *bundle.DBT_PROJECT.glob("m*/**/*.sql")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def recall(connection: Connection, catalog: str = "warehouse") -> list[Model]:
    if not has_table(connection, "draft", "models", catalog):
        return []
    stored = scalar(connection, f"from {catalog}.draft.models")
    return [Model(**model) for model in json.loads(stored)]


def refresh(connection: Connection) -> None:
    """Fills the tables among the models anew. The views are still there."""
    build(connection, (model for model in recall(connection) if model.materialised == "table"))


def build(connection: Connection, models: Iterable[Model]) -> None:
    for model in models:
        connection.execute(
            f"create schema if not exists {model.schema_name}; create or replace "
            f"{model.materialised} {model.schema_name}.{model.name} as {model.sql}"
        )
