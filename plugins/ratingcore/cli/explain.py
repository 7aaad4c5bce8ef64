"""`ratingcore explain`: a rating, game by game."""

from typing import Annotated

import typer

from ratingcore.cli.console import say, table
from ratingcore.cli.options import HomeOption, parse_list
from ratingcore.home import Home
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
    from ratingcore.explanation import periods, search, text
    from ratingcore.publish.reading import published_tables, require_list

    place = Home.locate(home)
    with published_tables(place) as connection:
        list_id = require_list(connection, rating_list.id if rating_list else None)
        found = search.find_member(connection, " ".join(member))
        code = found["member_code"]
        history = periods.periods_of(connection, [code])[code]
        tournaments = periods.tournament_verdicts(connection)
    manifests = periods.manifests(place)
    say(f"{search.describe(found)}, member {code}")
    say(f"List {list_id} ({manifests[list_id]['label']})\n")
    explanation = text.Explanation(found, history, tournaments, manifests)
    for block in explanation.of_list(list_id):
        say(block if isinstance(block, str) else table(*block))
