"""The stages from loaded files to an audited draft, for callers without Airflow."""

from ratingcore import clock
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.quality import plausibility
from ratingcore.stages import access
from ratingcore.stages.audit import audit
from ratingcore.stages.build import build, copying_ahead
from ratingcore.stages.clean import clean
from ratingcore.stages.rate import rate
from ratingcore.through import Through, last_lists
from ratingcore.warehouse import journal, project, stage_log


def is_up_to_date(home: Home, through: Through) -> bool:
    """Whether nothing is loaded, or the release has that list, every load, rule and model."""
    current, last_load = release.published(home), journal.latest(home, "load")
    return last_load is None or (
        current is not None
        and last_load["number"] == current.loaded_through
        and home.rulebook_text() == current.rulebook
        and all(
            last.id <= current.last_list_of(name)
            for name, last in last_lists(current.rulebook, through).items()
        )
        and _has_all_models(home, current)
    )


def _has_all_models(home: Home, current: Release) -> bool:
    recorded = current.summary.get("models")
    return bool(recorded == project.digest(home)) if recorded else not home.models.exists()


def make_draft(home: Home, through: Through, progress: Progress = silently) -> Release | None:
    """An audited draft of every list up to `through`, or None if there is nothing new."""
    # Held open, the warehouse is not closed and opened again between the stages.
    with access.warehouse(home):
        if is_up_to_date(home, through):
            stage_log.note_up_to_date(home)
            return None
        progress("Cleaning (dbt)", 0, 1)
        plausibility.start_ahead()
        ends = [last.period_end for last in last_lists(home.rulebook_text(), through).values()]
        with copying_ahead(home) as inherited:
            run_id = clean(home, is_preview=not ends or max(ends) >= clock.now().date())
            if rate(home, run_id, through, progress) is None:
                return None
            build(home, run_id, progress, None, inherited)
        progress("Auditing (dbt tests, Great Expectations)", 0, 1)
        return audit(home, run_id)


def why_nothing_is_new(home: Home, through: Through) -> str:
    current = release.published(home)
    if current:
        return f"Nothing is new. The latest published list is {current.title}."
    last = max((each.id for each in last_lists(home.rulebook_text(), through).values()), default="")
    return (
        f"Nothing to publish: no opening list or announced tournament is loaded"
        f"{f' up to list {last}' if last else ''}. The home's inbox is {home.inbox}"
    )
