import re
from pathlib import Path

import pytest

from tests.club import prepare_club

COOKBOOK = (Path(__file__).parents[2] / "docs" / "analysts.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"### (.+?)\n.*?```sql\n(.*?)```", COOKBOOK, re.DOTALL)


@pytest.fixture
def club(prepared):
    return prepared(prepare_club)


def test_every_table_view_and_column_has_a_comment(club):
    assert club.rows("select count(*) from duckdb_tables()") == [(13,)]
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
    assert club.rows(gains) == [(1, "1", 18), (2, "8", 12)]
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
