"""Finds the header of a table that is saved as text, and with it the separator."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ratingcore.intake import limits
from ratingcore.intake.submission import Kind, Submission
from ratingcore.intake.tables.headings import Headings, find_headings, unknown_table_problem

SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class CsvHeader:
    headings: Headings
    separator: str
    last_line: int  # a heading may be wrapped over several


def find_csv_header(head: str) -> CsvHeader | None:
    """The separator is the one that gives known headings. Titles and names mislead a sniffer."""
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
