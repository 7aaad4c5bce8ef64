"""`ratingcore explain`: a rating, game by game."""

from typing import Annotated

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption, SeriesOption, list_of, parse_month
from ratingcore.lists import RatingList


def explain(
    member: Annotated[list[str], typer.Argument(metavar="MEMBER", help="A member code or a name.")],
    rating_list: Annotated[
        RatingList | None,
        typer.Option("--list", metavar="LIST", parser=parse_month, help="Default: the latest."),
    ] = None,
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Explain a member's rating on a list: each game, each other cause, and the sum."""
    from ratingcore.publish.reading import published_series

    office = open_home(home)
    rating_list = rating_list and list_of(published_series(office.home, series), rating_list)
    say(office.explain(" ".join(member), rating_list, series).text)
