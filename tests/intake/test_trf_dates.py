from datetime import date

import pytest

from ratingcore.intake.trf import read_trf
from tests.intake.report_files import only_problem, player_line, round_dates, trf


def read_dated(start, end, rounds=""):
    players = player_line(1, "A", "2 w 1", "2 b 1"), player_line(2, "B", "1 b 0", "1 w 0")
    return read_trf(trf(*players, header=(f"042 {start}", f"052 {end}", rounds)))


@pytest.mark.parametrize(
    "written",
    [
        "2025/03/29",
        "2025-3-29",
        "20250329",
        "29.03.2025",
        "29. 03. 2025",
        "29/03/2025",
        "03/29/2025",
        "Mar 29, 2025",
        "Samstag, 29. März 2025",
        "29 mars 2025",
        "29 marzo 2025",
        "29-Mar-25",
        "2025-03-29T14:00:00Z",
    ],
)
def test_a_date_is_read_however_it_is_written(written):
    read = read_dated(written, written)
    assert (read.header.start_date, read.problems) == (date(2025, 3, 29), ())


@pytest.mark.parametrize(
    ("start", "end"), [("25/03/01", "25/03/02"), ("01.03.25", "02.03.25")], ids=["ymd", "dmy"]
)
def test_two_digit_years_are_settled_by_the_tournaments_length(start, end):
    header = read_dated(start, end).header
    assert (header.start_date, header.end_date) == (date(2025, 3, 1), date(2025, 3, 2))


@pytest.mark.parametrize(
    "rounds",
    [
        round_dates("25/03/01", "25/03/02"),
        round_dates("01.03.25", "02.03.25"),
        round_dates("03/01/25", "03/02/25"),
        round_dates("25.01.03", "25.02.03"),
        round_dates("2025/03/01", "2025/03/02"),
        round_dates("01.03.2025", "02.03.2025"),
        "132 25/03/01 25/03/02",
    ],
    ids=lambda line: line[3:].strip(),
)
def test_the_header_settles_the_order_of_the_round_dates(rounds):
    read = read_dated("2025/03/01", "2025/03/02", rounds)
    assert read.problems == ()
    assert read.rows.select("played_on", "date_readings").rows() == [
        (date(2025, 3, 1), None),
        (date(2025, 3, 2), None),
    ]


def test_a_round_without_a_date_leaves_the_next_in_its_place():
    rows = read_dated("2025/03/01", "2025/03/02", round_dates("", "25/03/02")).rows
    assert rows["played_on"].to_list() == [None, date(2025, 3, 2)]


def test_a_round_date_with_the_wrong_year_is_kept_as_written_with_a_warning():
    read = read_dated("2024/12/01", "2025/01/26", round_dates("24/12/01", "24/01/26"))
    assert read.rows["played_on"].to_list() == [date(2024, 12, 1), date(2024, 1, 26)]
    assert "Round 2 is dated 2024-01-26" in only_problem(read).cause


def test_dates_that_nothing_settles_keep_every_reading():
    read = read_dated("", "", round_dates("02/03/2025", "03/03/2025"))
    assert read.rows["date_readings"].to_list() == [
        [date(2025, 3, 2), date(2025, 2, 3)],
        [date(2025, 3, 3), date(2025, 3, 3)],
    ]
    assert "2025-03-02 could also be 2025-02-03" in only_problem(read).cause


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ("2025/02/30", "2025/03/02", "cannot be read"),
        ("Ostern", "2025/03/02", "cannot be read"),
        ("2025/03/02", "2025/03/01", "before it starts"),
        ("01.03.25", "01.03.25", "2025-03-01 could also be 2001-03-25"),
    ],
)
def test_a_doubtful_date_only_warns(start, end, cause):
    read = read_dated(start, end)
    assert read.rows.height == 2
    assert cause in only_problem(read).cause


def test_a_placeholder_is_no_date_and_no_problem():
    read = read_dated("0000/00/00", "????.??.??")
    assert (read.header.start_date, read.header.end_date, read.problems) == (None, None, ())
