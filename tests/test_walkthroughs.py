"""The manual's walk-throughs show what the product prints."""

from pathlib import Path

import pytest

from ratingcore.home import Home
from ratingcore.warehouse import dbt
from tests.compiled_dbt import spare_parsing
from tests.walkthrough import DOCS, Reader

REAL_DBT = {name: getattr(dbt, name) for name in ("build_models", "build_tables", "run_gate_tests")}
# Long after the pages' lists were due, as it is for any reader.
TODAY = "2026-12-01"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.fixture
def reader(office, monkeypatch):
    office.today = TODAY
    monkeypatch.delenv("RATINGCORE_HOME", raising=False)
    return Reader(office.home.root.parent, monkeypatch)


def test_the_three_pages_are_followed_one_after_the_other(reader, monkeypatch):
    def start_dbt_for_own_models():
        if Path("models").exists():
            spare_parsing(Home.locate())
            for name, function in REAL_DBT.items():
                monkeypatch.setattr(dbt, name, function)

    reader.follow(page("first-list.md"))
    reader.follow(page("first-night.md"))
    reader.follow(page("first-model.md"), start_dbt_for_own_models)


@pytest.mark.parametrize(
    ("true", "stale"),
    [
        pytest.param("error, line 2", "error, line 3", id="output"),
        pytest.param("102,1-O", "102,1-0", id="file"),
        pytest.param("$ ratingcore check", "$ ratingcore inspect", id="command"),
    ],
)
def test_a_stale_page_is_noticed(reader, true, stale):
    text = page("first-list.md")
    assert true in text
    with pytest.raises(AssertionError, match=r"The page is stale at: ratingcore (check|inspect)"):
        reader.follow(text.replace(true, stale, 1))
