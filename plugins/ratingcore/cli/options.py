"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import MonthlyList, RatingList
from ratingcore.series import SERIES, Series


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def is_within(path: Path, *places: Path) -> bool:
    """Any of them may be a link, as an inbox on a file share is."""
    return any(path.resolve().is_relative_to(place.resolve()) for place in places)


def output_path(path: Path, home: Home) -> Path:
    """The path with its folder made, unless writing there would damage the home."""
    resolved = path.resolve()
    stores = (home.archive, home.releases, home.published, home.warehouse, home.further_series)
    own = (*stores, home.web_office, home.rulebook, home.invoice_settings)
    if home.root.is_relative_to(resolved) or is_within(path, *own):
        raise RefusalError(f"{path} is part of the home's own records.\nName another path.")
    resolved.parent.mkdir(parents=True, exist_ok=True)
    return resolved


def parse_list(list_id: str) -> RatingList:
    try:
        return RatingList.parse(list_id)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def parse_month(list_id: str) -> RatingList:
    """A list of any series. The command checks it against its own once that is known."""
    try:
        return MonthlyList.parse(list_id)
    except ValueError as error:
        raise typer.BadParameter(
            f"{list_id!r} is not a list. Name it by its {RatingList.NAMED_BY}. "
            "FIDE's series have one in every month."
        ) from error


def list_of(series: Series, rating_list: RatingList) -> RatingList:
    try:
        return series.lists.parse(rating_list.id)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def _parse_series(name: str) -> str:
    spelt = name.strip().lower().replace("-", "_")
    if spelt not in SERIES:
        raise typer.BadParameter(f"{name!r} is not a series. There are {', '.join(SERIES)}.")
    return spelt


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

ReasonOption = Annotated[
    str, typer.Option(metavar="TEXT", parser=_parse_reason, help="Why. It is recorded.")
]

YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]

ListArgument = Annotated[
    RatingList, typer.Argument(metavar="LIST", parser=parse_month, help="A list, such as 2025-03.")
]

SeriesOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        parser=_parse_series,
        help="fse, fide, fide_rapid or fide_blitz. Default: the home's first.",
    ),
]

OnlySeriesOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", parser=_parse_series, help="Only this series. Default: all."),
]

ReportFormatOption = Annotated[ReportFormat, typer.Option("--format", help="json is for programs.")]
