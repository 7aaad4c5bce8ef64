"""`ratingcore announce`: drafts announcements from results files."""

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
    """Print tournaments rows as CSV, drafted from the files' headers. Nothing is stored."""
    from ratingcore.intake.announcements import Draft, as_table, draft_announcements, left_to_fill
    from ratingcore.intake.isolation import read_or_refuse
    from ratingcore.spreadsheet import as_text

    drafts: list[Draft] = []
    is_complete = True
    for file in dict.fromkeys(files):
        name, submission = printable(file.name), read_or_refuse(file)
        if not _can_be_drafted(name, submission):
            is_complete = False
            continue
        if any(draft["results_file"] == name for draft in drafts):
            _tell(f"{name}: Two files have this name. Rename one, here and in results_file.")
        taken_ids = {draft["tournament_id"] for draft in drafts}
        for draft in draft_announcements(name, submission, taken_ids):
            drafts.append(draft)
            _tell(f"{draft['tournament_id']}: Fill in {', '.join(left_to_fill(draft))}.")
    if drafts:
        # As bytes, so that the table is UTF-8 whatever the terminal's encoding.
        typer.echo(as_text(as_table(drafts)).write_csv().encode(), nl=False)
    if not is_complete:
        raise typer.Exit(1)


def _can_be_drafted(name: str, submission: "Submission") -> bool:
    # Warnings too, as they tell of dates that are in doubt.
    for problem in submission.problems:
        _tell(problem.describe(name))
    if submission.is_refused:
        _tell(f"{name}: No row is drafted, as the file would be refused.")
    elif submission.kind != "results":
        _tell(f"{name}: No row is drafted, as this is the {submission.kind} table, not results.")
    return submission.kind == "results" and not submission.is_refused


def _tell(message: str) -> None:
    typer.echo(printable(message), err=True)
