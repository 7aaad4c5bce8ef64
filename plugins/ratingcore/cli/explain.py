"""`ratingcore explain`: a rating, game by game."""

from enum import StrEnum
from typing import Annotated

import typer

from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption, SeriesOption, list_of, parse_month
from ratingcore.home import Home
from ratingcore.lists import RatingList


class Language(StrEnum):
    DE = "de"
    FR = "fr"
    IT = "it"
    EN = "en"


def explain(
    member: Annotated[list[str], typer.Argument(metavar="MEMBER", help="A member code or a name.")],
    rating_list: Annotated[
        RatingList | None,
        typer.Option("--list", metavar="LIST", parser=parse_month, help="Default: the latest."),
    ] = None,
    home: HomeOption = None,
    series: SeriesOption = None,
    language: Annotated[Language, typer.Option(help="Of the explanation.")] = Language.EN,
    draft: Annotated[
        str | None, typer.Option(metavar="ID", help="Look into this draft, which is not published.")
    ] = None,
) -> None:
    """Explain a member's rating on a list: each game, each other cause, and the sum."""
    from ratingcore.explanation.member import explain_rating
    from ratingcore.publish.reading import published_series

    place = Home.locate(home)
    list_id = (
        list_of(published_series(place, series, draft), rating_list).id if rating_list else None
    )
    say(explain_rating(place, " ".join(member), list_id, series, language.value, draft).text)
