"""The rows of a table that is saved as text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import accumulate

import polars as pl

from ratingcore.intake import decoding, limits
from ratingcore.intake.decoding import TextFile
from ratingcore.intake.submission import Submission
from ratingcore.intake.tables.csv_header import (
    SEPARATORS,
    CsvHeader,
    find_csv_header,
    refuse_unknown_csv,
)
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.table import read_table

__all__ = ["SEPARATORS", "find_csv_header", "read_csv", "refuse_unknown_csv"]

BLOCK_BYTES = 8 * limits.MB
BATCH_CELLS = 8_000_000
OPEN_QUOTE = Complaint(
    "A quotation mark in this row is not closed where its cell ends.",
    "Close the quotation mark, and double any that stands inside a quoted cell.",
)


def read_csv(file: TextFile, header: CsvHeader) -> Submission:
    found = Findings()
    return read_table(header.headings, _batches(file, header, found), "csv", found)


def _batches(file: TextFile, header: CsvHeader, found: Findings) -> Iterator[pl.DataFrame]:
    width = len(header.headings.written)
    size = file.path.stat().st_size
    line = 1
    try:
        for index, block in enumerate(_blocks_of_rows(file, min(size, BLOCK_BYTES))):
            if line <= header.last_line:
                *above, block = block.split(b"\n", header.last_line - line + 1)
                decoding.require_short_lines(b"\n".join(above), line)
                line += len(above)
                if line <= header.last_line:
                    continue
            # Limits come after the first rows, so that a refused table still tells its tournaments.
            fault = _limit_passed(file, header, block, line, is_first=index == 0)
            if fault:
                block = block[: block.rfind(b"\n", 0, limits.MAX_LINE_BYTES) + 1]
            for piece, lines in _pieces(block, width):
                yield _within_header(_grid(piece, lines, line, header, found), width, found)
                line += lines
            if fault:
                raise fault
            limits.require_row_count(line - header.last_line - 1)
    except UnicodeError:
        raise decoding.unknown_encoding() from None


def _limit_passed(
    file: TextFile, header: CsvHeader, block: bytes, line: int, *, is_first: bool
) -> limits.UnreadableError | None:
    size = file.path.stat().st_size
    try:
        limits.require_size("The file", size, limits.MAX_FILE_BYTES)
        decoding.require_short_lines(block, line)
        if is_first and block.count(b"\n") * (size // BLOCK_BYTES + 1) > limits.MAX_ROWS:
            _count_rows_ahead(file, header)
    except limits.UnreadableError as error:
        return error
    return None


def _count_rows_ahead(file: TextFile, header: CsvHeader) -> None:
    """Counting is quick, so a file with too many rows is refused before they fill the memory."""
    for lines in accumulate(block.count(b"\n") for block in decoding.utf8_blocks(file, limits.MB)):
        limits.require_row_count(lines - header.last_line)


def _blocks_of_rows(file: TextFile, size: int) -> Iterator[bytes]:
    """Blocks of lines that do not end inside a quoted cell."""
    open_row = b""
    for lines in decoding.utf8_blocks(file, size):
        block = open_row + lines
        end, quotes = len(block), block.count(b'"')
        while quotes % 2 and end and len(block) - end < limits.MAX_LINE_BYTES:
            start = block.rfind(b"\n", 0, end - 1) + 1
            quotes -= block.count(b'"', start, end)
            end = start
        if quotes % 2:  # a stray quotation mark, and no cell at all
            end = len(block)
        open_row = block[end:]
        if end:
            yield block[:end]
    if open_row:
        yield open_row


def _pieces(block: bytes, width: int) -> Iterator[tuple[bytes, int]]:
    """A block with its count of lines, in halves if so many short lines would make a huge grid."""
    lines = block.count(b"\n") + (not block.endswith(b"\n"))
    if lines * width > BATCH_CELLS:
        middle = block.find(b"\n", len(block) // 2, -1) + 1 or block.rfind(b"\n", 0, -1) + 1
        yield from _pieces(block[:middle], width)
        yield from _pieces(block[middle:], width)
    elif block:
        yield block, lines


def _grid(
    text: bytes, lines: int, first_line: int, header: CsvHeader, found: Findings
) -> pl.DataFrame:
    """The header's columns, one more for what lies beyond them, and `line`."""
    separator, width = header.separator, len(header.headings.written)
    schema = {str(position): pl.String for position in range(width + 1)}
    # polars is many times faster, but strict about quotes and blind to the lines within a cell.
    # Blanks before quotes are a habit of the whole file, so a sample shows them.
    if not re.search(rb'"(?<=[,;|\t ] ")', text[: limits.MB]):
        try:
            grid = pl.read_csv(
                # The empty first line keeps polars from taking the bytes for a compressed file.
                b"\n" + text,
                has_header=False,
                schema=schema,
                separator=separator,
                missing_columns="insert",
            )[1:]
        except pl.exceptions.PolarsError:
            pass
        else:
            if grid.height == lines:
                numbers = pl.int_range(first_line, first_line + lines, dtype=pl.Int32, eager=True)
                return grid.hstack([numbers.alias("line")])
    rows = list(_lenient_rows(text.decode(), first_line, separator, width))
    open_lines = pl.Series("line", [line for line, cells in rows if cells is None], pl.Int32)
    found.flag(open_lines.to_frame(), OPEN_QUOTE)
    return pl.DataFrame(
        [(*cells, line) for line, cells in rows if cells is not None],
        schema={**schema, "line": pl.Int32},
        orient="row",
    )


def _lenient_rows(
    text: str, first_line: int, separator: str, width: int
) -> Iterator[tuple[int, list[str | None] | None]]:
    """Each row's line and cells, or None for the cells if its quotes are wrong."""
    unpadded = re.sub(rf'" +(?=[{re.escape(separator)}\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    while True:
        line = first_line + reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield line, None
            continue
        # Two stray quotation marks would make one cell of all the rows between them.
        if any("\n" in cell and cell.count(separator) >= width - 1 for cell in cells):
            yield line, None
        else:
            cells += [""] * (width - len(cells))
            yield line, [cell or None for cell in (*cells[:width], " ".join(cells[width:]).strip())]


def _within_header(grid: pl.DataFrame, width: int, found: Findings) -> pl.DataFrame:
    beyond = str(width)
    if grid[beyond].null_count() == grid.height:
        return grid
    is_shifted = pl.col(beyond).str.strip_chars().fill_null("") != ""
    found.flag(
        grid.filter(is_shifted).select("line", cell=beyond),
        Complaint(
            "The row has more cells than the header: '{cell}' is left over.",
            'Put quotation marks around a cell that holds the separator, as in "Muster, Anna".',
        ),
    )
    return grid.filter(~is_shifted)
