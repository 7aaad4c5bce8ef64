"""Tells people that a task has failed or that an approval waits."""

import json
import os
from pkgutil import resolve_name
from typing import cast

from airflow.sdk import BaseNotifier, Context

from ratingcore.home import Home
from ratingcore.orchestration.reporting import log

CUT_OFF = "It was cut off, or its worker was lost.\nNothing is lost: clear the task."


def notifiers() -> list[BaseNotifier]:
    """The Airflow notifier that RATINGCORE_NOTIFIER names, if it names one."""
    name = os.environ.get("RATINGCORE_NOTIFIER")
    arguments = json.loads(os.environ.get("RATINGCORE_NOTIFIER_ARGUMENTS") or "{}")
    return [resolve_name(name)(**arguments)] if name else []


def notify(context: Context, headline: str, details: str) -> None:
    """The notifier's templates get both texts. Its own failure stops nothing."""
    for notifier in notifiers():
        try:
            notifier(cast(Context, {**context, "headline": headline, "details": details}))
        except Exception as error:
            log.warning("The notifier failed, so nobody was told: %r", error)


def tell_of_failure(context: Context) -> None:
    """On the run's page, unless a stage has put the cause there, and through the notifier."""
    from ratingcore.warehouse import stage_log

    home, task = Home.locate(), context["task_instance"]
    cause, dag_run = str(context.get("exception") or CUT_OFF), (task.dag_id, task.run_id)
    told = [each.message for each in stage_log.of_dag_run(home, dag_run)][-1:]
    if not any(message and cause.startswith(message) for message in told):
        stage_log.note(home, task.task_id, "failed", 0, {}, cause, dag_run)
    notify(context, f"{task.dag_id} failed at {task.task_id}", cause)
