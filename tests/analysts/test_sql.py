import re
from datetime import datetime
from pathlib import Path

import openpyxl
import polars as pl
import pytest

from tests.club import prepare_club

COOKBOOK = (Path(__file__).parents[2] / "docs" / "analysts.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"### (.+?)\n.*?```sql\n(.*?)```", COOKBOOK, re.DOTALL)


@pytest.fixture
def club(prepared):
    return prepared(prepare_club)


def test_every_table_view_and_column_has_a_comment(club):
    assert club.rows("select count(*) from duckdb_tables()") == [(17,)]
    for catalog in ("duckdb_tables()", "duckdb_views()", "duckdb_columns()"):
        assert club.rows(f"from {catalog} where not internal and coalesce(comment, '') = ''") == []


def test_the_file_has_the_storage_format_of_duckdb_1(club):
    header = (club.home.published / "ratings.duckdb").read_bytes()[8:20]
    assert header == b"DUCK" + (64).to_bytes(8, "little")


def test_the_rating_on_a_day_and_head_to_head(club):
    days = (
        "select rating_on('2', '2024-03-08'), rating_on(2, '2024-03-09'), rating_on('4', today())"
    )
    assert club.rows(days) == [(1800, 1788, None)]
    assert sorted(club.rows("select tournament_id, score from head_to_head('2', '1')")) == [
        ("T1", 0),
        ("blitz", 1),
    ]


def test_the_views(club):
    tops = """
        select category, list(member_code order by member_code) from top_lists
        where list_id = '2024-03' and place = 1 and club in ('Bern', 'Lugano') group by all
    """
    assert dict(club.rows(tops)) == {
        "overall": ["../10"],
        "women": ["1"],
        "juniors": ["3"],
        "seniors": ["2"],
        "club": ["../10", "1"],
    }
    gains = (
        "select place, member_code, gain from biggest_gains where list_id = '2024-03' order by 1"
    )
    # Member 8 gained 12, and has left.
    assert club.rows(gains) == [(1, "1", 18)]
    lugano = (
        "select players, mean_rating from club_averages "
        "where list_id = '2024-01' and club = 'Lugano'"
    )
    assert club.rows(lugano) == [(2, 1950)]
    # The changes are +18, −12, −3, +12 and −12, over nine players.
    activity = (
        "select players, active_players, games, drift from list_activity where list_id = '2024-03'"
    )
    assert club.rows(activity) == [(9, 5, 5, 0.33)]


def test_the_cookbook_has_a_dozen_questions():
    assert len(RECIPES) >= 12


@pytest.mark.parametrize(
    "query", [query for _, query in RECIPES], ids=[title for title, _ in RECIPES]
)
def test_a_cookbook_query_gives_rows(club, query):
    # The manual's examples name two members of the demo, and a day of its time.
    query = query.replace("10236", "1").replace("23296", "2")
    assert club.command("sql", query, "--format", "json").json()


def test_the_three_formats(club):
    query = (
        "select last_name, 1.50 as points, null as nothing, date '2024-01-02' as day "
        "from players where member_code = '7'"
    )
    assert club.command("sql", query, "--format", "json").json() == [
        {"last_name": "O'Brien; --", "points": 1.5, "nothing": None, "day": "2024-01-02"}
    ]
    assert (
        club.command("sql", query, "--format", "csv").out
        == "last_name,points,nothing,day\nO'Brien; --,1.50,,2024-01-02\n"
    )
    assert "O'Brien; --    1.50" in club.command("sql", query).out


@pytest.mark.parametrize("query", ["delete from players", "selec 1", "copy players to 'x.csv'"])
def test_a_query_that_writes_or_is_wrong_is_refused(club, query):
    before = club.published_bytes()
    done = club.command("sql", query)
    assert (done.code, done.err[:16], club.published_bytes()) == (1, "The query failed", before)


KINDS = """
    select
        '=1+1' as "=sum", '007' as code, '=2'::enum('=2') as choice, -3 as loss, 0.125 as share,
        date '2024-01-02' as day, timestamp '2024-01-02 03:04:05' as moment, ['a', 'b'] as tests,
        18446744073709551615::ubigint as hash, true as is_so, null as nothing
"""


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(club, tmp_path):
    assert club.command("sql", KINDS, "--out", tmp_path / "a.xlsx").code == 0
    headings, cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert {cell.data_type for cell in headings} == {"s"}
    assert "".join(cell.data_type for cell in cells) == "sssnnddssbn"
    assert [cell.value for cell in cells] == [
        *("=1+1", "007", "=2", -3, 0.125),
        *map(datetime.fromisoformat, ("2024-01-02", "2024-01-02 03:04:05")),
        *("[a, b]", "18446744073709551615", True, None),
    ]
    assert cells[4].number_format == "#,##0.000"


@pytest.mark.parametrize(
    ("row_format", "start"),
    [("csv", "'=sum,code,choice,"), ("excel-csv", "\ufeff'=sum;code;choice;")],
)
def test_a_csv_file_has_no_formula(club, tmp_path, row_format, start):
    club.command("sql", KINDS, "--out", tmp_path / "a", "--format", row_format)
    headings, cells = (tmp_path / "a").read_text(encoding="utf-8").splitlines()
    assert headings.startswith(start)
    assert cells.replace(";", ",").startswith("'=1+1,007,'=2,-3,0.125,2024-01-02,2024-01-02 03:04")


def test_parquet_has_the_values_as_they_are(club, tmp_path):
    club.command("sql", KINDS, "--out", tmp_path / "a.parquet")
    row = pl.read_parquet(tmp_path / "a.parquet").row(0, named=True)
    assert (row["=sum"], row["tests"], row["hash"]) == ("=1+1", ["a", "b"], 2**64 - 1)


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.parquet", "a.json", "a.txt"])
@pytest.mark.parametrize(
    "query",
    [
        "from tournaments",
        "from players limit 0",
        "show tables",
        "select 1 as a, 2 as a, 3 as A",
        "select 'nan'::double, interval 1 day, uuid(), {'a': 1}, time '10:00', 'a'::blob, "
        "sum(1), timestamptz '2024-01-02 03:04:05+00', map {1: 2}, union_value(a := 1), "
        "[interval 1 day], 1::variant",
    ],
)
def test_any_result_is_written(club, tmp_path, query, name):
    assert club.command("sql", query, "--out", tmp_path / name).code == 0


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("from lists", "a.pdf"),
        ("selec 1", "a.xlsx"),
        ("select repeat('a', 40000)", "a.xlsx"),
        ("from lists", "home/published/a.csv"),
    ],
)
def test_a_file_that_cannot_be_right_is_not_written(club, tmp_path, query, name):
    assert club.command("sql", query, "--out", tmp_path / name).code
    assert not (tmp_path / name).exists()


def test_a_workbook_is_not_printed(club):
    assert club.command("sql", "from lists", "--format", "xlsx").code == 2
