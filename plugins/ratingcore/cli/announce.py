"""`ratingcore announce`: proposes announcements from results files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore.cli.options import HomeOption
from ratingcore.home import Home
from ratingcore.printable import printable

if TYPE_CHECKING:
    from ratingcore.intake.submission import Submission


def announce(
    files: Annotated[
        list[Path], typer.Argument(exists=True, dir_okay=False, help="Results files.")
    ],
    home: HomeOption = None,
) -> None:
    """Print tournaments rows as CSV, proposed from the files' headers. Nothing is stored."""
    from ratingcore.intake.proposed_announcements import (
        Proposal,
        as_table,
        left_to_fill,
        propose_announcements,
    )
    from ratingcore.series_settings import series_names
    from ratingcore.spreadsheet import as_csv, as_shown

    series = series_names(Home.locate(home).rulebook_text())
    proposals: list[Proposal] = []
    is_complete = True
    for name, submission in (each for file in dict.fromkeys(files) for each in _read(file, series)):
        if not _can_be_proposed(name, submission):
            is_complete = False
            continue
        if any(proposal["results_file"] == name for proposal in proposals):
            _tell(f"{name}: Two files have this name. Rename one, here and in results_file.")
        taken_ids = {proposal["tournament_id"] for proposal in proposals}
        for proposal in propose_announcements(name, submission, taken_ids):
            proposals.append(proposal)
            _tell(f"{proposal['tournament_id']}: Fill in {', '.join(left_to_fill(proposal))}.")
    if proposals:
        # As bytes, so that the table is UTF-8 whatever the terminal's encoding.
        typer.echo(as_csv(as_shown(as_table(proposals))), nl=False)
    if not is_complete:
        raise typer.Exit(1)


def _read(file: Path, series: tuple[str, ...]) -> list[tuple[str, "Submission"]]:
    from ratingcore.ingestion.reading import read_parts

    parts = read_parts(file, series)
    # A file for each round is still one tournament.
    if all(part.submission.header.adds_rounds for part in parts):
        return [(printable(file.name), parts[0].submission)]
    return [(printable(part.path), part.submission) for part in parts]


def _can_be_proposed(name: str, submission: "Submission") -> bool:
    # Warnings too, as they tell of dates that are in doubt.
    for problem in submission.problems:
        _tell(problem.describe(name))
    if submission.is_refused:
        _tell(f"{name}: No row is proposed, as the file would be refused.")
    elif submission.kind != "results":
        _tell(f"{name}: No row is proposed, as this is the {submission.kind} table, not results.")
    return submission.kind == "results" and not submission.is_refused


def _tell(message: str) -> None:
    typer.echo(printable(message), err=True)
