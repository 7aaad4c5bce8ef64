"""Publishes every rating list that is due: load → clean → rate → build → audit → publish."""

from airflow.sdk import DAG, CronTriggerTimetable, Param

from ratingcore.lists import LIST_ID_PATTERN
from ratingcore.orchestration import tasks
from ratingcore.orchestration.embedded import POOL
from ratingcore.orchestration.operator import RateListsOperator

with DAG(
    "publish_list",
    description=__doc__,
    # Art. 2.1: the second Saturday of odd months
    schedule=CronTriggerTimetable("0 6 * 1-11/2 6#2", timezone="Europe/Zurich"),
    max_active_runs=1,
    default_args={"pool": POOL},
    params={
        "through": Param(
            None,
            type=["null", "string"],
            pattern=f"^{LIST_ID_PATTERN}$",
            description="The last list to publish, as in 2025-03. Default: the latest that is due.",
        ),
        "acknowledge": Param(
            None, type=["null", "string"], description="A reason to publish despite findings."
        ),
    },
):
    started = tasks.clean()
    tasks.load() >> started
    rated = RateListsOperator(task_id="rate", started=started)
    tasks.publish(tasks.audit(tasks.build(rated.output)))
