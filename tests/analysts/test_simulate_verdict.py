"""A simulation's statistics and wording, without a replay."""

import itertools
import math
import random
from collections import Counter
from datetime import date

import polars as pl
import pytest
from scipy import stats

from ratingcore.lists import MonthlyList, RatingList
from ratingcore.pages.simulation_noise import PairedTest, paired_test
from ratingcore.pages.simulation_report import Comparison, write_simulation_report
from ratingcore.pages.simulation_scopes import scope_of
from ratingcore.pages.simulation_settings import setting_changes, setting_warnings
from ratingcore.pages.simulation_verdict import described, predictions, who_moves
from ratingcore.rulebook import parse_fide_rulebook, parse_rulebook

TODAY = date(2024, 7, 13)
SWISS = {RatingList(2024, month): "" for month in (3, 5, 7)}
BOTH = 'series = ["fse", "fide"]'
FIDE = {MonthlyList(2024, month): BOTH for month in (2, 3)}
GAME = {"player": pl.String, "opponent": pl.String, "sides": pl.Int64, "difference": pl.Float64}
MOVER = ("member_code", "name", "published", "simulated", "difference")


def judged(games):
    return paired_test(pl.DataFrame(games, schema=GAME, orient="row"))


def games_of_a_club(chance, players=60, games=600):
    """The true difference is zero, but each player's luck runs through all their games."""
    luck = {str(n): chance.gauss(0, 1) for n in range(players)}
    pairs = [chance.sample(list(luck), 2) for _ in range(games)]
    return [(a, b, chance.choice((1, 2)), luck[a] + luck[b] + chance.gauss(0, 1)) for a, b in pairs]


def test_where_nobody_plays_twice_it_is_the_paired_t_test_over_games():
    differences = [math.sin(n) + 0.1 for n in range(15)]
    found = judged([(f"w{n}", f"b{n}", 2, 2 * each) for n, each in enumerate(differences)])
    interval = stats.ttest_1samp(differences, 0).confidence_interval()
    ends = (found.difference - found.margin, found.difference + found.margin)
    assert ends == pytest.approx(tuple(interval))


def test_every_two_games_with_a_player_in_common_count_as_correlated():
    games = games_of_a_club(random.Random(1), players=30, games=150)
    sides = sum(game[2] for game in games)
    mean = sum(game[3] for game in games) / sides
    variance = sum(
        (one[3] - mean * one[2]) * (other[3] - mean * other[2])
        for one, other in itertools.product(games, repeat=2)
        if set(one[:2]) & set(other[:2])
    )
    loads = Counter(player for game in games for player in game[:2]).values()
    n = sum(loads) ** 2 / sum(load**2 for load in loads) / 2
    margin = stats.t.ppf(0.975, n - 1) * math.sqrt(variance * n / (n - 1)) / sides
    assert judged(games).margin == pytest.approx(margin)


def test_luck_that_runs_through_a_players_games_is_seldom_taken_for_a_finding():
    clubs = [games_of_a_club(random.Random(seed)) for seed in range(200)]
    findings = sum(abs(found.difference) > found.margin for found in map(judged, clubs))
    naive = sum(stats.ttest_1samp([game[3] for game in club], 0).pvalue < 0.05 for club in clubs)
    # Of 200, 10 are due, with a standard deviation of 3.
    assert 2 <= findings <= 18
    assert naive > 80


def test_many_games_of_one_player_are_too_little_to_go_by():
    unchanged = [(f"w{n}", f"b{n}", 2, 0.0) for n in range(100)]
    assert judged([*unchanged, *(("A", str(n), 2, -0.1) for n in range(100))]).margin is None
    assert judged(unchanged) == PairedTest(100, 0, 0, None)
    assert judged([]) == PairedTest(0, 0, 0, None)


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (PairedTest(900, 800, -0.002, 0.001), "get better, by more than noise. Over 900"),
        (PairedTest(900, 800, 0.002, 0.001), "get worse, by more than noise"),
        (PairedTest(900, 800, -0.001, 0.002), "neither better nor worse"),
        (PairedTest(900, 800, -1.2e-6, 0.002), "falls by 0.0000012, and noise could"),
        (PairedTest(1, 1, -0.17, None), "too early to say"),
        (PairedTest(900, 0, 0, None), "exactly as good as before"),
        (PairedTest(0, 0, 0, None), "cannot be compared"),
    ],
)
def test_the_verdict_on_predictions(test, words):
    assert words in predictions(test)


def test_the_verdict_on_who_gains_and_loses():
    rows = [
        ("1", "Roth, Eva", 1500, 1509, 9),
        ("2", "", 1900, 1899, -1),
        ("3", "Suter, Urs", 1450, 1452, 2),
        ("4", "Frei, Ida", 1300, None, None),
    ]
    groups = [
        {"by": "kind", "group": "juniors", "players": 2, "mean_difference": 5.5},
        {"by": "kind", "group": "masters", "players": 8, "mean_difference": -0.1},
    ]
    moved = [dict(zip(MOVER, row, strict=True)) for row in rows]
    assert who_moves("2024-07", 10, moved, groups) == [
        "On list 2024-07, 2 players gain, 1 player loses and 7 players stay the same.",
        "The mean gain is 5.5 points, and the largest is 9 points, for Roth, Eva (member 1). "
        "As a group, juniors (+5.5 on average) gain most.",
        "The loss is 1 point, for member 2.",
        "1 player would be missing from the list.",
    ]
    assert who_moves("2024-07", 10, [], [])[0].startswith("Nobody gains or loses")


def test_every_setting_says_whom_it_applies_to():
    for rulebook in (parse_rulebook(), parse_fide_rulebook("fide")):
        rules = rulebook.on(TODAY)
        assert all(scope_of(name, rules) for name, _ in rules)


def test_a_setting_is_compared_with_what_each_list_was_published_under():
    present = "k_master = 12"
    history = SWISS | {RatingList(2024, 7): present}
    tried = "k_standard = 24\nmaster_peak_above = 2300\n[from.2024-03-01]\nk_master = 12"
    peak, k = setting_changes(tried, "fse", history, present, TODAY)
    assert (peak.present, peak.tried, len(peak.lists)) == ("2200", "2300", 3)
    assert described(k) == (
        "k_master: now 12, tried 12 from 2024-03-01\n"
        "  Applies to players whose peak is above 2300.\n"
        "  Changed on list 2024-05, published with 16."
    )


def test_a_fide_series_has_its_own_settings_and_those_of_the_office():
    bounds = [4, *parse_fide_rulebook("fide").on(TODAY).expected_score_bounds[1:]]
    tried = (
        "k_master = 8\nappeal_days = 9\n"
        f'[fide]\nk_standard = 30\nlast_list = "2030-01"\nexpected_score_bounds = {bounds}'
    )
    changes = setting_changes(tried, "fide", FIDE, BOTH, TODAY)
    assert [(each.name, each.present, each.tried) for each in changes] == [
        ("appeal_days", "30", "9"),
        ("k_standard", "20", "30"),
        ("last_list", "none", "2030-01"),
        ("expected_score_bounds", "3 in place 1", "4 in place 1"),
    ]
    (warning,) = setting_warnings(tried, "fide", FIDE)
    assert "sets k_master for the series fse, but this report is on fide" in warning


@pytest.mark.parametrize(
    ("series", "tried", "words"),
    [
        ("fse", "[from.2024-05-01]\nk_master = 8", None),
        ("fse", "[from.2024-05-02]\nk_master = 8", "list 2024-07, starts on 2024-05-01"),
        ("fse", "[from.2024-01-02]\nk_master = 8\n[from.2024-03-01]\nk_master = 9", "its place"),
        ("fse", "[from.2024-01-01]\nk_master = 8\n[fse]\nk_master = 9", "its place"),
        ("fse", "one_off_gain_share = 0.3", "gain of 2025-01-01 was never booked"),
        ("fse", "one_off_gain_share = 0.3\none_off_gain_on = 2024-06-30", None),
        ("fide", "[fide.from.2024-02-01]\nk_master = 8", None),
        ("fide", "[fide.from.2024-02-02]\nk_master = 8", "[from.2024-02-02] never applied"),
    ],
)
def test_a_dated_setting_that_never_applied_is_warned_of(series, tried, words):
    warnings = setting_warnings(tried, series, SWISS if series == "fse" else FIDE)
    assert [words in each for each in warnings] == ([True] if words else [])


@pytest.mark.parametrize(
    ("rows", "lines"), [([], []), ([("4", "", None, 1400, None)], ["4;;;1400;"])]
)
def test_the_table_is_written_for_nobody_and_for_a_player_on_one_list(tmp_path, rows, lines):
    moved = [dict(zip(MOVER, row, strict=True)) for row in rows]
    found = Comparison("2024-03", {"moved": 0}, [], [], [], [], [], moved=moved, verdict=["Said."])
    write_simulation_report(tmp_path / "a.html", found, "trial.toml", "")
    assert (tmp_path / "a-players.csv").read_text("utf-8-sig").splitlines()[1:] == lines


def test_a_comparison_with_only_its_released_fields_still_makes_a_report(tmp_path):
    found = Comparison("2024-03", {"moved": 0}, [], [], [], [], [])
    write_simulation_report(tmp_path / "report.html", found, "trial.toml", "")
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
