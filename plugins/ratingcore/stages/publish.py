"""Publishes exactly one audited draft, or nothing."""

import re
import shlex
from datetime import date

from ratingcore import clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.publish import release, swap
from ratingcore.publish.release import Release
from ratingcore.stages import access, staleness
from ratingcore.stages.findings import findings_of
from ratingcore.warehouse import run, snapshot
from ratingcore.warehouse.stage_log import logged

_AGAIN = "Make a new draft with `ratingcore run --draft`."


@logged(lambda done: {"release_id": done.release_id, "adds_lists": done.adds_lists})
def publish(
    home: Home, draft_id: str, acknowledgement: str | None = None, approved_by: str | None = None
) -> Release:
    with access.writing(home):
        parent = release.published(home)
        if parent and parent.release_id == draft_id:
            return parent
        draft, folder = audited_draft(home, draft_id), home.releases / draft_id
        if draft.parent_id != (parent.release_id if parent else None):
            raise RefusalError(f"Draft {draft_id} does not follow the published release.\n{_AGAIN}")
        if draft.published_at or release.hashes_of_draft(home, folder) != draft.files:
            raise RefusalError(f"Draft {draft_id} has changed since it was audited.\n{_AGAIN}")
        for part in draft.parts.values():
            if part.new_lists:
                require_ended(part.parsed(part.last_list), date.fromisoformat(draft.built_on))
        if draft.adds_lists:
            _require_fresh(home, draft)
        if draft.findings and not (acknowledgement or "").strip():
            raise RefusalError(_findings_message(home, draft))
        with snapshot.refreshed_meanwhile(home):
            stamped = swap.stamp(folder, draft, clock.now(), acknowledgement, approved_by)
        swap.commit(home, stamped)
    return stamped


def audited_draft(home: Home, draft_id: str) -> Release:
    folder = home.releases / draft_id
    if not re.fullmatch(r"[0-9a-f]{12}", draft_id) or not (folder / release.RECORD).exists():
        raise RefusalError(f"There is no draft {draft_id}; each run replaces the last.\n{_AGAIN}")
    return release.read(folder)


def discard(home: Home, draft_id: str) -> None:
    """A rejected draft can no longer be published."""
    with access.warehouse(home) as connection:
        draft = release.waiting_draft(home)
        if draft and draft.release_id == draft_id:
            release.prune(home)
            run.end(connection)


def require_ended(rating_list: RatingList, day: date) -> None:
    if rating_list.period_end >= day:
        raise RefusalError(
            f"The period of list {rating_list.id} runs until {rating_list.period_end}, so on {day} "
            "it can only be previewed.\nUse `ratingcore run --draft`, or name an earlier list."
        )


def _require_fresh(home: Home, draft: Release) -> None:
    if changes := staleness.changes_since(home, draft):
        discard(home, draft.release_id)
        more = len(changes) - staleness.SHOWN
        raise RefusalError(
            f"Draft {draft.release_id} is out of date. Changed since it was made: "
            f"{', '.join(changes[: staleness.SHOWN])}{f' and {more:,} more' * (more > 0)}.\n"
            f"Nothing was published. {_AGAIN}"
        )


def _findings_message(home: Home, draft: Release) -> str:
    findings = findings_of(draft)
    return (
        f"Blocked by {', '.join(each.name for each in findings)}. Nothing was published.\n"
        + "\n".join(each.as_text() for each in findings)
        + f"\nThe report is {home.report_of(draft.run_id)}\nIf all is as it should be: "
        f'ratingcore publish {draft.release_id} --acknowledge "REASON" '
        f"--home {shlex.quote(str(home.root))}"
    )
