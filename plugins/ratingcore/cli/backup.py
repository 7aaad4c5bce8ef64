"""`ratingcore backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from ratingcore.cli.console import say, showing_progress
from ratingcore.cli.options import HomeOption, output_path
from ratingcore.home import Home


def backup(
    out: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="A ZIP to write.")],
    home: HomeOption = None,
) -> None:
    """Write and check one file from which the home can be restored. A run may be under way."""
    from ratingcore.upkeep import backup as upkeep

    place = Home.locate(home)
    written = upkeep.backup(place, output_path(out, place))
    say(f"Wrote and checked {written}. It has personal data, so keep it as safe as the home.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False)],
    home: HomeOption = None,
) -> None:
    """Make a new home from a backup."""
    from ratingcore.upkeep import backup as upkeep

    place = Home.locate(home)
    with showing_progress() as progress:
        restored = upkeep.restore(place, file, progress)
    lists = f"Every list up to {restored.title} is as it was" if restored else "No list was"
    say(f"Restored {place.root}. {lists} published.")
