"""The plain grid of cells that every printed table becomes, whatever held it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ratingcore.intake.limits import MAX_COLUMNS
from ratingcore.intake.participants import tidy

# A page may show a colour as a picture alone. In the grid it is one of these signs.
WHITE_SIGN, BLACK_SIGN = "□", "■"
_SIGNS = str.maketrans(
    dict.fromkeys("○◯⚪⬜☐", WHITE_SIGN) | dict.fromkeys("●⚫⬛", BLACK_SIGN) | {"\ufe0f": None}
)
_RULER = re.compile(r"[-=_+:| ]*")


@dataclass(frozen=True, slots=True)
class Row:
    line: int | None  # a page has none that its reader would see
    cells: tuple[str, ...]
    table: int = 0  # which one of the page's tables

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def caption(self) -> str | None:
        """Its text, if that stands alone."""
        return self.filled[0] if len(self.filled) == 1 else None

    def joined(self, columns: Iterable[int]) -> str:
        return " ".join(filter(None, (self[column] for column in columns)))

    def span(self, column: int, width: int) -> range:
        """Of a header: the column and those after it with no heading, as under a merged cell."""
        ends = (after for after in range(column + 1, width) if self[after])
        return range(column, next(ends, max(width, column + 1)))


def row_of(line: int | None, cells: Iterable[str | None], table: int = 0) -> Row:
    tidied = [tidy((cell or "").translate(_SIGNS)) or "" for cell in cells][:MAX_COLUMNS]
    while tidied and not tidied[-1]:
        tidied.pop()
    return Row(line, tuple(tidied), table)


def without_rulers(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if not _RULER.fullmatch("".join(row.cells))]
