"""What a home's series change in the reading of tables, and the facts that FIDE asks for."""

from datetime import date

import pytest

from ratingcore.intake.isolation import read_isolated, read_or_refuse
from tests.intake.report_files import pgn_game, player_line, trf
from tests.intake.table_files import ALL_SERIES, SWISS, accepted, assert_problems, read, workbook

OPENING = "list_id,member_code,rating,series,k\n"
APPEALS = "appeal_id,member_code,filed_on,list_id,series\nA1,7,2025-03-20,"
DECISIONS = "decision_id,decided_on,tournament_id,action,value,series\nD1,2025-02-20,t,"
RATINGS = "fide_id,valid_from,rating,source\n11,2025-03-01,1900,"
TOURNAMENT = (
    "tournament_id,name,start_date,end_date,announced_on,time_control,{}\n"
    "t,Open,2025-02-07,2025-02-09,2025-01-05,90+30,{}\n"
)


def test_a_member_opens_once_in_each_series():
    content = OPENING + "2025-01,7,1850,,\n2025-02,7,1900,fide,20\n2025-04,7,1700,fide_rapid,K40\n"
    assert read(content, series=ALL_SERIES).problems == ()
    assert accepted(content, "series", "list_id", "rating", "k", series=ALL_SERIES) == [
        (None, "2025-01", 1850, None),
        ("fide", "2025-02", 1900, 20),
        ("fide_rapid", "2025-04", 1700, 40),
    ]


def test_a_row_with_no_series_has_the_key_of_the_first():
    content = OPENING + "2025-02,7,1850,,\n2025-02,7,1900,fide,\n"
    assert accepted(content, "rating", series=("fide", "fse")) == [1900]


def test_a_series_opens_from_one_list():
    content = OPENING + "2025-01,7,1850,,\n2025-02,7,1900,fide,\n2025-03,8,1900,fide,\n"
    assert_problems(read(content, series=ALL_SERIES), ("error", 4, "first row of its series"))


@pytest.mark.parametrize(
    ("written", "series"),
    [
        ("SSB", "fse"),
        ("FIDE", "fide"),
        ("Standard", "fide"),
        ("FIDE rapid", "fide_rapid"),
        ("Schnellschach", "fide_rapid"),
        ("Blitz (FIDE)", "fide_blitz"),
    ],
)
def test_spellings_of_a_series(written, series):
    assert accepted(f"{APPEALS}2025-03,{written}", "series", series=ALL_SERIES) == [series]


@pytest.mark.parametrize(
    ("table", "column"),
    [
        (OPENING + "{},7,1850,{},", "list_id"),
        (APPEALS + "{},{}", "list_id"),
        (DECISIONS + "move,{},{}", "value"),
    ],
    ids=["opening", "appeals", "decisions"],
)
@pytest.mark.parametrize(
    ("written", "series", "home", "list_id"),
    [
        ("2025-02", "fide", ALL_SERIES, "2025-02"),
        ("2025-02", "", ("fide", "fse"), "2025-02"),
        ("2025-02", "", ALL_SERIES, None),
        ("2025-02", "fse", ("fide", "fse"), None),
        ("1/2025", "fse", ("fide", "fse"), "2025-03"),
        ("1/2025", "fide", ALL_SERIES, None),
        ("03/2025", "fide", ALL_SERIES, "2025-03"),
        ("Feb-25", "fide_blitz", ALL_SERIES, "2025-02"),
        ("2025-13", "fide", ALL_SERIES, None),
    ],
)
def test_a_list_goes_by_the_calendar_of_its_row(table, column, written, series, home, list_id):
    submission = read(table.format(written, series), series=home)
    if list_id:
        assert (submission.rows[column].to_list(), submission.problems) == ([list_id], ())
    else:
        assert_problems(submission, ("error", 2, written))


def test_a_monthly_list_that_a_spreadsheet_made_a_date():
    rows = [["list_id", "member_code", "rating", "Serie"], [date(2025, 2, 1), 7, 1850, "FIDE"]]
    assert accepted(workbook(opening=rows), "list_id", series=ALL_SERIES) == ["2025-02"]


@pytest.mark.parametrize(
    "content",
    [
        OPENING + "2025-02,7,1850,fide_rapid,",
        APPEALS + "2025-02,fide_rapid",
        DECISIONS + "exclude,,fide_rapid",
        RATINGS + "FIDE rapid",
    ],
    ids=range(4),
)
def test_a_series_that_the_home_lacks_only_warns(content):
    submission = read(content, series=("fse", "fide"))
    assert_problems(submission, ("warning", 2, "no series fide_rapid"))
    assert submission.rows.height == 1
    assert read(content, series=ALL_SERIES).problems == ()


@pytest.mark.parametrize(("cells", "words"), [("B,", "not a series"), (",200", "K factor")])
def test_a_faulty_series_or_k_refuses_only_where_it_matters(cells, words):
    content = f"{OPENING}2025-01,7,1850,{cells}"
    assert_problems(read(content, series=ALL_SERIES), ("error", 2, words))
    assert_problems(read(content, series=SWISS), ("warning", 2, words))
    assert accepted(content, "rating", "series", "k") == [(1850, None, None)]


def test_a_faulty_series_casts_no_doubt_on_its_monthly_list():
    content = OPENING + "2025-02,7,1850,fdie,\n2025-01,8,1850,,"
    assert_problems(read(content, series=ALL_SERIES), ("error", 2, "not a series"))


@pytest.mark.parametrize(
    ("written", "source"),
    [("fide", "FIDE"), ("FIDE rapid", "FIDE_RAPID"), ("fide_blitz", "FIDE_BLITZ"), ("ger", "GER")],
)
def test_sources_of_ratings(written, source):
    assert accepted(RATINGS + written, "source", series=ALL_SERIES) == [source]


@pytest.mark.parametrize("headings", ["rounds,arbiter,city", "Runden,Schiedsrichter,Ort"])
def test_an_announcement_names_rounds_arbiter_and_city(headings):
    content = TOURNAMENT.format(headings, "7 Runden,Rita Richter,Bern")
    assert accepted(content, "rounds", "arbiter", "city") == [(7, "Rita Richter", "Bern")]
    assert accepted(content, "rounds", "arbiter", "city", format_version=1) == [(None,) * 3]


def test_a_faulty_number_of_rounds_only_warns():
    submission = read(TOURNAMENT.format("rounds", "5-7"), series=ALL_SERIES)
    assert_problems(submission, ("warning", 2, "number of rounds"))


def test_format_1_knows_no_series():
    old = {"format_version": 1, "series": ("fide",)}
    content = OPENING + "2025-01,7,1850,fide,20"
    assert_problems(read(content, **old), ("warning", 1, "series"), ("warning", 1, "'k'"))
    assert accepted(content, "series", "k", **old) == [(None, None)]
    assert read(OPENING + "2025-02,7,1850,fide,20", **old).is_refused
    assert read(RATINGS + "FIDE rapid", **old).is_refused


def test_the_isolated_reader_is_told_the_series(tmp_path):
    path = tmp_path / "opening.csv"
    path.write_text(OPENING + "2025-02,7,1850,,")
    assert read_or_refuse(path, ("fide",)).rows["list_id"].to_list() == ["2025-02"]
    assert read_isolated(path).is_refused


def facts(content, format_version=2):
    header = read(content, format_version=format_version).header
    return header.city, header.federation, header.arbiter


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (("022 Olten", "032 sui", "102 Richter, Rita"), ("Olten", "SUI", "Richter, Rita")),
        (("022 https://lichess.org/swiss/a", "032 Lichess", "102"), (None, None, None)),
    ],
)
def test_a_trf_names_city_federation_and_arbiter(lines, expected):
    content = trf(*lines, player_line(1, "Alpha", "2 w 1"), player_line(2, "Beta", "1 b 0"))
    assert facts(content) == expected
    assert facts(content, format_version=1) == (None, None, None)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"Site": "Prague CZE"}, ("Prague", "CZE", None)),
        ({"Site": "Zürich", "Arbiter": "Richter, Rita"}, ("Zürich", None, "Richter, Rita")),
        ({"Site": "?", "ChiefArbiter": "Richter, Rita"}, (None, None, "Richter, Rita")),
        ({"Site": "Chess.com INT"}, (None, None, None)),
    ],
)
def test_a_pgn_names_city_federation_and_arbiter(tags, expected):
    assert facts(pgn_game(**tags)) == expected
