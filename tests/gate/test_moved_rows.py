"""The gate skips a published list only if its rows lie in the candidate byte for byte."""

import shutil

import duckdb
import pytest

from ratingcore.publish import attaching
from ratingcore.quality.moved_rows import first_moved_list
from ratingcore.warehouse import database

# Each list fills one of DuckDB's row groups.
ROWS = 122_880
LIST = f"""
    select '{{}}' as list_id, (hash(range) >> 8)::bigint as points, 24 as k from range({ROWS})
"""
APPEND = f"insert into ledger {LIST.format('d')}"


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    path = tmp_path_factory.mktemp("parent") / "parent.duckdb"
    with database.connect(":memory:") as connection:
        attaching.attach(connection, path, "parent")
        rows = " union all ".join(map(LIST.format, "abc"))
        connection.execute(f"create table parent.ledger as {rows} order by list_id")
    return path


def first_compared(parent, candidate):
    with database.connect(":memory:") as connection:
        attaching.attach(connection, parent, "parent", read_only=True)
        attaching.attach(connection, candidate, "candidate", read_only=True)
        return first_moved_list(connection, "parent", "candidate", "main.ledger")


def changed(parent, tmp_path, *statements):
    candidate = shutil.copy(parent, tmp_path / "candidate.duckdb")
    for statement in statements:
        with database.connect(candidate) as connection:
            connection.execute(statement)
    return candidate


@pytest.mark.parametrize(("statement", "first"), [("select 1", "none"), (APPEND, "d")])
def test_rows_that_stay_in_place_are_not_compared(parent, tmp_path, statement, first):
    assert first_compared(parent, changed(parent, tmp_path, statement)) == first


@pytest.mark.parametrize(
    "damage",
    [
        f"update ledger set points = 1 where rowid = {ROWS + 5}",
        "update ledger set k = 16 where list_id = 'b'",
        f"update ledger set points = null where rowid = {ROWS + 5}",
        f"update ledger set list_id = 'd' where rowid = {ROWS + 5}",
        f"delete from ledger where rowid = {ROWS + 5}",
        "delete from ledger where list_id = 'b'",
        "insert into ledger values ('b', 1, 24)",
        "alter table ledger add column more integer",
        "create or replace table ledger as select * replace (points + 1 as points) from ledger",
    ],
)
def test_a_changed_list_is_compared(parent, tmp_path, damage):
    assert first_compared(parent, changed(parent, tmp_path, damage, "select 1")) <= "b"


def test_so_is_one_with_a_changed_byte(parent, tmp_path):
    candidate = changed(parent, tmp_path, APPEND)
    with duckdb.connect(candidate, read_only=True) as connection:
        query = """
            select block_id from pragma_storage_info('ledger')
            where row_group_id = 1 and column_path = '[1]' and segment_id = 1
        """
        ((block,),) = connection.sql(query).fetchall()
    content = bytearray(candidate.read_bytes())
    content[3 * 4096 + block * 262_144 + 1000] ^= 1
    candidate.write_bytes(content)
    assert first_compared(parent, candidate) == "b"
