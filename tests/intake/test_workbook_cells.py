"""Cells whose format, formula or date system hides what they hold, and workbooks that swell."""

import io
import re
import zipfile
from datetime import date, time

import openpyxl
import pytest
import xlsxwriter

from ratingcore.errors import RefusalError
from ratingcore.intake import limits
from ratingcore.intake.entries import read_entries
from ratingcore.intake.isolation import read_isolated
from tests.intake.table_files import accepted, assert_problems, read, workbook, zipped
from tests.shared_files import SHARED, needs_shared

MEMBER = {"member_code": 7, "last_name": "Muster", "first_name": "Anna"}
OPENING = {"list_id": "2025-01", "member_code": 7, "rating": 1850}
GAME = {"round": 1, "white": "A", "black": "B", "result": "1-0"}
DECISION = {"decision_id": "D1", "decided_on": "2025-02-20", "member_code": 7}
SHEET = "xl/worksheets/sheet1.xml"
both_systems = pytest.mark.parametrize("date_1904", [False, True])


def one_row(cells, dated=(), date_1904=False):
    """The header is in row 2 from column B on, and the columns in `dated` have a date's format."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "date_1904": date_1904}) as book:
        sheet, as_date = book.add_worksheet(), book.add_format({"num_format": "dd.mm.yyyy"})
        for column, (name, cell) in enumerate(cells.items(), start=1):
            sheet.write(1, column, name)
            sheet.write(2, column, cell, as_date if name in dated else None)
    return content.getvalue()


def edited(content, part, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    parts[part], count = re.subn(pattern, replacement, parts[part])
    assert count
    return zipped(parts)


@both_systems
@pytest.mark.parametrize(
    ("row", "column", "typed", "meant"),
    [
        (MEMBER, "birth_date", 2009, date(2009, 12, 31)),
        (MEMBER, "member_code", 723, "723"),
        (MEMBER, "member_code", 60, "60"),
        (MEMBER, "fide_id", 1300001, 1300001),
        (MEMBER, "fide_id", 366127061, 366127061),
        (MEMBER, "licensed", 1, True),
        (OPENING, "rating", 1850, 1850),
        (GAME, "white_birth_year", 1990, 1990),
        (GAME, "round", 3, 3),
        (GAME, "tournament_id", 412, "412"),
        ({**DECISION, "action": "adjust"}, "value", -7.5, "-7.5"),
    ],
)
def test_a_number_formatted_as_a_date_is_the_number(row, column, typed, meant, date_1904):
    content = one_row({**row, column: typed}, [column], date_1904)
    assert accepted(content, column) == [meant]
    assert_problems(read(content), ("warning", 3, f"formatted as a date, and is read as {typed}"))


@pytest.mark.parametrize(
    ("row", "column", "typed", "cell"),
    [
        (MEMBER, "member_code", 25046, "B3"),
        (GAME, "round", date(2025, 12, 3), "B3"),
        (MEMBER, "member_from", 2010, "E3"),
        (MEMBER, "birth_date", 90, "E3"),
    ],
)
def test_a_number_that_may_be_a_date_is_not_guessed(row, column, typed, cell):
    assert_problems(read(one_row({**row, column: typed}, [column])), ("error", 3, f"Cell {cell}"))


def test_a_date_in_a_column_of_text_is_named_unless_it_is_a_list():
    assert_problems(
        read(one_row({**GAME, "tournament_id": 25046}, ["tournament_id"])), ("warning", 3, "F3")
    )
    move = {**DECISION, "action": "move", "tournament_id": "T", "value": date(2025, 7, 1)}
    submission = read(one_row(move, ["value"]))
    assert (submission.rows["value"].to_list(), submission.problems) == (["2025-07"], ())


@both_systems
@pytest.mark.parametrize("dated", [["birth_date"], []])
def test_a_date_is_read_by_its_workbooks_system_with_or_without_its_format(dated, date_1904):
    day_number = 32980 - 1462 * date_1904
    content = one_row({**MEMBER, "birth_date": day_number}, dated, date_1904)
    assert accepted(content, "birth_date") == [date(1990, 4, 17)]
    assert read(content).problems == ()


def test_the_1904_system_is_read_as_other_programs_write_it():
    content = one_row({**MEMBER, "birth_date": date(1990, 4, 17)}, ["birth_date"], date_1904=True)
    extension = (
        '<extLst><ext><x15:workbookPr xmlns:x15="x" chartTrackingRefBase="1"/></ext></extLst>'
    )
    for change in [('date1904="1"', 'date1904="true"'), ("(?=</workbook>)", extension)]:
        assert accepted(edited(content, "xl/workbook.xml", *change), "birth_date") == [
            date(1990, 4, 17)
        ]


@both_systems
@pytest.mark.parametrize(
    ("made", "result"), [(time(1), "1-0"), (time(0, 1), "0-1"), (date(2000, 1, 1), "1-0")]
)
def test_a_result_that_became_a_time_or_a_date(made, result, date_1904):
    assert accepted(one_row({**GAME, "result": made}, ["result"], date_1904), "result") == [result]


def test_a_lone_score_formatted_as_a_date_is_no_double_forfeit():
    submission = read(one_row({**GAME, "result": 1}, ["result"]))
    assert_problems(submission, ("error", 3, "one score only"), ("warning", 3, "E3"))


def by_openpyxl(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


UNSAVED = by_openpyxl([*MEMBER, "fide_id"], [7, "Muster", "Anna", "=1300000+1"])


@pytest.mark.parametrize(
    ("content", "line", "cell"),
    [
        (UNSAVED, 2, "D2"),
        (edited(UNSAVED, SHEET, r"<v ?/>|<v></v>", ""), 2, "D2"),
        (edited(UNSAVED, SHEET, r' r="\w+"', ""), 2, "D2"),
        (by_openpyxl([*MEMBER], [7, "A", "B"], ["=A2+1"]), 3, "A3"),
        (by_openpyxl([*MEMBER, '="club"'], [7, "A", "B"]), 1, "D1"),
        # This writer saves 0 for each formula, and asks the next program to calculate.
        (one_row({**MEMBER, "fide_id": "=1300000+1"}), 3, "E3"),
    ],
    ids=range(6),
)
def test_a_formula_with_no_saved_value_is_an_error(content, line, cell):
    assert_problems(read(content), ("error", line, f"cell {cell} has no saved value"))


def test_a_saved_value_is_read_even_if_it_is_empty_or_zero():
    content = one_row({**MEMBER, "fide_id": "=A1"})
    assert accepted(edited(content, SHEET, "</f><v>0", "</f><v>77"), "fide_id") == [77]
    empty = edited(content, SHEET, "><f>A1</f><v>0</v>", ' t="str"><f>A1</f><v></v>')
    zero = edited(content, "xl/workbook.xml", 'fullCalcOnLoad="1"', "")
    assert accepted(empty, "fide_id") == accepted(zero, "fide_id") == [None]


def test_a_formula_that_is_not_read_refuses_nothing():
    content = by_openpyxl(["=TODAY()"], [*MEMBER, "age"], [7, "A", "B", "=1+1"])
    assert accepted(content, "member_code") == ["7"]


def test_format_1_reads_these_cells_as_it_did():
    def first_read(content, column):
        return accepted(content, column, format_version=1)

    year = one_row({**MEMBER, "birth_date": 1990}, ["birth_date"])
    assert first_read(year, "birth_date") == [date(1905, 6, 12)]
    day_number = one_row({**MEMBER, "birth_date": 31518}, date_1904=True)
    assert first_read(day_number, "birth_date") == [date(1986, 4, 16)]
    assert first_read(UNSAVED, "fide_id") == [None]


def test_entries_are_read_with_the_same_care(tmp_path):
    path = tmp_path / "entries.xlsx"
    path.write_bytes(one_row({**MEMBER, "birth_date": 2009}, ["member_code", "birth_date"]))
    assert read_entries(path).select("code", "birth_year").rows() == [("7", 2009)]
    path.write_bytes(UNSAVED)
    with pytest.raises(RefusalError, match="D2 has no saved value"):
        read_entries(path)


def read_safely(content, folder):
    (folder / "book").write_bytes(content)
    return read_isolated(folder / "book")


def test_one_long_text_in_many_cells_is_refused_unread(tmp_path):
    content = workbook(a=[[*MEMBER], *[[1, "long", "long"]] * 3_000])
    content = edited(content, "xl/sharedStrings.xml", "long", "x" * limits.MB)
    (problem,) = read_safely(content, tmp_path).problems
    assert "more than 500 MB of text" in problem.cause


def test_cells_that_do_not_state_their_place_are_measured_too(tmp_path):
    far = '<row r="1048576">' + "<c/>" * 16_383 + "<c><v>1</v></c></row></sheetData>"
    content = edited(workbook(a=[[*MEMBER]]), SHEET, "</sheetData>", far)
    assert_problems(read_safely(content, tmp_path), ("error", 1048576, "30,000,000 cells"))


@needs_shared
def test_the_sample_with_a_far_cell_is_refused():
    submission = read_isolated(SHARED / "samples/faults/far_cell.xlsx")
    assert_problems(submission, ("error", 1048576, "30,000,000 cells"))
