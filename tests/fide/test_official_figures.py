"""The product and the reference both give FIDE's own figures (official/SOURCES.csv)."""

from decimal import Decimal

import pytest

from tests.fide import official_cases as cases
from tests.fide.published import published_tables, run_through
from tests.reference.fide.calculate import COLUMNS, calculate


def publish_cases(office):
    office.home.rulebook.write_text(cases.RULEBOOK, encoding="utf-8")
    cases.write_cases(office.home.inbox)
    run_through(office, cases.LAST_LIST)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    inbox = tmp_path_factory.mktemp("inbox")
    cases.write_cases(inbox)
    return {name: series.tables for name, series in calculate(inbox, cases.LAST_LIST).items()}


@pytest.fixture
def product(prepared):
    office = prepared(publish_cases)
    return {series: published_tables(office, series) for series in cases.SERIES.values()}


@pytest.fixture(params=["reference", "product"])
def rows_of(request):
    """Gives a case's rows of one table in one list, as dicts."""
    tables = request.getfixturevalue(request.param)

    def find(table, case):
        series, list_id = cases.SERIES[case.get("series", "standard")], case.get("list", "2025-02")
        rows = tables[series][table]
        rows = [dict(zip(COLUMNS[table], row, strict=True)) for row in rows if row[0] == list_id]
        return [row for row in rows if row["member_code"] == case["case"]]

    return find


def test_each_game_has_fides_k_and_change(rows_of):
    found, official = {}, {}
    for period in cases.PERIODS:
        for row in rows_of("game_changes", period):
            found[row["tournament_id"], row["round"]] = row["k"], row["points"]
        for tournament_id, games in cases.events_of(period["case"]).items():
            for number, game in enumerate(games, start=1):
                official[tournament_id, number] = int(game["k"]), Decimal(game["change"])
    assert len(official) == 394
    assert found == official


def test_each_period_has_fides_games_and_total(rows_of):
    found, official = {}, {}
    for period in cases.PERIODS:
        (listed,) = rows_of("rating_history", period)
        total = sum(row["points"] for row in rows_of("game_changes", period))
        found[period["case"]] = listed["games"], total
        official[period["case"]] = int(period["games"]), Decimal(period["total_change"])
    assert len(official) == 27
    assert found == official


def test_new_ratings_are_fides_but_for_two_that_it_has_one_point_higher(rows_of):
    excess = {}
    for period in cases.PERIODS:
        if period["rating_after"]:
            (listed,) = rows_of("rating_history", period)
            excess[period["case"]] = int(period["rating_after"]) - listed["rating"]
    assert len(excess) == 15
    assert {case: points for case, points in excess.items() if points} == {"2": 1, "14": 1}


def test_one_game_leads_from_fides_list_of_january_2025_to_that_of_february(rows_of):
    found, official = {}, {}
    for case in cases.LIST_TO_LIST:
        rows = rows_of("rating_history", case)
        found[case["case"]] = [(r["previous_rating"], r["games"], r["rating"]) for r in rows]
        official[case["case"]] = [(int(case["rating_before"]), 1, int(case["rating_after"]))]
    assert len(official) == 398
    assert found == official


def test_a_first_rating_is_fides(rows_of):
    (case,) = cases.FIRST_RATINGS
    (listed,) = rows_of("rating_history", case)
    assert listed["previous_rating"] is None
    assert (listed["rating"], listed["k"]) == (int(case["first_rating"]), int(case["k"]))
