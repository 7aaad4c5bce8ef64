"""Tables saved as text, with commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

import polars as pl

from ratingcore.intake import decoding, limits
from ratingcore.intake.decoding import TextFile
from ratingcore.intake.submission import Kind, Submission
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.headings import Headings, find_headings, unknown_table_problem
from ratingcore.intake.tables.table import read_table

SEPARATORS = ",;\t|"
BLOCK_CHARACTERS = 16_000_000
BATCH_CELLS = 8_000_000
QUOTE_REMEDY = "Close the quotation mark, and double any that stands inside a quoted cell."


@dataclass(frozen=True)
class CsvHeader:
    headings: Headings
    separator: str
    last_line: int  # a heading may be wrapped over several


def find_csv_header(head: str) -> CsvHeader | None:
    partial = []
    for separator in SEPARATORS:
        if separator in head and (headings := find_headings(_first_rows(head, separator))):
            rows = _first_rows(head, separator)
            cells = next(cells for line, cells in rows if line == headings.line)
            header = CsvHeader(headings, separator, headings.line + "".join(cells).count("\n"))
            if not headings.missing:
                return header
            partial.append(header)
    return max(partial, key=lambda header: header.headings.fit, default=None)


def _first_rows(head: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in islice(reader, limits.MAX_TITLE_ROWS + 1):
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        return


def refuse_unknown_csv(head: str) -> Submission | None:
    """None unless the text is a table: most of its lines have the same number of cells."""
    if head.lstrip().startswith(("{", "[", "<")):
        return None
    for separator in SEPARATORS:
        rows = [(line, cells) for line, cells in _first_rows(head, separator) if any(cells)]
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        for width, count in widths.most_common(1):
            # Two lines of a letter may each have a comma, so a narrow table needs a third.
            if count >= (2 if width > 2 or separator != "," else 3) and count >= 0.7 * len(rows):
                first = next(row for row in rows if len(row[1]) == width)
                return Submission(
                    Kind.UNKNOWN_TABLE, "csv", problems=(unknown_table_problem(*first),)
                )
    return None


def read_csv(file: TextFile, header: CsvHeader) -> Submission:
    found = Findings()
    return read_table(header.headings, _batches(file, header, found), "csv", found)


def _batches(file: TextFile, header: CsvHeader, found: Findings) -> Iterator[pl.DataFrame]:
    width = len(header.headings.written)
    line = header.last_line + 1
    try:
        for index, block in enumerate(_blocks(file, header)):
            decoding.require_short_lines(block, line)
            for piece, lines in _pieces(block, width):
                yield _within_header(_grid(piece, lines, line, header), width, found)
                line += lines
            # After the first block, so that even a refused table tells its tournaments.
            if index == 0:
                _require_limits(file)
    except UnicodeError:
        raise decoding.mixed_encodings() from None


def _require_limits(file: TextFile) -> None:
    size = file.path.stat().st_size
    limits.require_size("The file", size, limits.MAX_FILE_BYTES)
    if size > limits.MAX_ROWS:
        feeds = returns = 0
        with file.path.open("rb") as stream:
            while block := stream.read(limits.MB):
                feeds += (count := block.count(b"\n"))
                returns += 0 if count else block.count(b"\r")
                limits.require_row_count(feeds + returns - 1)


def _blocks(file: TextFile, header: CsvHeader) -> Iterator[str]:
    with file.open() as stream:
        for line in range(1, header.last_line + 1):
            if len(stream.readline(limits.MAX_LINE_BYTES + 2)) > limits.MAX_LINE_BYTES + 1:
                raise limits.line_too_long(line)
        size = min(BLOCK_CHARACTERS, file.path.stat().st_size)
        for block in decoding.blocks_of_lines(stream, size):
            yield block + _rest_of_quoted_cell(block, stream)


def _rest_of_quoted_cell(block: str, stream: io.TextIOWrapper) -> str:
    rest, quotes = "", block.count('"')
    while quotes % 2 and len(rest) < limits.MAX_LINE_BYTES:
        if not (line := stream.readline(limits.MAX_LINE_BYTES + 1)):
            break
        rest += line
        quotes += line.count('"')
    return rest


def _pieces(block: str, width: int) -> Iterator[tuple[str, int]]:
    """A block with its count of lines, in halves if so many short lines would make a huge grid."""
    lines = block.count("\n") + (not block.endswith("\n"))
    middle = block.find("\n", len(block) // 2, -1) + 1 or block.rfind("\n", 0, -1) + 1
    if lines * width <= BATCH_CELLS:
        yield block, lines
    else:
        yield from _pieces(block[:middle], width)
        yield from _pieces(block[middle:], width)


def _grid(text: str, lines: int, first_line: int, header: CsvHeader) -> pl.DataFrame:
    """The header's columns, one more for what lies beyond them, and `line`."""
    separator, width = header.separator, len(header.headings.written)
    schema = {str(position): pl.String for position in range(width + 1)}
    # polars is many times faster, but strict about quotes and blind to the lines within a cell.
    if f'{separator} "' not in text:
        try:
            grid = pl.read_csv(
                # The empty first line keeps polars from taking the bytes for a compressed file.
                f"\n{text}".encode(),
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
    numbered = list(_lenient_rows(text, first_line, separator, width))
    columns = zip_longest(*(cells for _, cells in numbered), [None] * (width + 1))
    grid = pl.DataFrame([list(column[:-1]) for column in columns], schema=schema, orient="col")
    return grid.hstack([pl.Series("line", [line for line, _ in numbered], pl.Int32)])


def _lenient_rows(
    text: str, first_line: int, separator: str, width: int
) -> Iterator[tuple[int, list[str | None]]]:
    unpadded = re.sub(rf'" +(?=[{re.escape(separator)}\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = first_line
    try:
        for cells in reader:
            next_line = first_line + reader.line_num
            # Two stray quotation marks would make one cell of all the rows between them.
            if next_line > line + 1 and any(
                "\n" in cell and cell.count(separator) >= width - 1 for cell in cells
            ):
                raise csv.Error
            beyond = " ".join(cells[width:]).strip()
            yield line, [cell or None for cell in (*cells[:width], *[beyond][: len(cells) > width])]
            line = next_line
    except csv.Error:
        cause = "A quotation mark in this row is not closed where its cell ends."
        raise limits.UnreadableError(cause, QUOTE_REMEDY, line) from None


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
