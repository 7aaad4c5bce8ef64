"""`ratingcore erase`: removes a person from all that the home has stored."""

from typing import Annotated

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import counted, is_on_terminal, say, showing_progress
from ratingcore.cli.options import HomeOption, YesOption
from ratingcore.errors import RefusalError

SHOWN = 50


def erase(
    member: Annotated[list[str], typer.Argument(metavar="MEMBER", help="A member code or a name.")],
    yes: YesOption = False,
    home: HomeOption = None,
) -> None:
    """Remove a person's name, birth date and ids for good. Their games stay, under the code."""
    from ratingcore.erasure.erase import who_would_be_erased

    office = open_home(home)
    code, described = who_would_be_erased(office.home, " ".join(member))
    if not yes:
        say(
            f"This erases {described}, member {code}, from the archive and all else. "
            "It cannot be undone."
        )
        if not is_on_terminal():
            raise RefusalError("Nothing was erased.\nIn a script, add --yes.")
        typer.confirm("Erase this person?", abort=True)
    with showing_progress() as progress:
        erased = office.erase(code, progress)
    files = counted(erased.redacted_files, "archived file")
    say(f"Erased member {', '.join(erased.codes)} from {files}. Every rating is as it was.")
    if paths := erased.still_named_in:
        say(
            "These are not ours to change, and still name the person or a namesake. "
            "Take them out before the next load, or a file's name comes back:"
        )
        say("\n".join(f"  {path}" for path in paths[:SHOWN]))
        if len(paths) > SHOWN:
            say(f"  and {len(paths) - SHOWN:,} more")
    say(
        "Earlier backups, exports, invoices, pages and sandboxes still name them too. "
        "Make a new backup and new pages, and delete the old ones."
    )
