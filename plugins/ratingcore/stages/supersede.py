"""Replaces a series' latest list with a new edition, made from all that is now known."""

from collections.abc import Callable

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import editions, release
from ratingcore.publish.reading import published_series, published_tables
from ratingcore.publish.release import Release
from ratingcore.stages import access
from ratingcore.stages.audit import audit
from ratingcore.stages.build import build
from ratingcore.stages.clean import clean
from ratingcore.stages.findings import findings_of
from ratingcore.stages.load import load_if_changed
from ratingcore.stages.publish import publish
from ratingcore.stages.rate import rate
from ratingcore.warehouse import database, undo


def supersede(
    home: Home,
    reason: str,
    series: str | None = None,
    acknowledgement: str | None = None,
    progress: Progress = silently,
    is_wanted: Callable[[Release], bool] = lambda draft: True,
) -> Release | None:
    """None if the new edition is not wanted. Until it is published, nothing has changed."""
    if not reason.strip():
        raise RefusalError("A new edition needs a reason.\nIt is recorded with both editions.")
    own = published_series(home, series)
    with access.writing(home):
        load_if_changed(home)
        list_id = _latest_list(home, own.name)
        supersedes = editions.next_edition(
            home.published, release.read(home.published), own.name, reason
        )
        release.prune(home)
        # The run replaces the list's sealed rows, which the published edition still rests on.
        undo.begin(home)
        try:
            progress("Cleaning (dbt)", 0, 1)
            run_id = clean(home, superseding=own.name)
            rate(home, run_id, {own.name: own.lists.parse(list_id)}, progress)
            build(home, run_id, progress, supersedes)
            progress("Auditing (dbt tests, Great Expectations)", 0, 1)
            draft = audit(home, run_id, supersedes)
            _require_acknowledged(draft, acknowledgement)
            return publish(home, draft.release_id, acknowledgement) if is_wanted(draft) else None
        finally:
            access.abandon_new_edition(home)


def _latest_list(home: Home, series: str) -> str:
    with published_tables(home, series) as connection:
        rows = database.records(connection, "from lists order by list_id desc limit 1")
    if not rows or rows[0]["is_opening"]:
        raise RefusalError(
            "There is no list to supersede, and an opening list cannot be.\n"
            "Correct its ratings by decisions, or start a new home."
        )
    return str(rows[0]["list_id"])


def _require_acknowledged(draft: Release, acknowledgement: str | None) -> None:
    if draft.findings and not (acknowledgement or "").strip():
        names = ", ".join(each["name"] for each in draft.findings)
        raise RefusalError(
            f"Blocked by {names}. Nothing was published.\n"
            + "\n".join(each.as_text() for each in findings_of(draft))
            + '\nIf all is as it should be, add --acknowledge "REASON".'
        )
