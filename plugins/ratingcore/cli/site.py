"""`ratingcore site`: the public pages."""

from pathlib import Path
from typing import Annotated

import typer

from ratingcore import clock
from ratingcore.cli.console import counted, say, showing_progress
from ratingcore.cli.options import HomeOption, SeriesOption, output_path
from ratingcore.home import Home


def site(
    out: Annotated[
        Path, typer.Option(metavar="DIR", file_okay=False, help="Empty, or an earlier site's.")
    ],
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Write a series' public pages as static files, in four languages."""
    from ratingcore.site.build import build_site

    place = Home.locate(home)
    with showing_progress() as progress:
        players = build_site(place, output_path(out, place), clock.now().date(), progress, series)
    say(f"Wrote the pages of {counted(players, 'player')}. Open {out / 'index.html'}")
