"""`ratingcore review`: the doubtful matches with their evidence, and the decisions for them."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore import clock
from ratingcore.api import open_home
from ratingcore.cli.console import counted, say, table
from ratingcore.cli.options import (
    HomeOption,
    ReportFormat,
    ReportFormatOption,
    is_within,
    output_path,
)
from ratingcore.errors import RefusalError

if TYPE_CHECKING:
    from ratingcore.administration.review import Doubt

SHOWN = 100


def review(
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Draft the link decisions there, as CSV."
        ),
    ] = None,
    everywhere: Annotated[
        bool, typer.Option("--everywhere", help="Draft one link for all tournaments.")
    ] = False,
    report_format: ReportFormatOption = ReportFormat.TEXT,
    home: HomeOption = None,
) -> None:
    """List the players who may be members, the likeliest first, and draft their links."""
    from ratingcore.administration.review import drafted_links
    from ratingcore.spreadsheet import as_text

    office = open_home(home)
    if out and is_within(out, office.home.inbox):
        raise RefusalError(
            f"{out} is in the inbox, where the links would count before anyone has read them.\n"
            "Write the draft elsewhere, strike the wrong rows, and then move it there."
        )
    doubts = office.review()
    is_json = report_format == ReportFormat.JSON
    if is_json:
        typer.echo(json.dumps([asdict(doubt) for doubt in doubts], indent=2))
    else:
        for doubt in doubts[:SHOWN]:
            _show(doubt)
        if len(doubts) > SHOWN:
            say(f"and {len(doubts) - SHOWN:,} more: --format json has them all.\n")
    links = drafted_links(doubts, clock.now().date(), everywhere)
    clear = sum(doubt.is_clear for doubt in doubts)
    say(f"{counted(len(doubts), 'doubt')} as of the last run, {clear:,} of them clear.", is_json)
    if out and clear:
        # With the mark, a spreadsheet opens it as UTF-8.
        as_text(links).write_csv(output_path(out, office.home), include_bom=True)
        drafted = counted(links.height, "link")
        say(f"Wrote {out}: {drafted}. Strike the wrong rows, and put it in the inbox.", is_json)
    elif clear:
        say("--out links.csv drafts a link decision for each clear one.", is_json)


def _show(doubt: "Doubt") -> None:
    stated = {"born": doubt.birth_year, "rated": doubt.rating}
    facts = "".join(f", {word} {value}" for word, value in stated.items() if value)
    verdict = "clear" if doubt.is_clear else "not clear"
    say(f'{doubt.tournament_id}: "{doubt.name}"{facts} ({verdict}; {doubt.item_id})')
    rows = [
        [one.member_code, one.name, one.birth_year, one.club, one.rating, "; ".join(one.evidence)]
        for one in doubt.candidates
    ]
    lines = table(["member", "name", "born", "club", "rating", "evidence"], rows).split("\n")
    say("".join(f"  {line}\n" for line in lines))
