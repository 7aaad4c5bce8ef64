"""Publishes every rating list that is due, with an approval if the gate has findings."""

from airflow.sdk import DAG, CronTriggerTimetable, Param

from ratingcore.lists import LIST_ID_PATTERN
from ratingcore.orchestration import tasks
from ratingcore.orchestration.approval import ApproveDraftOperator
from ratingcore.orchestration.defaults import LISTS, task_defaults
from ratingcore.orchestration.operator import RateListsOperator

with DAG(
    "publish_list",
    description=__doc__,
    # Art. 2.1: the second Saturday of odd months. One run takes all lists that were missed.
    schedule=CronTriggerTimetable(
        "0 6 * 1-11/2 6#2", timezone="Europe/Zurich", run_immediately=True
    ),
    catchup=False,
    max_active_runs=1,
    default_args=task_defaults(),
    tags={"ratingcore"},
    params={
        "through": Param(
            None,
            type=["null", "string"],
            pattern=f"^{LIST_ID_PATTERN}$",
            description="The last list to publish, as in 2025-03. Default: the latest that is due.",
        )
    },
):
    started = tasks.clean()
    tasks.load() >> started
    rated = RateListsOperator(task_id="rate", started=started)
    audited = tasks.audit(tasks.build(rated.output))
    reason = Param(None, type=["null", "string"], description="It is recorded with the list.")
    approved = ApproveDraftOperator(task_id="approve", audited=audited, params={"reason": reason})
    tasks.publish.override(outlets=[LISTS])(approved.output)
