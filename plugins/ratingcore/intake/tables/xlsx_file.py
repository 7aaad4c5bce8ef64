"""Tables saved as workbooks: XLSX, XLS and ODS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

import fastexcel
import polars as pl

from ratingcore.intake import limits, printed
from ratingcore.intake.behaviour import since
from ratingcore.intake.packages import WORKBOOK_PART as WORKBOOK_PART
from ratingcore.intake.packages import workbook_format
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.intake.tables.findings import Complaint, Findings, clipped
from ratingcore.intake.tables.forms import TEXT
from ratingcore.intake.tables.headings import Headings, find_headings, unknown_table_problem
from ratingcore.intake.tables.layouts import COLUMNS, Column
from ratingcore.intake.tables.table import read_table
from ratingcore.intake.tables.xlsx_cells import flag_unsaved_formulas, mend_cells
from ratingcore.intake.tables.xlsx_survey import (
    Survey,
    column_number,
    damaged_workbook,
    require_area,
    survey_dates,
    survey_sheets,
)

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

    @cached_property
    def as_printed(self) -> Submission | None:
        is_plain_table = self.headings and not printed.may_head_one(self.headings)
        if not since(2) or is_plain_table or self.grid.height > limits.MAX_PRINTED_ROWS:
            return None
        return printed.read_sheet(self.name, self.grid.iter_rows())

    @property
    def kind(self) -> Kind | None:
        return Kind.RESULTS if self.as_printed else self.headings.kind if self.headings else None

    @property
    def is_whole(self) -> bool:
        return bool(self.as_printed or (self.headings and not self.headings.missing))

    def mended(self, header_line: int, columns: dict[int, Column], found: Findings) -> pl.DataFrame:
        if self.survey is None:
            return self.grid
        return mend_cells(self.grid, self.survey, self.first_column, header_line, columns, found)


def read_workbook(path: Path, sheet_name: str | None = None) -> Submission:
    """Its only table, or that of one sheet."""
    found, file_format = Findings(), workbook_format(path) or "xlsx"

    def refused(kind: Kind, problem: Problem) -> Submission:
        return Submission(kind, file_format, problems=(problem,))

    try:
        sheets = list(_filled_sheets(path, found))
    except limits.UnreadableError as error:
        return refused(Kind.UNKNOWN_TABLE, error.problem)
    if not sheets:
        problem = Problem("error", None, "The workbook is empty.", "Send the one with the table.")
        return refused(Kind.UNKNOWN, problem)
    tables = _tables(sheets)
    if not tables:
        problem = unknown_table_problem(*max(_first_rows(sheets[0].grid), key=_filled_cells))
        return refused(Kind.UNKNOWN_TABLE, problem)
    # Of several tables, one that is not results decides the kind, as its refusal must block.
    chosen = min(tables, key=lambda sheet: (sheet.name != sheet_name, sheet.kind == Kind.RESULTS))
    table_names = [sheet.name for sheet in tables]
    if len(tables) > 1 and sheet_name is None:
        cause = f"The workbook has tables on several sheets: {clipped(', '.join(table_names))}."
        remedy = "Save each as a file of its own, or put the rows of one kind on one sheet."
        found.add(Problem("error", None, cause, remedy))
    for sheet in sheets if sheet_name in (None, table_names[0]) else []:
        if sheet.name not in table_names:
            why = "holds no table of a known kind" if sheet.is_visible else "is hidden"
            cause = f"The sheet '{clipped(sheet.name)}' {why}, and is not read."
            found.add(Problem("warning", None, cause, "If it matters, send it as its own file."))
    if chosen.as_printed:
        if chosen.survey:
            flag_unsaved_formulas(chosen.survey, found)
        problems = (*found.problems(), *chosen.as_printed.problems)
        return replace(chosen.as_printed, format=file_format, problems=problems)
    table = _read_table(chosen, file_format, found)
    is_one_round = (
        table.kind == Kind.RESULTS and table.rows.height and table.rows["round"].n_unique() == 1
    )
    if sheet_name and is_one_round:
        return replace(table, header=replace(table.header, adds_rounds=True))
    return table


def read_xlsx(path: Path, package: ZipFile) -> Submission:
    """The released way to call `read_workbook`, which opens the package itself."""
    return read_workbook(path)


def sheets_to_read(path: Path) -> list[str]:
    return [sheet.name for sheet in _tables(list(_filled_sheets(path, Findings())))]


def _tables(sheets: list[_Sheet]) -> list[_Sheet]:
    tables = [sheet for sheet in sheets if sheet.kind]
    tables = [sheet for sheet in tables if sheet.is_visible] or tables
    # A list of players beside the results is a remark, but a second table of games is not.
    kinds = {sheet.kind for sheet in tables if sheet.is_whole}
    if len(kinds) > 1:
        tables = [
            sheet
            for sheet in tables
            if not (sheet.headings and sheet.headings.whole_name) or sheet.as_printed
        ]
    return [sheet for sheet in tables if sheet.kind in kinds] or tables


def _read_table(sheet: _Sheet, file_format: str, found: Findings) -> Submission:
    headings = sheet.headings
    assert headings  # a table that is not printed has them
    lines = pl.int_range(1, sheet.grid.height + 1, dtype=pl.Int32, eager=True).alias("line")
    layout = COLUMNS[headings.kind]
    columns = {position: layout[name] for name, position in headings.positions.items()}
    grid = sheet.mended(headings.line, columns, found)
    return read_table(headings, [grid.hstack([lines])[headings.line :]], file_format, found)


def first_sheet_lines(path: Path) -> list[tuple[int, list[str]]]:
    """For a list with no fixed columns, in which any cell may matter."""
    return next(visible_sheets_lines(path), [])


def visible_sheets_lines(path: Path) -> Iterator[list[tuple[int, list[str]]]]:
    return (_lines(sheet) for sheet in _filled_sheets(path, Findings()) if sheet.is_visible)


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


def _filled_sheets(path: Path, found: Findings) -> Iterator[_Sheet]:
    surveys, file_format = {}, workbook_format(path)
    if file_format is None:
        raise damaged_workbook()
    if file_format != "xls":
        with ZipFile(path) as package:
            _inspect(package, found)
            surveys = survey_sheets(package) if since(2) and file_format == "xlsx" else {}
    try:
        # Given a path, the library would go by its extension.
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width and sheet.height:
                require_area(sheet.width * sheet.height, sheet.height)
                grid = sheet.to_polars()
                headings = find_headings(_first_rows(grid))
                first_column = sheet.selected_columns[0].absolute_index + 1
                is_visible = sheet.visible == "visible"
                survey = (
                    surveys.get(name) if file_format == "xlsx" else survey_dates(grid, first_column)
                )
                yield _Sheet(name, is_visible, grid, headings, first_column, survey)
    except fastexcel.FastExcelError:
        raise damaged_workbook() from None


def _first_rows(grid: pl.DataFrame) -> Iterator[tuple[int, tuple[str | None, ...]]]:
    return enumerate(grid.head(limits.MAX_TITLE_ROWS + 1).rows(), start=1)


def _filled_cells(row: tuple[int, tuple[str | None, ...]]) -> int:
    return sum(map(bool, row[1]))
