"""Writes small files and reads them as the inbox would."""

import io
import tempfile
import zipfile
from pathlib import Path

import xlsxwriter

from ratingcore.intake.read import read_file
from ratingcore.intake.submission import SCHEMAS

SWISS = ("fse",)
ALL_SERIES = ("fse", "fide", "fide_rapid", "fide_blitz")


def read(content, name=None, format_version=2, series=SWISS):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "archived"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, name, format_version, series)


def accepted(content, *columns, name=None, format_version=2, series=SWISS):
    """The values of one column, or the rows of several."""
    submission = read(content, name, format_version, series)
    assert not submission.is_refused, submission.problems
    assert submission.rows.schema == SCHEMAS[submission.kind]
    rows = submission.rows
    return rows[columns[0]].to_list() if len(columns) == 1 else rows.select(columns).rows()


def assert_problems(submission, *expected):
    """Each expected problem is a severity, a line and a part of its cause."""
    found = submission.problems
    assert [(p.severity, p.line) for p in found] == [problem[:2] for problem in expected], found
    for problem, (*_, words) in zip(found, expected, strict=True):
        assert words in problem.cause
        assert problem.remedy


def workbook(hidden=(), **sheets):
    content = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "dd.mm.yyyy"}
    with xlsxwriter.Workbook(content, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
            if name in hidden:
                sheet.hide()
    return content.getvalue()


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return content.getvalue()
