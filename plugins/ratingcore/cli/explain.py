"""`ratingcore explain`: a rating, game by game."""

from typing import Annotated

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption, parse_list
from ratingcore.lists import RatingList


def explain(
    member: Annotated[list[str], typer.Argument(metavar="MEMBER", help="A member code or a name.")],
    rating_list: Annotated[
        RatingList | None,
        typer.Option("--list", metavar="LIST", parser=parse_list, help="Default: the latest."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Explain a member's rating on a list: each game, each other cause, and the sum."""
    say(open_home(home).explain(" ".join(member), rating_list).text)
