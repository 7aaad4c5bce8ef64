"""Progress and tables on the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from ratingcore.printable import printable
from ratingcore.progress import Progress
from ratingcore.text_table import counted, table

__all__ = ["counted", "is_on_terminal", "say", "showing_progress", "table"]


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


def is_on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
