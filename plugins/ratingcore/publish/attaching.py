"""A release's database within another connection."""

from pathlib import Path

from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection, quoted

_RELATIONS = """
    select table_name as name, if(table_type = 'VIEW', 'view', 'table') as kind
    from information_schema.tables
    where table_catalog = $catalog and table_schema = $schema order by name
"""


def attach(connection: Connection, path: Path, name: str, read_only: bool = False) -> None:
    # Analysts' tools lag behind, and DuckDB 1.x cannot open the present default format.
    options = "read_only" if read_only else "storage_version 'v1.0.0'"
    connection.execute(f"attach {quoted(path)} as {name} ({options})")


def show_as(connection: Connection, catalog: str, schema: str, name: str, rows: str = "") -> None:
    """Attaches a database in memory whose tables are views of one series, limited by `rows`."""
    connection.execute(f"attach ':memory:' as {name}")
    for table in relations(connection, schema, catalog):
        connection.execute(
            f'create view {name}."{table}" as from {catalog}.{schema}."{table}" {rows}'
        )


def relations(connection: Connection, schema: str, catalog: str = "candidate") -> dict[str, str]:
    """Whether each name is a `table` or a `view`."""
    found = database.records(connection, _RELATIONS, catalog=catalog, schema=schema)
    return {row["name"]: row["kind"] for row in found}
