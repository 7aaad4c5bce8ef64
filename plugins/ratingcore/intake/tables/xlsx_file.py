"""Tables saved as Excel workbooks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import fastexcel
import polars as pl

from ratingcore.intake import limits
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.intake.tables.findings import Complaint, Findings, clipped
from ratingcore.intake.tables.headings import Headings, find_headings, unknown_table_problem
from ratingcore.intake.tables.table import read_table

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


def read_xlsx(path: Path, package: ZipFile) -> Submission:
    found = Findings()
    try:
        _inspect(package, found)
        sheets = list(_filled_sheets(path))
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
    return read_table(headings, [chosen.grid.hstack([lines])[headings.line :]], "xlsx", found)


def first_sheet_lines(path: Path) -> list[tuple[int, list[str]]]:
    with ZipFile(path) as package:
        _inspect(package, Findings())
    grid = next((sheet.grid for sheet in _filled_sheets(path) if sheet.is_visible), pl.DataFrame())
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
                    last_column = max(last_column, *map(_column_number, columns))
                    _require_area(area + last_row * last_column, last_row)
                if b't="e"' in text:
                    _warn_of_error_cells(text, found)
        area += last_row * last_column


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _require_area(cells: int, last_row: int) -> None:
    if cells > limits.MAX_WORKBOOK_CELLS:
        raise limits.UnreadableError(
            f"The workbook spans more than {limits.MAX_WORKBOOK_CELLS:,} cells, the limit.",
            "Delete any stray cell far below or beside the table, or save it as CSV.",
            last_row,
        )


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


def _filled_sheets(path: Path) -> Iterator[_Sheet]:
    try:
        # Given a path, the library would go by its extension.
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width and sheet.height:
                grid = sheet.to_polars()
                headings = find_headings(_first_rows(grid))
                yield _Sheet(name, sheet.visible == "visible", grid, headings)
    except fastexcel.FastExcelError:
        raise limits.UnreadableError(
            "The workbook is damaged.", "Open it in the spreadsheet program, and save it again."
        ) from None


def _first_rows(grid: pl.DataFrame) -> Iterator[tuple[int, tuple[str | None, ...]]]:
    return enumerate(grid.head(limits.MAX_TITLE_ROWS + 1).rows(), start=1)


def _filled_cells(row: tuple[int, tuple[str | None, ...]]) -> int:
    return sum(map(bool, row[1]))
