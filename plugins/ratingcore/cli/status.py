"""`ratingcore status`: the next list, and all that waits for a person."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption, ReportFormat, ReportFormatOption, SeriesOption

if TYPE_CHECKING:
    from ratingcore.administration.status import Status

SHOWN = 20


def status(
    report_format: ReportFormatOption = ReportFormat.TEXT,
    home: HomeOption = None,
    series: SeriesOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if someone must act, in any series.")
    ] = False,
) -> None:
    """Show the next list, what is held, refused or awaited, and what to do about each."""
    office = open_home(home)
    found = office.status(series)
    if report_format == ReportFormat.JSON:
        typer.echo(json.dumps(asdict(found), indent=2, default=str))
    else:
        _show(found)
    others = map(office.status, found.other_series) if check and not series else ()
    if check and any(each.calls_for_action for each in (found, *others)):
        raise typer.Exit(1)


def _show(found: "Status") -> None:
    say("\n".join(_calendar(found)))
    sections = {
        "Not loaded yet; the next run takes them": found.not_loaded,
        "Refused": [_refusal(file) for file in found.refused],
        "Held": [_tournament(row, found.series) for row in found.held],
        "Awaited": [_tournament(row, found.series) for row in found.awaited],
        "To review; a dismiss decision with the id closes one": [
            f"{item['item_id']} {item['tournament_id'] or ''}\n{item['message']}"
            for item in found.review_items
        ],
        "Appeals": [_appeal(row) for row in found.appeals],
    }
    for title, entries in sections.items():
        if entries:
            say(f"\n{title} ({len(entries):,})")
        for entry in entries[:SHOWN]:
            say("  " + entry.replace("\n", "\n    "))
        if len(entries) > SHOWN:
            say(f"  and {len(entries) - SHOWN:,} more: --format json has them all.")
    if any(item["kind"] == "doubtful_match" for item in found.review_items):
        say("\n`ratingcore review` weighs the doubtful matches, and drafts their link decisions.")
    if not any(sections.values()):
        say("Nothing is held, refused, awaited or open.")


def _calendar(found: "Status") -> Iterator[str]:
    if found.other_series:
        yield f"Series:      {found.series} (--series shows {', '.join(found.other_series)})"
    if found.latest_list is None:
        yield "No list is published yet. `ratingcore run --draft` shows what the inbox would give."
    else:
        yield f"Latest list: {found.latest_list}"
    if found.has_ended:
        yield "The series has ended."
    else:
        yield f"Next list:   {found.next_list}, due on {found.next_publication_date}"
    if found.is_overdue:
        yield f"Warning: list {found.next_list} is overdue. Publish it with `ratingcore run`."
    if found.blocked:
        yield "The last run published nothing:\n  " + found.blocked.replace("\n", "\n  ")
    yield from found.failures
    if found.draft_id:
        yield f"Draft {found.draft_id} waits for an approval, or for `ratingcore publish`."


def _refusal(file: dict[str, Any]) -> str:
    blocks = "\nNo list is published until it is mended or removed." * file["blocks_publication"]
    return f"{file['message']}{blocks}"


def _tournament(row: dict[str, Any], series: str) -> str:
    announced = f", {row['name']}, ended {row['end_date']}" if row["name"] else ""
    costs = " The player loses points unless it is excluded or waived (Art. 8.2)."
    is_costly = (series, row["kind"], row["reason"]) == ("fse", "foreign", "awaiting_results")
    remedy = row["suggestion"] or row["remedy"]
    return f"{row['tournament_id']}{announced}: {row['reason']}\n{remedy}{costs * is_costly}"


def _appeal(row: dict[str, Any]) -> str:
    state = {
        "open": "open",
        "escalated": "with the central president",
        "rejected": f"rejected, and can go to the central president until {row['escalate_until']}",
    }[row["status"]]
    late = " (too late, by Art. 9.1)" * (row["is_in_time"] is False)
    return (
        f"{row['appeal_id']} of member {row['member_code']} against list {row['list_id']}, "
        f"filed on {row['filed_on']}{late}: {state}"
    )
