"""Progress and tables on the terminal."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Number

import typer

from ratingcore.cli.printable import printable
from ratingcore.progress import Progress


def say(text: str = "", err: bool = False) -> None:
    typer.echo("\n".join(printable(line) for line in text.split("\n")), err=err)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A moving bar on a terminal; elsewhere a line as each piece of work starts."""
    if not sys.stderr.isatty():
        yield lambda doing, done, total: None if done else say(f"{doing} ...", err=True)
        return
    from rich.console import Console
    from rich.progress import BarColumn, SpinnerColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = (SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn())
    with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting")
        yield lambda doing, done, total: bar.update(
            task, description=doing, completed=done, total=total
        )


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Columns padded to fit, with numbers to the right. No value is ever cut short."""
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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
