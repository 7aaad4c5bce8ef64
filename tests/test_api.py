"""`import ratingcore`, as docs/python.md describes it."""

import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ratingcore
from tests.reference.arithmetic import game_hundredths
from tests.reference.history import SCORES

MANUAL = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
PLAYERS = pl.DataFrame({"player": ["A", "B"], "rating": [1800, 1800]})


def test_importing_loads_no_heavy_library():
    heavy = "{'polars', 'duckdb', 'numpy', 'pydantic', 'dbt', 'airflow'}"
    script = f"import sys, ratingcore; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_manual_names_all_that_is_offered():
    methods = [name for name in vars(ratingcore.Office) if not name.startswith("_")]
    assert [name for name in (*ratingcore.__all__, *methods) if name not in MANUAL] == []


def test_the_manuals_examples_run(office, monkeypatch, capsys):
    office.open_with(**{"0723": 1800, "B": 1800})
    office.play("0723 B 1-0")
    monkeypatch.chdir(office.home.root.parent)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example.replace("ratingcore-home", office.home.root.name), names)
    assert names["history"].filter(list_id="2024-03")["rating"].to_list() == [1812]
    assert re.search(r"New rating +1812", capsys.readouterr().out)
    # 1800 against 1600 has P = 0.76025, and K is 24 for the one and 36 for the other.
    assert names["rated"].ratings["rating"].to_list() == [1794, 1609]


def test_an_office_checks_runs_and_refuses(office):
    office.open_with(A=1800, B=1800)
    office.announce()
    results = office.report("A B 1-0")
    api = ratingcore.open_home(office.home.root)
    assert "No run has read a register" in api.check(results).no_outlook_because
    assert api.run(through="2024-03").new_lists == ["2024-01", "2024-03"]
    assert api.run() is None
    assert api.check(results).outlook.verdicts[0].status == "accepted"
    assert ratingcore.check_file(str(results)).report.games == 1
    assert (api.status().latest_list, api.table("players").height) == ("2024-03", 2)
    assert api.explain("LastB").period.rating == 1788
    for refused in (
        lambda: api.table("players; drop table lists"),
        lambda: api.explain("LastB", language="es"),
        lambda: api.load("no such folder"),
        lambda: api.run(through="2024-05"),
    ):
        with pytest.raises(ratingcore.RefusalError):
            refused()


@settings(max_examples=30)
@given(
    st.lists(st.integers(1000, 2600), min_size=3, max_size=3),
    st.lists(st.tuples(st.permutations(range(3)), st.sampled_from(list(SCORES))), max_size=8),
)
def test_games_are_rated_as_by_the_reference(ratings, games):
    k = [16 if rating > 2200 else 24 if rating > 1850 else 36 for rating in ratings]
    hundredths = [0, 0, 0]
    for (white, black, _), result in games:
        for one, other, score in (
            (white, black, SCORES[result]),
            (black, white, 1 - SCORES[result]),
        ):
            hundredths[one] += game_hundredths(k[one], ratings[one], ratings[other], score)
    rows = [(white, black, result) for (white, black, _), result in games]
    rated = ratingcore.rate_games(
        pl.DataFrame(rows, {"white": int, "black": int, "result": str}, orient="row"),
        pl.DataFrame({"player": range(3), "rating": ratings, "birth_date": date(2012, 1, 1)}),
        "2024-03",
    )
    expected = [
        rating + (each + 50) // 100 for rating, each in zip(ratings, hundredths, strict=True)
    ]
    assert rated.ratings["rating"].to_list() == expected


@pytest.mark.parametrize(
    ("game", "players", "cause"),
    [
        ("A B +/-", PLAYERS, "no played result"),
        ("A C 1-0", PLAYERS, "a player with no rating"),
        ("A A 1-0", PLAYERS, "both sides"),
        ("A B 1-0", pl.concat([PLAYERS, PLAYERS]), "more than once"),
        ("A B 1-0", PLAYERS.drop("rating"), "no column rating"),
    ],
)
def test_games_that_cannot_be_rated_are_refused(game, players, cause):
    games = pl.DataFrame([game.split()], ["white", "black", "result"], orient="row")
    with pytest.raises(ratingcore.RefusalError, match=cause):
        ratingcore.rate_games(games, players)
