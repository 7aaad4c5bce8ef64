"""`ratingcore run` and `ratingcore publish`: the stages of the DAG, without Airflow."""

from pathlib import Path
from typing import Annotated

import typer

from ratingcore import clock
from ratingcore.api import open_home
from ratingcore.cli.console import say, showing_progress
from ratingcore.cli.options import AcknowledgeOption, HomeOption, OnlySeriesOption, parse_month
from ratingcore.cli.summary import show_loaded, show_release
from ratingcore.lists import RatingList


def run(
    inbox: Annotated[
        Path | None,
        typer.Argument(exists=True, file_okay=False, help="Default: the home's inbox/."),
    ] = None,
    through: Annotated[
        RatingList | None,
        typer.Option(
            metavar="LIST",
            parser=parse_month,
            help="The last list. Default: the latest that is due.",
        ),
    ] = None,
    draft: Annotated[
        bool, typer.Option("--draft", help="Stop before publishing, and show what would change.")
    ] = False,
    acknowledge: AcknowledgeOption = None,
    home: HomeOption = None,
    series: OnlySeriesOption = None,
) -> None:
    """Load, clean, rate, audit and publish every list that is due."""
    from ratingcore.stages import pipeline, publish, rate

    office = open_home(home)
    place = office.home
    try:
        last_lists = office.last_lists(through, series)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--through") from error
    for last in last_lists.values():
        (rate.require_begun if draft else publish.require_ended)(last, clock.now().date())
    with office.lock():
        with showing_progress() as progress:
            loaded = office.load(inbox, progress)
        show_loaded(loaded)
        with showing_progress() as progress:
            release = office.draft(through, progress, series)
        if release is None:
            say(pipeline.why_nothing_is_new(place, last_lists))
        elif draft:
            show_release(place, release)
        else:
            show_release(place, office.publish(release, acknowledge))


def publish(
    draft_id: Annotated[str, typer.Argument(help="As printed by `ratingcore run --draft`.")],
    acknowledge: AcknowledgeOption = None,
    home: HomeOption = None,
) -> None:
    """Publish exactly that draft, or refuse if it or the release before it has changed."""
    office = open_home(home)
    show_release(office.home, office.publish(draft_id, acknowledge))
