"""The benchmarks measure the real work."""

import math
from datetime import date, timedelta

import pytest

from benchmarks import core, federation, trf_files
from ratingcore.intake.read import read_file

pytestmark = pytest.mark.as_in_production


def test_the_timed_core_equals_a_plain_calculation():
    past = core.history(players=40, games=600, periods=20)
    ratings, peaks, games = (
        each.tolist() for each in (past.ratings, past.careers.peak, past.careers.games)
    )

    def k(player, start):
        def is_within(days, years):
            return date(1970, 1, 1) + timedelta(int(days[player])) > start.replace(
                start.year - years
            )

        is_new = games[player] < 20 or is_within(past.careers.listed_since, 2)
        develops = is_within(past.careers.birth_date, 20) or (
            past.careers.may_be_newcomer[player] and is_new
        )
        return 16 if peaks[player] > 2200 else 36 if develops and peaks[player] <= 1850 else 24

    for number, (players, half_points) in enumerate(
        zip(past.players, past.half_points, strict=True)
    ):
        ks = [
            k(player, federation.OPENING.shifted(number + 1).period_start) for player in range(40)
        ]
        sums = [0] * 40
        for player, opponent, scored in zip(
            players.flat, players[::-1].flat, half_points.flat, strict=True
        ):
            expected = (1 + math.erf((ratings[player] - ratings[opponent]) / 400)) / 2
            change = math.floor(100 * ks[player] * (scored / 2 - expected) + 0.5)
            sums[player] += max(change, 60) if scored == 2 else change
            games[player] += 1
        ratings = [
            math.floor(old + points / 100 + 0.5) for old, points in zip(ratings, sums, strict=True)
        ]
        peaks = list(map(max, peaks, ratings))
    assert core.rate(past)[0].tolist() == ratings


def test_the_federation_has_newcomers_guests_and_rejected_events(office):
    size = federation.Size(members=1000, games=12_000, lists=3)
    federation.write_register(office.home.inbox, size)
    federation.write_periods(office.home.inbox, size, range(1, 4))
    office.publish(size.last_list.id)
    assert office.rows("select count(*) from games") == [(12_000,)]
    found = "select distinct unnest([verdict, opponent_rating_source]) from game_verdicts"
    assert {"qualifying", "tournament_not_accepted", "forfeit", "stated_fide", "estimate"} <= {
        each for (each,) in office.rows(found)
    }


def test_the_busy_office_has_leagues_corrections_and_another_register(office):
    size = federation.Size(members=1000, games=10_000, lists=5, league_share=0.2)
    federation.write_register(office.home.inbox, size)
    federation.write_periods(office.home.inbox, size, range(1, 6))
    office.publish(size.last_list.id)
    federation.write_periods(office.home.inbox, size, range(6, 7))
    federation.write_changes(office.home.inbox, size)
    office.publish(size.last_list.shifted(1).id)
    spread = "from games group by tournament_id having count(distinct list_id) > 2"
    assert office.rows(f"select count(*) > 1 from (select 1 {spread})") == [(True,)]
    assert office.rows("select count(corrected_in_list_id) from games") == [(3,)]
    assert office.rows("select count(*) from tournaments where status = 'held'") == [(0,)]
    assert office.rows("select count(*) from players") == [(1002,)]


def test_the_trf_files_are_read_whole_and_with_no_warning(tmp_path):
    trf_files.write_trf_inbox(tmp_path, 12)
    read = [read_file(path) for path in tmp_path.glob("*.trf")]
    assert [(each.rows.height, each.problems) for each in read] == [(200, ())] * 12
