"""Tables that last from run to run, of which only the new units are made again.

dbt_project/macros/kept.sql says what is new, for dbt and for the callers that do not start it.
"""

from ratingcore.warehouse import database, macros
from ratingcore.warehouse.database import Connection


def bring_up_to_date(
    connection: Connection, schema: str, table: str, query: str, inputs: str, unit: str | None
) -> None:
    """Within the caller's transaction, so that the rows and their stamps change together."""
    has_table = database.has_table(connection, schema, table)
    counting = macros.call("kept.sql", "find_new_units", table, inputs, has_table)
    ((new, kept),) = connection.execute(counting).fetchall()
    if new or not kept:
        relation = f'"{schema}"."{table}"'
        if not has_table:
            connection.execute(f"drop view if exists {relation}")
        connection.execute(
            macros.call("kept.sql", "store_new_units", table, relation, unit, query, kept)
        )


def take_for_new(connection: Connection, table: str, units: str) -> None:
    """The units of that query, whatever their stamps."""
    if database.has_table(connection, "stamps", table):
        connection.execute(f"update stamps.{table} set stamp = 0 where unit in ({units})")


def forget(connection: Connection) -> None:
    """So that the next run keeps nothing from the last."""
    query = "select table_name from duckdb_tables() where database_name = 'warehouse' "
    for (table,) in connection.execute(query + "and schema_name = 'stamps'").fetchall():
        database.empty(connection, f"stamps.{table}")
