"""`ratingcore announce`: proposes announcements from results files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore.cli.options import HomeOption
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
    from ratingcore.spreadsheet import as_csv, as_shown

    proposals: list[Proposal] = []
    is_complete = True
    for name, submission in (each for file in dict.fromkeys(files) for each in _read(file)):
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


def _read(file: Path) -> list[tuple[str, "Submission"]]:
    from ratingcore.intake.behaviour import DEFAULT_SERIES
    from ratingcore.intake.containers import parts_of, read_part
    from ratingcore.intake.isolation import read_or_refuse

    with parts_of(file, DEFAULT_SERIES) as parts:
        read = [(f"{file.name}/{one.name}", read_part(file, one, DEFAULT_SERIES)) for one in parts]
    # A file for each round is still one tournament.
    if not read or all(submission.header.adds_rounds for _, submission in read):
        read = [(file.name, read[0][1] if read else read_or_refuse(file))]
    return [(printable(name), submission) for name, submission in read]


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
