"""Workbooks of every format, and files that hold several."""

import io
from datetime import date

import pytest
import xlwt

from ratingcore import check_file
from ratingcore.intake import limits
from tests.intake.table_files import accepted, assert_problems, read, workbook, zipped

MEMBERS = [["Code", "Name", "Vorname", "Geburtsdatum"], [723, "Müller", "Zoé", date(1992, 6, 1)]]
GAMES = [["Runde", "Weiss", "Schwarz", "Resultat"], [1, "Aebi Anna", "Hug Jan", "1-0"]]
RESULTS = "round,white_code,black_code,result\n1,A,B,1-0\n"


def as_xls(**sheets):
    book, content = xlwt.Workbook(), io.BytesIO()
    styles = {date: xlwt.easyxf(num_format_str="DD.MM.YYYY")}
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(line, column, cell, styles.get(type(cell), xlwt.Style.default_style))
    book.save(content)
    return content.getvalue()


def as_ods(**sheets):
    def cell(value):
        kind = {date: "date", int: "float", str: "string"}[type(value)]
        held = {"date": f'office:date-value="{value}"', "float": f'office:value="{value}"'}
        return (
            f'<table:table-cell office:value-type="{kind}" {held.get(kind, "")}>'
            f"<text:p>{value}</text:p></table:table-cell>"
        )

    tables = (
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{''.join(tables)}</office:document-content>",
        }
    )


def checked(tmp_path, content):
    (tmp_path / "sent").write_bytes(content)
    report = check_file(tmp_path / "sent").report
    return report, {part.file: (part.kind, part.outcome) for part in report.parts}


@pytest.mark.parametrize("save", [as_xls, as_ods])
def test_xls_and_ods_are_read_since_format_2(save):
    columns = ("member_code", "last_name", "birth_date")
    assert accepted(save(Liste=MEMBERS), *columns) == [("723", "Müller", date(1992, 6, 1))]
    assert read(save(Liste=MEMBERS), format_version=1).is_refused


@pytest.mark.parametrize("save", [as_xls, as_ods])
def test_a_birth_year_in_a_cell_of_dates_is_that_year(save):
    # Day 1990 of a spreadsheet's calendar
    submission = read(save(Liste=[MEMBERS[0], [723, "Müller", "Zoé", date(1905, 6, 12)]]))
    assert submission.rows["birth_date"].to_list() == [date(1990, 12, 31)]
    assert_problems(submission, ("warning", 2, "is read as 1990"))


@pytest.mark.parametrize("save", [workbook, as_xls, as_ods])
def test_each_sheet_with_a_table_is_a_part(tmp_path, save):
    report, parts = checked(tmp_path, save(Notes=[["Hello"]], Members=MEMBERS, Games=GAMES))
    assert parts == {"Members": ("members", "read"), "Games": ("results", "read")}
    assert [problem.cause for part in report.parts for problem in part.problems] == [
        "The sheet 'Notes' holds no table of a known kind, and is not read."
    ]


def test_an_entry_list_beside_results_is_no_register():
    entries = [["Code", "Name"], [723, "Müller Zoé"]]
    assert accepted(workbook(Entries=entries, Games=GAMES), "white_name") == ["Aebi Anna"]


def test_a_zip_is_its_files_whatever_their_names(tmp_path):
    files = {"../../a.csv": RESULTS, "__MACOSX/._a.csv": "", "flyer.pdf": "%PDF"}
    report, parts = checked(tmp_path, zipped(files | {"more.zip": zipped({"b.csv": RESULTS})}))
    refused = ("unknown", "refused")
    assert parts == {"a.csv": ("results", "read"), "flyer.pdf": refused, "more.zip": refused}
    assert (report.outcome, report.games) == ("read", 1)
    assert "ZIP within a ZIP" in report.parts[2].problems[0].cause


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda: zipped({f"{n}.csv": "" for n in range(limits.MAX_PACKED_FILES + 1)}),
            "1,000 files",
        ),
        (lambda: zipped({"a.csv": bytes(limits.MAX_REPORT_BYTES + 1)}), "the limit is 200 MB"),
        (lambda: zipped({"a.csv": RESULTS * 99}).replace(b"a.csv", b"b.csv", 1), "is damaged"),
    ],
)
def test_a_zip_past_a_limit_or_damaged_is_refused_whole(tmp_path, make, cause):
    report, parts = checked(tmp_path, make())
    assert (report.outcome, parts) == ("refused", {})
    assert cause in report.problems[0].cause
