"""The readers and the dbt models take the same codes for one."""

import duckdb
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from ratingcore.intake.tables.keys import as_key
from ratingcore.warehouse.macros import key_of
from tests.intake.table_files import accepted


@given(st.lists(st.text("001aAäÄß-", min_size=1, max_size=3), min_size=2, max_size=30))
def test_both_group_codes_alike(codes):
    read = pl.DataFrame({"code": codes}).select(as_key("code")).to_series().to_list()
    stored = [
        key for (key,) in duckdb.sql(f"select {key_of('unnest($1)')}", params=[codes]).fetchall()
    ]
    assert [read.index(key) for key in read] == [stored.index(key) for key in stored]


def test_only_a_number_loses_its_leading_zeros():
    register = "member_code,last_name,first_name\n0A1,Keller,Anna\nA1,Rossi,Gina\n"
    assert accepted(register, "member_code") == ["0A1", "A1"]
