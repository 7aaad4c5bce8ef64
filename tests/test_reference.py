"""The reference calculation is right on the worked example, and its federations are nasty."""

import csv

import pytest

from tests.reference.calculate import COLUMNS, expected_tables
from tests.reference.federation import write_federation
from tests.shared_files import SHARED, needs_shared


@pytest.fixture(scope="module")
def example_tables():
    return expected_tables(SHARED / "example" / "inbox", "2021-09")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """The tables of four federations, the last of which has no opening list."""
    federations = []
    for seed in range(4):
        inbox = tmp_path_factory.mktemp("inbox")
        federations.append(expected_tables(inbox, write_federation(inbox, seed)))
    return federations


def values(federations, table, column):
    position = COLUMNS[table].index(column)
    return {row[position] for tables in federations for row in tables[table]}


@needs_shared
@pytest.mark.parametrize("table", COLUMNS)
def test_the_reference_reproduces_the_worked_example(example_tables, table):
    with (SHARED / "example" / "expected" / f"{table}.csv").open(encoding="utf-8") as file:
        header, *rows = map(tuple, csv.reader(file))
    assert header == COLUMNS[table]
    assert example_tables[table] == sorted(rows)


def test_a_few_federations_reach_every_verdict(generated):
    assert values(generated, "game_verdicts", "verdict") == {
        "tournament_not_accepted",
        "forfeit",
        "not_announced_for_player",
        "rated",
        "qualifying",
        "opponent_unrated",
    }


def test_a_few_federations_reach_every_reason_for_rejection(generated):
    assert values(generated, "tournaments", "reason") == {
        "",
        "excluded",
        "announced_late",
        "not_fide_rules",
        "time_control_too_short",
        "software_not_recognised",
        "too_few_rated",
    }


def test_a_few_federations_reach_every_k_and_both_minimums(generated):
    assert values(generated, "rating_history", "k") == {"", "16", "24", "36"}
    assert "0.60" in values(generated, "game_changes", "points")
    history = [row for tables in generated for row in tables["rating_history"]]
    assert min(int(rating) for _, _, rating, k, _ in history if k == "") == 1200


def test_players_are_struck_and_come_back(generated):
    all_lists = sorted(values(generated[:1], "rating_history", "list_id"))
    positions = {}
    for list_id, member_code, *_ in generated[0]["rating_history"]:
        positions.setdefault(member_code, []).append(all_lists.index(list_id))
    assert any(on[-1] < len(all_lists) - 1 for on in positions.values())
    assert any(on[-1] - on[0] >= len(on) for on in positions.values())


def test_a_seed_always_gives_the_same_files(tmp_path):
    def files(name, seed):
        write_federation(tmp_path / name, seed)
        return {path.name: path.read_bytes() for path in (tmp_path / name).rglob("*.csv")}

    assert files("first", 5) == files("again", 5) != files("other", 6)
