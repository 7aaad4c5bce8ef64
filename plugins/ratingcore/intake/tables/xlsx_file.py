"""Tables saved as Excel workbooks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import fastexcel
import polars as pl

from ratingcore.intake import limits
from ratingcore.intake.behaviour import since
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.intake.tables.findings import Complaint, Findings, clipped
from ratingcore.intake.tables.forms import TEXT
from ratingcore.intake.tables.headings import Headings, find_headings, unknown_table_problem
from ratingcore.intake.tables.layouts import COLUMNS, Column
from ratingcore.intake.tables.table import read_table
from ratingcore.intake.tables.xlsx_cells import mend_cells
from ratingcore.intake.tables.xlsx_survey import (
    Survey,
    column_number,
    damaged_workbook,
    require_area,
    survey_sheets,
)

WORKBOOK_PART = "xl/workbook.xml"
# A cell that only has a format closes its own tag, and takes no room when it is read.
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]*>""")
_ERROR_CELL = re.compile(rb'\sr="([A-Z]+)(\d+)"[^<>]* t="e"')


@dataclass(frozen=True)
class _Sheet:
    name: str
    is_visible: bool
    grid: pl.DataFrame
    headings: Headings | None
    first_column: int  # the grid leaves out the empty ones before it
    survey: Survey | None

    def mended(self, header_line: int, columns: dict[int, Column], found: Findings) -> pl.DataFrame:
        if self.survey is None:
            return self.grid
        return mend_cells(self.grid, self.survey, self.first_column, header_line, columns, found)


def read_xlsx(path: Path, package: ZipFile) -> Submission:
    found = Findings()
    try:
        sheets = list(_filled_sheets(path, package, found))
    except limits.UnreadableError as error:
        return Submission(Kind.UNKNOWN_TABLE, "xlsx", problems=(error.problem,))
    if not sheets:
        problem = Problem("error", None, "The workbook is empty.", "Send the one with the table.")
        return Submission(Kind.UNKNOWN, "xlsx", problems=(problem,))
    tables = [(sheet, sheet.headings) for sheet in sheets if sheet.headings]
    if not tables:
        problem = unknown_table_problem(*max(_first_rows(sheets[0].grid), key=_filled_cells))
        return Submission(Kind.UNKNOWN_TABLE, "xlsx", problems=(problem,))
    tables = [table for table in tables if table[0].is_visible] or tables
    whole = [table for table in tables if not table[1].missing]
    # A list of players beside the results is a remark, but a second table of games is not.
    kinds = {headings.kind for _, headings in whole}
    tables = [table for table in tables if table[1].kind in kinds] or tables
    # Of several tables, one that is not results decides the kind, as its refusal must block.
    chosen, headings = min(tables, key=lambda table: table[1].kind == Kind.RESULTS)
    table_names = [sheet.name for sheet, _ in tables]
    if len(tables) > 1:
        cause = f"The workbook has tables on several sheets: {clipped(', '.join(table_names))}."
        remedy = "Save each as a file of its own, or put the rows of one kind on one sheet."
        found.add(Problem("error", None, cause, remedy))
    for sheet in sheets:
        if sheet.name not in table_names:
            why = "holds no table of a known kind" if sheet.is_visible else "is hidden"
            cause = f"The sheet '{clipped(sheet.name)}' {why}, and is not read."
            found.add(Problem("warning", None, cause, "If it matters, send it as its own file."))
    lines = pl.int_range(1, chosen.grid.height + 1, dtype=pl.Int32, eager=True).alias("line")
    layout = COLUMNS[headings.kind]
    columns = {position: layout[name] for name, position in headings.positions.items()}
    grid = chosen.mended(headings.line, columns, found)
    return read_table(headings, [grid.hstack([lines])[headings.line :]], "xlsx", found)


def first_sheet_lines(path: Path) -> list[tuple[int, list[str]]]:
    """For a list with no fixed columns, in which any cell may matter."""
    return next(visible_sheets_lines(path), [])


def visible_sheets_lines(path: Path) -> Iterator[list[tuple[int, list[str]]]]:
    with ZipFile(path) as package:
        for sheet in _filled_sheets(path, package, Findings()):
            if sheet.is_visible:
                yield _lines(sheet)


def _lines(sheet: _Sheet) -> list[tuple[int, list[str]]]:
    found = Findings()
    grid = sheet.mended(0, dict.fromkeys(range(sheet.grid.width), Column("it", TEXT)), found)
    if found.has_errors:
        first = found.problems()[0]
        raise limits.UnreadableError(first.cause, first.remedy, first.line)
    return list(enumerate(map(list, grid.fill_null("").iter_rows()), start=1))


def _inspect(package: ZipFile, found: Findings) -> None:
    """Measures the workbook first, since its reader lays out every cell up to the farthest."""
    unpacked = sum(part.file_size for part in package.infolist())
    limits.require_size("Unpacked, the workbook", unpacked, limits.MAX_WORKBOOK_BYTES)
    area = 0
    for part in package.infolist():
        last_row = last_column = 0
        tail = b""
        # Reading each part to its end also proves that it is no larger than it declares.
        with package.open(part) as stream:
            while block := stream.read(limits.MB):
                text, _, tail = (tail[-1000:] + block).rpartition(b"<")
                if b"<!DOCTYPE" in text and part.filename.endswith(".xml"):
                    cause = "The workbook holds an XML document type, which is not read."
                    raise limits.UnreadableError(cause, "Save it again as XLSX or CSV.")
                if cells := _FILLED_CELL.findall(text):
                    columns, rows = map(set, zip(*cells, strict=True))
                    last_row = max(last_row, *map(int, rows))
                    last_column = max(last_column, *map(column_number, columns))
                    require_area(area + last_row * last_column, last_row)
                if b't="e"' in text:
                    _warn_of_error_cells(text, found)
        area += last_row * last_column


def _warn_of_error_cells(xml: bytes, found: Findings) -> None:
    cells = [(column.decode(), int(row)) for column, row in _ERROR_CELL.findall(xml)]
    found.flag(
        pl.DataFrame(cells, schema=["column", "line"], orient="row"),
        Complaint(
            "The formula in cell {column}{line} gives an error, and the cell is read as empty.",
            "Mend the formula, or type the value.",
            "warning",
        ),
    )


def _filled_sheets(path: Path, package: ZipFile, found: Findings) -> Iterator[_Sheet]:
    _inspect(package, found)
    surveys = survey_sheets(package) if since(2) else {}
    try:
        # Given a path, the library would go by its extension.
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width and sheet.height:
                grid = sheet.to_polars()
                headings = find_headings(_first_rows(grid))
                first_column = sheet.selected_columns[0].absolute_index + 1
                is_visible = sheet.visible == "visible"
                yield _Sheet(name, is_visible, grid, headings, first_column, surveys.get(name))
    except fastexcel.FastExcelError:
        raise damaged_workbook() from None


def _first_rows(grid: pl.DataFrame) -> Iterator[tuple[int, tuple[str | None, ...]]]:
    return enumerate(grid.head(limits.MAX_TITLE_ROWS + 1).rows(), start=1)


def _filled_cells(row: tuple[int, tuple[str | None, ...]]) -> int:
    return sum(map(bool, row[1]))
