"""`ratingcore compare`: one of our lists beside FIDE's, or beside any table of ratings."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import say, table
from ratingcore.cli.options import HomeOption, SeriesOption, parse_month
from ratingcore.lists import RatingList
from ratingcore.printable import harmless_json

if TYPE_CHECKING:
    from ratingcore.administration.compare.comparison import Comparison

_SECTIONS = {
    "differs": ("Differing", ("ours", "theirs", "difference")),
    "only_ours": ("Only on our list", ("ours",)),
    "only_theirs": ("Only on their list", ("theirs",)),
}


class ComparisonFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def compare(
    file: Annotated[
        Path | None,
        typer.Argument(
            exists=True,
            dir_okay=False,
            help="A FIDE list, or a table of codes or FIDE ids and ratings. "
            "Default: FIDE's list from the inbox.",
        ),
    ] = None,
    rating_list: Annotated[
        RatingList | None,
        typer.Option(
            "--list",
            metavar="LIST",
            parser=parse_month,
            help="Our list. Default: that of the other's month, else the latest.",
        ),
    ] = None,
    series: SeriesOption = None,
    draft: Annotated[bool, typer.Option("--draft", help="Compare the waiting draft.")] = False,
    output: Annotated[ComparisonFormat, typer.Option("--format")] = ComparisonFormat.TEXT,
    home: HomeOption = None,
) -> None:
    """Show who differs from FIDE's list or another, by how much, and the likely cause.

    Against FIDE's list, the default series is the first that this list has ratings of.
    """
    from ratingcore import spreadsheet

    found = open_home(home).compare(file, rating_list, series, draft)
    if output == ComparisonFormat.JSON:
        typer.echo(harmless_json(json.dumps(found.as_json(), indent=2, ensure_ascii=False)))
        return
    if output == ComparisonFormat.CSV:
        typer.echo(spreadsheet.as_csv(spreadsheet.as_shown(found.differences)), nl=False)
    else:
        say("\n\n".join(_paragraphs(found)))
    for warning in found.warnings:
        say(f"Warning: {warning}", err=True)


def _paragraphs(found: "Comparison") -> list[str]:
    from ratingcore.administration.compare.causes import CAUSES

    ours = f"{'Draft' if found.is_draft else 'List'} {found.list_id} of {found.series}"
    counts = (
        "{equal:,} equal, {differs:,} differing, {only_ours:,} only on our list, "
        "{only_theirs:,} only on theirs."
    )
    paragraphs = [f"{ours} against {found.source}:\n{counts.format_map(found.counts)}"]
    if causes := found.causes:
        rows = [(cause, players, CAUSES[cause]) for cause, players in causes.items()]
        paragraphs.append(table(("cause", "players", "meaning"), rows))
    if found.events.height:
        events = table(found.events.columns, found.events.rows())
        paragraphs.append(f"Events that explain several players\n{events}")
    for status, (title, figures) in _SECTIONS.items():
        players = found.differences.filter(status=status)
        if players.height:
            shown = players.select("member_code", "fide_id", "name", *figures, "cause", "detail")
            paragraphs.append(f"{title}\n{table(shown.columns, shown.rows())}")
    return paragraphs
