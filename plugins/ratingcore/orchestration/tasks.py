"""The other stages as tasks. Each imports its stage as it runs, so that DAGs parse quickly."""

from typing import Any

from airflow.sdk import task
from airflow.sdk.exceptions import AirflowSkipException

from ratingcore import clock
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.orchestration.reporting import log, log_progress, refusal_fails_task


@task(multiple_outputs=False)
@refusal_fails_task()
def load() -> dict[str, int]:
    """Archives, journals and reads what is new in the inbox."""
    from ratingcore.stages.load import load

    loaded = load(Home.locate(), progress=log_progress)
    for message in (*loaded.refusals, *loaded.notes):
        log.warning("%s", message)
    return {"files": loaded.files_read, "games": loaded.games, "refused": len(loaded.refusals)}


@task(multiple_outputs=False)
@refusal_fails_task()
def clean(params: dict[str, Any] | None = None) -> dict[str, str]:
    """Builds the dbt models, and places each game in its list."""
    from ratingcore.stages import clean, pipeline, publish

    home, today = Home.locate(), clock.now().date()
    asked = (params or {}).get("through")
    through = RatingList.parse(asked) if asked else RatingList.latest_due(today)
    publish.require_ended(through, today)
    if pipeline.is_up_to_date(home, through):
        raise AirflowSkipException(pipeline.why_nothing_is_new(home, through))
    log_progress("Cleaning (dbt)", 0, 1)
    return {"run_id": clean.clean(home), "through": through.id}


@task
@refusal_fails_task()
def build(rated: dict[str, Any]) -> str:
    """Writes the candidate release from the dbt marts."""
    from ratingcore.stages.build import build

    build(Home.locate(), rated["run_id"], log_progress)
    return str(rated["run_id"])


@task(multiple_outputs=False)
@refusal_fails_task()
def audit(built: str) -> dict[str, Any]:
    """Runs the dbt tests and the Great Expectations suites on the candidate."""
    from ratingcore.stages.audit import audit

    log_progress("Auditing (dbt tests, Great Expectations)", 0, 1)
    draft = audit(Home.locate(), built)
    return {"draft_id": draft.release_id, "findings": draft.findings, **draft.summary}


@task
@refusal_fails_task()
def publish(audited: dict[str, Any], params: dict[str, Any] | None = None) -> list[str]:
    """Swaps the published link to the draft."""
    from ratingcore.stages.publish import publish

    log_progress("Publishing", 0, 1)
    return publish(Home.locate(), audited["draft_id"], (params or {}).get("acknowledge")).new_lists
