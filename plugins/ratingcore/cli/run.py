"""`ratingcore run`, `publish`, `discard` and `supersede`: the DAG's stages, without Airflow."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore import clock
from ratingcore.api import open_home
from ratingcore.cli.console import is_on_terminal, say, showing_progress
from ratingcore.cli.options import (
    AcknowledgeOption,
    HomeOption,
    OnlySeriesOption,
    ReasonOption,
    SeriesOption,
    YesOption,
    parse_month,
)
from ratingcore.cli.summary import (
    not_repeating,
    show_changes,
    show_how_to_publish,
    show_loaded,
    show_release,
)
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList

if TYPE_CHECKING:
    from ratingcore.publish.release import Release

DraftArgument = Annotated[str, typer.Argument(help="As printed by `ratingcore run --draft`.")]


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
    yes: YesOption = False,
) -> None:
    """Load, clean, rate, audit and publish every list that is due. On a terminal, it asks first."""
    from ratingcore.intake.isolation import start_worker

    start_worker()
    from ratingcore.stages import pipeline, publish, rate

    office = open_home(home)
    place = office.home
    try:
        last_lists = office.last_lists(through, series)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--through") from error
    for last in last_lists.values():
        (rate.require_begun if draft else publish.require_ended)(last, clock.now().date())
    undecided = None
    with office.lock():
        with showing_progress() as progress:
            loaded = office.load(inbox, progress)
        show_loaded(loaded)
        with not_repeating(loaded), showing_progress() as progress:
            release = office.draft(through, progress, series)
        if release is None:
            say(pipeline.why_nothing_is_new(place, last_lists))
        elif draft:
            show_release(place, release)
        elif (
            yes
            or not (is_on_terminal() and release.adds_lists)
            or (release.findings and not acknowledge)
        ):
            show_release(place, office.publish(release, acknowledge))
        else:
            undecided = release
    # With no lock held, since the answer may be long in coming.
    if undecided and _is_wanted(place, undecided, f"Publish up to list {undecided.title}?"):
        show_release(place, office.publish(undecided, acknowledge))
    elif undecided:
        say("Nothing was published.")
        show_how_to_publish(place, undecided)


def supersede(
    reason: ReasonOption,
    acknowledge: AcknowledgeOption = None,
    yes: YesOption = False,
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Replace the latest list with a new edition. The one before stays stored, and marked."""
    office = open_home(home)
    with ExitStack() as stack:

        def is_wanted(draft: "Release") -> bool:
            stack.close()
            said = draft.supersedes or {}
            question = f"Publish this as edition {said['edition']} of list {said['list_id']}?"
            return yes or not is_on_terminal() or _is_wanted(office.home, draft, question)

        progress = stack.enter_context(showing_progress())
        done = office.supersede(reason, series, acknowledge, progress, is_wanted)
    if done and done.supersedes:
        show_release(office.home, done)
        say(
            "It is edition {edition} of list {list_id}. Hand it out again.".format(
                **done.supersedes
            )
        )
    else:
        say("Nothing was changed.")


def _is_wanted(home: Home, draft: "Release", question: str) -> bool:
    show_changes(home, draft)
    return typer.confirm(question)


def publish(
    draft_id: DraftArgument,
    acknowledge: AcknowledgeOption = None,
    home: HomeOption = None,
) -> None:
    """Publish exactly that draft, or refuse if it or the release before it has changed."""
    office = open_home(home)
    show_release(office.home, office.publish(draft_id, acknowledge))


def discard(draft_id: DraftArgument, home: HomeOption = None) -> None:
    """Drop a draft that is not to be published, so that previews go on."""
    from ratingcore.publish.release import waiting_draft

    office = open_home(home)
    waiting = waiting_draft(office.home)
    if waiting is None:
        raise RefusalError(f"No draft waits in {office.home.root}.\nNothing was changed.")
    if waiting.release_id != draft_id:
        raise RefusalError(
            f"The draft that waits is {waiting.release_id}.\nName that one to discard it."
        )
    office.discard(waiting)
    say(f"Discarded draft {draft_id}. Its files stay loaded, and count in the next run.")
