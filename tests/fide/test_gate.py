"""Each of FIDE's checks blocks, and a further series is checked as the first is."""

import pytest

from tests.fide.offices import MARCH, standard_only, three_series
from tests.gate.test_integrity import FIDE_DAMAGE, assert_blocked, run_damaged


def blocked(office, monkeypatch, statement, check):
    before = office.published_bytes()
    office.play("A B 1-0", tournament_id="T2", **MARCH)
    office.today = "2024-04-01"
    assert_blocked(office, run_damaged(office, monkeypatch, statement), check, before)


@pytest.mark.parametrize("check", FIDE_DAMAGE)
def test_each_of_fides_checks_blocks(prepared, monkeypatch, check):
    blocked(prepared(standard_only), monkeypatch, FIDE_DAMAGE[check], check)


def test_a_changed_row_of_a_further_series_blocks_the_whole_release(prepared, monkeypatch):
    damage = "update fide_rapid.rating_history set club = 'x'"
    blocked(prepared(three_series), monkeypatch, damage, "fide_rapid.published_rows_are_unchanged")


def test_a_finding_in_a_further_series_needs_a_reason(prepared):
    office = prepared(three_series)
    office.today = "2024-04-01"
    assert office.command("run").err.count("Blocked by fide.period_has_counted_games. Nothing") == 1
