"""Which published lists the gate has to compare row by row.

A candidate begins as a copy of the release before, and DuckDB never writes over a stored block. So
rows that still lie in the same blocks, with the same bytes, are the same rows.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection, quoted

# A table of one row group is sooner compared.
LEAST_ROWS = 122_880
# A database file has three headers before its first block.
_HEADER_BYTES = 3 * 4096
_NO_LIST = "none"  # sorts after every list

_LONG_TABLES = """
    select table_name from duckdb_tables()
    where database_name = {0} and schema_name = {2} and estimated_size >= {3}
    intersect select table_name from duckdb_tables() where database_name = {1} and schema_name = {2}
"""

_SEGMENTS = "select * replace (hash(stats) as stats) from pragma_storage_info({})"

_BLOCKS = """
    select distinct unnest(list_append(additional_block_ids, block_id)) from old_segments
    where block_id >= 0
"""

_ROWS_IN_PLACE = """
    with moved as (
        (from old_segments except from new_segments)
        union all (from new_segments except from old_segments)
        union all
        from old_segments
        where list_has_any(list_append(additional_block_ids, block_id), $rewritten::bigint[])
    )
    select coalesce(sum(count), 0) from old_segments
    where column_path = '[0]'
        and (row_group_id >= (select min(row_group_id) from moved)) is not true
"""

_FIRST_LIST_AFTER = """
    select min(list_id) from (
        select list_id from {old} where rowid >= {rows}
        union all select list_id from {new} where rowid >= {rows}
    )
"""


@contextmanager
def compared_where_moved(
    connection: Connection, parent: str | None, candidate: str, schema: str, frozen: Iterable[str]
) -> Iterator[None]:
    """Tells the test `published_rows_are_unchanged` where to begin, by two attached releases."""
    if parent:
        query = _LONG_TABLES.format(quoted(parent), quoted(candidate), quoted(schema), LEAST_ROWS)
        long = {table for (table,) in connection.execute(query).fetchall()}
        run.compare_from(
            connection,
            {
                table: first_moved_list(connection, parent, candidate, f'{schema}."{table}"')
                for table in frozen
                if table in long
            },
        )
    yield
    run.compare_from(connection, {})


def first_moved_list(connection: Connection, parent: str, candidate: str, table: str) -> str:
    """Every list before this one has the same rows in both."""
    old, new = f"{parent}.{table}", f"{candidate}.{table}"
    for name, relation in (("old_segments", old), ("new_segments", new)):
        query = _SEGMENTS.format(quoted(relation))
        connection.execute(f"create or replace temp table {name} as {query}")
    blocks = (block for (block,) in connection.execute(_BLOCKS).fetchall())
    rewritten = _rewritten(connection, parent, candidate, blocks)
    rows = database.scalar(connection, _ROWS_IN_PLACE, rewritten=rewritten)
    if not rows:
        return ""
    query = _FIRST_LIST_AFTER.format(old=old, new=new, rows=rows)
    first = database.scalar(connection, query) or _NO_LIST
    # A deleted row stays in its block, and is only marked elsewhere.
    counts = {
        database.scalar(connection, f"select count(*) from {each} where list_id < {quoted(first)}")
        for each in (old, new)
    }
    return first if len(counts) == 1 else ""


def _rewritten(
    connection: Connection, parent: str, candidate: str, blocks: Iterable[int]
) -> list[int]:
    paths = dict(
        connection.execute("select database_name, path from duckdb_databases()").fetchall()
    )
    query = f"select block_size from pragma_database_size() where database_name = {quoted(parent)}"
    size, found = database.scalar(connection, query), []
    with Path(paths[parent]).open("rb") as old, Path(paths[candidate]).open("rb") as new:
        for block in sorted(blocks):
            for file in (old, new):
                file.seek(_HEADER_BYTES + block * size)
            if old.read(size) != new.read(size):
                found.append(block)
    return found
