"""Finds a table with a row for each player and numbered columns: of rounds, or of opponents."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.printed.cells import plain
from ratingcore.intake.printed.players import columns_by_role, columns_of_names, number_in
from ratingcore.intake.printed.rows import Row
from ratingcore.intake.printed.words import role_of, rounds_played

_NUMBERED = re.compile(r"([^\W\d]{0,8})[. ]*([0-9]{1,2})[. ]*([^\W\d]{0,8})\.?")
_NO_HEADING = re.compile(r"\d{3}|\d\D+\d|½")
_ROWS_SAMPLED = 20


@dataclass(frozen=True)
class Crosstable:
    header: Row
    rows: list[Row]
    spans: list[range]  # the columns of each round or opponent
    columns: dict[str, int]
    rounds_stated: int | None = None

    @property
    def is_headed_by_numbers(self) -> bool:
        return number_in(self.header[self.spans[0][0]]) is not None

    def cells_of(self, row: Row) -> list[str]:
        return [plain(row.joined(span)) for span in self.spans]

    @property
    def other_columns(self) -> list[int]:
        inside = {column for span in self.spans for column in span}
        return [at for at in range(max(len(row.cells) for row in self.rows)) if at not in inside]


def find_crosstable(rows: Sequence[Row], fits: Callable[[Crosstable], bool]) -> Crosstable | None:
    """`fits` judges a header by its first rows."""
    found = [
        (place, table)
        for place in range(len(rows) - 2)
        for table in _starting_at(rows[place], rows[place + 1 : place + 1 + _ROWS_SAMPLED])
        if fits(table)
    ]
    if not found:
        return None
    (place, first), *later = found
    # Each printed page repeats the header, but another group or ranking starts again at 1.
    if any(
        table.header.cells != first.header.cells or number_in(table.rows[0].filled[0]) == 1
        for _, table in later
    ):
        raise UnreadableError(
            f"The file holds {len(found)} crosstables.",
            "Save each tournament's table as a file of its own.",
        )
    parts = {table.header.table for _, table in found}
    below = [
        row for row in rows[place + 1 :] if row.table in parts and row.cells != rows[place].cells
    ]
    stated = (rounds_played(row.caption or "") for row in reversed(rows[max(place - 3, 0) : place]))
    return replace(
        first,
        rows=_of_players(below, first.spans, first.columns["name"]),
        rounds_stated=next(filter(None, stated), None),
    )


def _starting_at(header: Row, below: Sequence[Row]) -> Iterator[Crosstable]:
    below = [row for row in below if row.table == header.table and len(row.filled) > 2]
    for run in numbered_columns(header) if len(below) > 1 else []:
        width = sorted(len(row.cells) for row in below)[len(below) // 2]
        # Pasted from a page, a heading over three cells has lost the two empty ones.
        is_narrow = width >= len(header.cells) + 2 * len(run) and run[-1] - run[0] == len(run) - 1
        wide = _widened(header, run) if is_narrow else header
        starts = [run[0] + 3 * place for place in range(len(run))] if is_narrow else run
        spans = [wide.span(start, max(width, start + 1)) for start in starts]
        spans[-1] = spans[-1][: len(spans[0])]
        columns = {role: found[0] for role, found in columns_by_role(wide).items()}
        if names := columns_of_names(below):
            columns.setdefault("name", columns.get("team", names[0]))
        if "name" in columns and len(rows := _of_players(below, spans, columns["name"])) > 1:
            yield Crosstable(header, rows, spans, columns)


def numbered_columns(header: Row) -> list[list[int]]:
    """Each set of columns that is headed alike and counts from 1."""
    if any(_NO_HEADING.search(heading) for heading in header.cells if len(heading) < 8):
        return []
    alike: dict[str, dict[int, int]] = {}
    for column, heading in enumerate(header.cells):
        if found := _NUMBERED.fullmatch(heading):
            alike.setdefault(f"{found[1]} {found[3]}".lower(), {}).setdefault(int(found[2]), column)
    runs = {
        words: [columns[number] for number in takewhile(columns.__contains__, count(1))]
        for words, columns in alike.items()
    }
    return [run for words, run in runs.items() if len(run) > (role_of(words) != "round")]


def _widened(header: Row, run: list[int]) -> Row:
    cells = (
        (heading, "", "") if column in run else (heading,)
        for column, heading in enumerate(header.cells)
    )
    return replace(header, cells=tuple(cell for group in cells for cell in group))


def _of_players(rows: Sequence[Row], spans: list[range], name: int) -> list[Row]:
    """Not the captions and footers among them."""
    return [
        row
        for row in rows
        if len(row.filled) > 1
        and re.search(r"[^\W\d]", row[name])
        and (number_in(row.filled[0]) or any(row.joined(span) for span in spans))
    ]
