"""`ratingcore fide-report`: the TRF files to upload to FIDE."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import counted, say, table
from ratingcore.cli.options import HomeOption, OnlySeriesOption, is_within, output_path, parse_month
from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList

if TYPE_CHECKING:
    from ratingcore.administration.fide_report import Upload


def fide_report(
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="Where to write.")],
    tournaments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOURNAMENT]...", help="Default: all of the unpublished lists."),
    ] = None,
    rating_list: Annotated[
        RatingList | None,
        typer.Option("--list", metavar="LIST", parser=parse_month, help="Only those of this list."),
    ] = None,
    series: OnlySeriesOption = None,
    home: HomeOption = None,
) -> None:
    """Write the TRF files to upload to FIDE, and list the players who need a FIDE id."""
    office = open_home(home)
    if is_within(out, office.home.inbox):
        raise RefusalError(f"{out} is in the inbox, which each run reads.\nName another folder.")
    folder = output_path(out, office.home)
    report = office.fide_report(tournaments or (), rating_list, series)
    for upload in report.uploads:
        folder.mkdir(exist_ok=True)
        name = upload.file_name
        (folder / name).write_bytes(upload.text.encode("ascii"))
        games = counted(upload.games, "game")
        say(f"Wrote {out / name}: {games}, for {upload.series} {upload.list_id}.")
        for what in upload.lacks:
            say(f"  It lacks {what}.")
    for tournament_id, why in report.left_out.items():
        say(f"Not written: {tournament_id} ({why})")
    _show_those_without_id(report.uploads)
    if not report.uploads:
        say("There is nothing to report.")
        if not (rating_list or tournaments):
            say("To report the tournaments of a published list, name it with --list.")
    if set(report.left_out) and tournaments:
        raise typer.Exit(1)


def _show_those_without_id(uploads: list["Upload"]) -> None:
    rows = {
        (
            one.name or "?",
            one.member_code or "guest",
            one.birth_year,
            ", ".join(map(str, one.namesakes)),
        )
        for upload in uploads
        for one in upload.without_id
    }
    if rows:
        say(f"\nIn need of a FIDE id ({len(rows):,}):")
        headings = ["player", "member", "born", "on FIDE's list by name and year"]
        say(table(headings, sorted(rows, key=str)))
