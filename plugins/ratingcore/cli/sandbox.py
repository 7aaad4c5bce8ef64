"""`ratingcore sandbox`: a copy of the home to develop dbt models against."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption, SeriesOption, is_within, output_path
from ratingcore.errors import RefusalError
from ratingcore.home import Home


def sandbox(
    folder: Annotated[Path, typer.Argument(file_okay=False, help="A new or empty folder.")],
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Copy the warehouse and the dbt project into a folder where dbt runs by itself."""
    from ratingcore.stages.sandbox import make_sandbox

    place = Home.locate(home)
    if is_within(folder, place.inbox, place.models):
        raise RefusalError(f"{folder} is in a folder that each run reads.\nName another path.")
    make_sandbox(place, output_path(folder, place), series)
    say("The sandbox holds the members' private data. To work in it:")
    say(f"  cd {shlex.quote(str(folder))} && dbt build")
