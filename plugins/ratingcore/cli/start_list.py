"""`ratingcore start-list`: a tournament's entries, ready for the pairing program."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ratingcore.cli.console import counted, say
from ratingcore.cli.options import HomeOption, output_path
from ratingcore.home import Home


class FirstRating(StrEnum):
    FSE = "fse"
    FIDE = "fide"


def start_list(
    entries: Annotated[
        Path,
        typer.Argument(exists=True, dir_okay=False, help="A code, FIDE id or name on each line."),
    ],
    first_round: Annotated[
        datetime,
        typer.Option(metavar="DATE", formats=["%Y-%m-%d", "%d.%m.%Y"], help="The day of round 1."),
    ],
    by: Annotated[
        FirstRating, typer.Option(case_sensitive=False, help="The rating that comes first.")
    ] = FirstRating.FSE,
    week_before: Annotated[
        bool, typer.Option("--week-before", help="Use the lists in force a week before round 1.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", dir_okay=False, help="Default: print it.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Order a tournament's entries by rating (Art. 5.5), as a table for a pairing program."""
    from ratingcore.administration import start_list as ordering
    from ratingcore.intake.entries import read_entry_list
    from ratingcore.intake.isolation import run_or_refuse
    from ratingcore.publish.export import pairing_table

    place = Home.locate(home)
    entered = run_or_refuse(entries.name, read_entry_list, entries)
    made = ordering.start_list(
        place, entered.players, first_round.date(), by == FirstRating.FIDE, week_before
    )
    table = pairing_table(made.players)
    if out:
        output_path(out, place).write_bytes(table.encode())
    else:
        typer.echo(table.encode(), nl=False)
    for warning in (*entered.warnings, *made.warnings):
        say(f"Warning: {warning}", err=True)
    source = f"list {made.list_id}" if made.list_id else "FIDE's ratings"
    say(f"{counted(made.players.height, 'player')}, by {source}.", err=True)
