"""Files from real programs and people, against counts that were made without this code."""

import csv
from datetime import date

import polars as pl
import pytest

from ratingcore.intake.check_report import check_report
from ratingcore.intake.read import read_file
from ratingcore.intake.time_control import minutes_to_move_60
from tests.shared_files import SHARED, needs_shared

SAMPLES = SHARED / "samples"
pytestmark = needs_shared


def table(name):
    if not SHARED.is_dir():
        return []
    with (SAMPLES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("expected", table("expected.csv"), ids=lambda row: row["file"])
def test_check_finds_what_is_expected(expected):
    report = check_report(expected["file"], read_file(SAMPLES / expected["file"]))
    stated = {key: value for key, value in expected.items() if value and key != "must_warn"}
    assert {key: str(getattr(report, key)) for key in stated} == stated
    assert report.problems or not expected["must_warn"]


@pytest.mark.parametrize("row", table("time_controls.csv"), ids=lambda row: row["text"])
def test_a_sure_time_control_is_found_and_none_is_misread(row):
    minutes = minutes_to_move_60(row["text"])
    assert str(minutes) == row["minutes_to_move_60"] or (
        minutes is None and row["reading"] != "sure"
    )


def test_the_league_season_is_read_with_its_dates_as_written():
    read = read_file(SAMPLES / "league/inbox/interclubs-2024.trf")
    report = check_report("league", read)
    assert (report.players, report.games, report.minutes_to_move_60) == (3037, 8933, 300)
    assert read.rows["date_readings"].null_count() == read.rows.height
    assert read.rows.filter(pl.col("round") == 11)["played_on"][0] == date(2024, 4, 27)


@pytest.mark.parametrize("name", ["fide_players_list_small.xml", "fide_players_xdurana.txt"])
def test_a_standard_list_is_read_under_its_own_name(name):
    assert check_report(name, read_file(SAMPLES / "fide-lists" / name)).rows
