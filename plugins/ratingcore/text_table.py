"""Tables and counts as plain text."""

from collections.abc import Sequence
from numbers import Number

from ratingcore.printable import printable


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Columns padded to fit, with numbers to the right. No value is ever cut short."""
    header = [printable(name) for name in header]
    cells = [[printable("" if value is None else str(value)) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
    is_number = [
        all(_is_number(row[column]) for row in rows if row[column] is not None)
        for column in range(len(header))
    ]
    return "\n".join(
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(line, widths, is_number, strict=True)
        ).rstrip()
        for line in (header, ["-" * width for width in widths], *cells)
    )


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)
