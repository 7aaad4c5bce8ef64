"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ratingcore.lists import RatingList


def parse_list(list_id: str) -> RatingList:
    try:
        return RatingList.parse(list_id)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def _parse_reason(reason: str) -> str:
    if not reason.strip():
        raise typer.BadParameter("Give a reason: it is recorded with the list.")
    return reason


HomeOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        file_okay=False,
        help="The folder that holds all state. Default: RATINGCORE_HOME, else ./ratingcore-home.",
    ),
]

AcknowledgeOption = Annotated[
    str | None,
    typer.Option(
        metavar="REASON",
        parser=_parse_reason,
        help="Publish despite plausibility findings, and record this reason with them.",
    ),
]

ListArgument = Annotated[
    RatingList, typer.Argument(metavar="LIST", parser=parse_list, help="A list, such as 2025-03.")
]
