"""Refreshes `live_ratings` and the other tables of the present, and never adds a list."""

from datetime import timedelta

from ratingcore import clock
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.stages import access, pipeline
from ratingcore.stages.publish import publish
from ratingcore.warehouse import run


def why_not_now(home: Home) -> str | None:
    """A preview replaces the draft, so it gives way to a publication that is under way."""
    with access.warehouse(home) as connection:
        published, latest = release.published(home), run.latest(connection)
    if published is None:
        return "No list is published yet, and a preview must not publish the opening list."
    is_under_way = (
        latest is not None
        and not latest.is_preview
        and latest.parent_id == published.release_id
        and clock.now().date() <= latest.today + timedelta(days=release.DRAFT_DAYS)
    )
    return "A publication is under way, or waits for its approval." if is_under_way else None


def wait_no_longer(home: Home) -> None:
    """After a run that was refused. It left no draft that somebody could discard."""
    with access.warehouse(home) as connection:
        if not release.waiting_draft(home):
            run.end(connection)


def preview(home: Home, progress: Progress = silently) -> Release | str:
    """The new release, or why there is none."""
    with access.writing(home):
        if reason := why_not_now(home):
            return reason
        draft = pipeline.make_draft(home, None, progress)
        return publish(home, draft.release_id) if draft else pipeline.why_nothing_is_new(home, None)
