"""The other stages as tasks. Each imports its stage as it runs, so that DAGs parse quickly."""

from typing import Any

from airflow.sdk import get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException

from ratingcore import clock, jobs
from ratingcore.api import open_home
from ratingcore.errors import BusyError, RefusalError
from ratingcore.home import Home
from ratingcore.orchestration.alerts import notify
from ratingcore.orchestration.reporting import (
    START_AFRESH,
    log,
    log_counts,
    log_progress,
    refusal_fails_task,
)
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.warehouse import durable, stage_log


@task
@refusal_fails_task()
def load() -> dict[str, Any]:
    """Archives, journals and reads what is new in the inbox."""
    loaded = open_home().load(progress=log_progress)
    for message in (*loaded.refusals, *loaded.notes):
        log.warning("%s", message)
    counts = {"files": loaded.files_read, "games": loaded.games, "refused": len(loaded.refusals)}
    return log_counts(counts | {"tries": get_current_context()["task_instance"].try_number})


def _may_have_files(loaded: Any) -> bool:
    """An earlier try may have loaded them before it was cut off."""
    return bool(loaded["files"] or loaded.get("tries", 1) > 1)


@task
@refusal_fails_task()
def report_refusals() -> None:
    """Fails once for each file that is refused, so that the run is red and someone is told."""
    home = Home.locate()
    # Whichever run or command loaded it.
    refused, told = (
        durable.read_json(path) if path.exists() else []
        for path in (home.refusals, home.reported_refusals)
    )
    durable.write_json(home.reported_refusals, refused)
    if message := "\n".join(file["message"] for file in refused if file not in told):
        raise RefusalError(message)


@task
@refusal_fails_task()
def report_latecomers(loaded: Any) -> None:
    """An approval's page cannot change, so its reader is told what the draft lacks."""
    from ratingcore.administration.latecomers import latecomers_notice

    home = Home.locate()
    draft = release.waiting_draft(home) if _may_have_files(loaded) else None
    if not draft or not (notice := latecomers_notice(home, draft)):
        raise AirflowSkipException("No waiting draft lacks a file.")
    log.warning("%s", notice)
    notify(get_current_context(), f"Draft {draft.release_id} lacks new files", notice)


@task
@refusal_fails_task()
def first_list_is_due(loaded: Any) -> None:
    """The run that Airflow makes at its start finds nothing in an empty inbox."""
    status = open_home().status() if _may_have_files(loaded) else None
    if not status or status.latest_list or status.draft_id or not status.is_overdue:
        raise AirflowSkipException("No first list is waiting to be made.")


@task(trigger_rule="one_failed")
def resume_previews() -> None:
    """After a rejection or a failure, for the files that came meanwhile."""
    from ratingcore.stages.preview import wait_no_longer

    try:
        wait_no_longer(Home.locate())
    except BusyError:
        raise
    except RefusalError as refusal:
        # The task that failed has told of it.
        raise AirflowSkipException(str(refusal)) from None


@task
@refusal_fails_task()
def clean() -> dict[str, Any]:
    """Builds the dbt models, and places each game in its list."""
    from ratingcore.stages import clean, pipeline, publish

    home, today = Home.locate(), clock.now().date()
    asked = get_current_context()["params"]
    try:
        through = open_home().last_lists(asked.get("through"), asked.get("series"))
    except ValueError as error:
        raise RefusalError(f"{error}\nTrigger again with another `through`, or none.") from error
    for last in through.values():
        publish.require_ended(last, today)
    if pipeline.is_up_to_date(home, through):
        stage_log.note_up_to_date(home)
        raise AirflowSkipException(pipeline.why_nothing_is_new(home, through))
    log_progress("Cleaning (dbt)", 0, 1)
    run_id = clean.clean(home)
    last_lists = {name: last.id for name, last in through.items()}
    started = {"run_id": run_id, "through": max(last_lists.values()), "last_lists": last_lists}
    return log_counts(started | clean.placed_counts(home))


@task
@refusal_fails_task()
def build(rated: Any) -> dict[str, Any]:
    """Writes the candidate release from the dbt marts."""
    from ratingcore.stages.build import build

    rows = build(Home.locate(), rated["run_id"], log_progress)
    return log_counts({"run_id": rated["run_id"], **rows})


@task
@refusal_fails_task()
def audit(built: Any) -> dict[str, Any]:
    """Runs the dbt tests and the Great Expectations suites on the candidate."""
    from ratingcore.quality.check import Check, describe
    from ratingcore.stages.audit import audit

    log_progress("Auditing (dbt tests, Great Expectations)", 0, 1)
    draft = audit(Home.locate(), built["run_id"])
    for warning in draft.warnings:
        log.warning("%s", describe(Check(**warning)))
    findings = [finding["name"] for finding in draft.findings]
    return log_counts(
        {"draft_id": draft.release_id, "checks": len(draft.checks), "findings": findings}
    )


@task
@refusal_fails_task(START_AFRESH)
def publish(approved: Any) -> dict[str, Any]:
    """Swaps the published link to exactly the approved draft."""
    if not approved:
        raise RefusalError("No draft was approved: marking a task as a success is no approval.")
    log_progress("Publishing", 0, 1)
    office, draft_id = open_home(), approved["draft_id"]
    # A preview may have followed it before this task was tried again.
    done = _published(office.home, draft_id) or office.publish(
        draft_id, approved.get("acknowledgement"), approved.get("approved_by")
    )
    return _release_counts(done)


def _published(home: Home, draft_id: str) -> Release | None:
    releases = release.latest_releases(home)
    return next((each for each in releases if each.release_id == draft_id), None)


def _release_counts(done: Release) -> dict[str, Any]:
    parts = done.parts.items()
    lists = [done.named(name, each) for name, part in parts for each in part.new_lists]
    new = done.parts[done.first_series].summary["lists"]
    counts = {"games": sum(each["games_counted"] for each in new)}
    if new:
        counts["players"] = new[-1]["players"]
    return log_counts({"release_id": done.release_id, "lists": lists, **counts})


@task
@refusal_fails_task()
def preview() -> dict[str, Any]:
    """Cleans, rates, builds, audits and publishes under one lock, and adds no list."""
    from ratingcore.stages.preview import preview

    done = preview(Home.locate(), log_progress)
    if isinstance(done, str):
        raise AirflowSkipException(done)
    held, to_review = len(done.running.summary["held"]), done.running.summary["open_review_items"]
    return log_counts({"release_id": done.release_id, "held": held, "to_review": to_review})


@task
@refusal_fails_task()
def do_job() -> dict[str, Any]:
    """Makes, publishes or discards a draft, as someone asked in the web office."""
    job = _job_of_this_run()
    if job is None:
        number = get_current_context()["params"]["job"]
        raise RefusalError(f"No job {number} is waiting.\nOnly the web office starts this DAG.")
    if not job.has_ended:
        job = jobs.perform(Home.locate(), job.number, log_progress)
    if job.state == "failed":
        raise RefusalError(job.message)
    return log_counts({"work": job.work, "asked_by": job.asked_by, **job.arguments})


def _job_of_this_run() -> jobs.Job | None:
    try:
        return jobs.read(Home.locate(), get_current_context()["params"]["job"])
    except FileNotFoundError:
        return None


@task
def after_publication(done: Any) -> dict[str, Any]:
    """Tells the DAGs that follow a publication."""
    if done["work"] != "publish" or not (found := _published(Home.locate(), done["draft_id"])):
        raise AirflowSkipException("Nothing was published.")
    return _release_counts(found)


@task(trigger_rule="all_done")
def after_discarding() -> None:
    """Previews go on, for the files that came while the draft waited."""
    job = _job_of_this_run()
    # A publication discards a draft that it finds to be out of date.
    if not job or (job.work, job.state) not in (("discard", "done"), ("publish", "failed")):
        raise AirflowSkipException("Nothing was discarded.")
