"""The product and the reference agree on federations in which every rule comes into play."""

import pytest

from tests.fide.published import differences, published_tables, run_through
from tests.machine import IS_THOROUGH
from tests.reference.fide.calculate import COLUMNS, calculate
from tests.reference.fide.federation import LAST_LIST, write_federation

pytestmark = pytest.mark.as_in_production

SEEDS = (1, 2) if IS_THOROUGH else (1,)


@pytest.fixture(scope="module", params=SEEDS)
def reference(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("federation")
    write_federation(home / "inbox", home / "rulebook.toml", request.param)
    return calculate(home / "inbox", LAST_LIST)


def values(reference, table, column):
    position = COLUMNS[table].index(column)
    return {row[position] for series in reference.values() for row in series.tables[table]}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_product_agrees_with_the_reference(office, seed):
    write_federation(office.home.inbox, office.home.rulebook, seed)
    expected = calculate(office.home.inbox, LAST_LIST)
    run_through(office, LAST_LIST)
    reports = [
        f"{name}\n{report}"
        for name, series in expected.items()
        if (report := differences(published_tables(office, name), series.tables))
    ]
    if reports:
        pytest.fail("\n\n".join(reports), pytrace=False)


def test_a_federation_reaches_every_verdict(reference):
    assert values(reference, "game_verdicts", "verdict") == {
        "tournament_not_accepted",
        "forfeit",
        "not_announced_for_player",
        "match_already_won",
        "too_fast_for_rating",
        "opponent_unrated",
        "gap_too_wide",
        "rated",
        "first_event_without_points",
        "qualifying",
    }


def test_a_federation_reaches_every_reason_for_rejection(reference):
    assert values(reference, "tournaments", "reason") == {
        None,
        "excluded",
        "other_rate_of_play",
        "first_control_too_short",
        "match_with_unrated",
        "not_fide_rules",
        "announced_late",
        "reported_too_late",
    }


def test_fides_lists_differ_from_ours_in_every_way(reference):
    assert values(reference, "official_differences", "kind") == {"official", "entry", "struck"}


def test_each_series_has_every_k_and_inactive_players(reference):
    for series in reference.values():
        assert values({series.name: series}, "rating_history", "k") == {10, 20, 40}
        assert series.tables["inactive_players"]


def test_the_standard_series_meets_every_special_case(reference):
    assert set(+reference["fide"].met) == {
        "placed by its end",
        "placed by an end in the last two days",
        "placed by its report",
        "placed by a decision",
        "placed by a league's month",
        "placed by a long event's month",
        "across a month's end",
        "start before the opening",
        "guest by FIDE's list",
        "guest by an earlier list",
        "listed since the start",
        "unrated since the start",
        "introduced",
        "cap",
        "cap from 2650",
        "no cap",
        "700 limit",
        "a total of minus a half",
        "first rating pooled",
        "first rating capped",
        "first rating too low",
        "first rating with no new game",
        "games too old for a first rating",
        "below the floor",
        "active again",
        "K 10: 2400",
        "K 20: shown before",
        "K 20: junior of 2300",
        "K 20: others",
        "K 40: junior",
        "K 40: new",
    }


@pytest.mark.parametrize("name", ["fide_rapid", "fide_blitz"])
def test_players_enter_the_faster_series_by_a_standard_rating(reference, name):
    assert reference[name].met["entry by a standard rating"]


def test_a_seed_always_gives_the_same_files(tmp_path):
    def files(name, seed):
        write_federation(tmp_path / name, tmp_path / "rulebook.toml", seed)
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    assert files("first", 5) == files("again", 5) != files("other", 6)
