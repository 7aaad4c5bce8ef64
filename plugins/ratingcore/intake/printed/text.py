"""The rows of text: a table that was saved as CSV, pasted from a page, or printed in columns."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from ratingcore.intake.printed.rows import Row, row_of
from ratingcore.intake.printed.words import role_of, round_named

_ROUND_HEADING = re.compile(r"\b(R|Rd\.?) (?=\d)")
_FIRST_ROUNDS = re.compile(r"\s1(\.?\w*\.?)\s+2\1\s")
_NAMES_PLAYERS = {"name", "white", "opponent"}


def readings(text: str) -> Iterator[list[Row]]:
    """The text cut in each way that it may be meant. Only the right one shows a table's shape."""
    for separator in "\t;,|":
        if separator in text:
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            with suppress(csv.Error):
                yield [row_of(reader.line_num, cells) for cells in reader]
    yield aligned_rows(text)


def aligned_rows(text: str) -> list[Row]:
    """A header and the lines below it are cut where all of them are blank."""
    lines = re.sub("[|\xa0]", " ", text).expandtabs().split("\n")
    rows: list[Row] = []
    while (at := len(rows)) < len(lines):
        if _is_header(lines[at]):
            below = (lines[place] for place in range(at + 1, len(lines)))
            block = [_ROUND_HEADING.sub(r"\1.", lines[at]), *takewhile(_is_in_table, below)]
            columns = _columns(block)
            rows += (
                row_of(line, (written[column] for column in columns))
                for line, written in enumerate(block, start=at + 1)
            )
        else:
            rows.append(row_of(at + 1, [lines[at]]))
    return rows


def _is_header(line: str) -> bool:
    roles = [role for word in line.split() if (role := role_of(word))]
    is_spaced = "  " in line.strip()
    has_players = not _NAMES_PLAYERS.isdisjoint(roles) or _FIRST_ROUNDS.search(line)
    return is_spaced and len(roles) > 1 and bool(has_players)


def _is_in_table(line: str) -> bool:
    if not re.search(r"\w", line):
        return True
    is_spaced = "  " in line.strip() or len(re.findall(r"\d+", line)) > 3
    return (
        is_spaced and bool(re.search(r"\d", line)) and not (round_named(line) or _is_header(line))
    )


def _columns(block: list[str]) -> list[slice]:
    worded = [line for line in block if re.search(r"\w", line)]
    inked = {place for line in worded for place, sign in enumerate(line) if sign != " "}
    outline = "".join(" #"[place in inked] for place in range(max(inked) + 1))
    # What has no heading, such as a first name, belongs to the column on its left.
    starts = [
        run.start()
        for run in re.finditer("#+", outline)
        if block[0][run.start() : run.end()].strip() or run.start() == min(inked)
    ]
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
