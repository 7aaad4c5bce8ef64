"""Each morning: a backup, pruning, metrics, and an alarm for a late list or a quiet inbox."""

from airflow.sdk import DAG, CronTriggerTimetable

from ratingcore.orchestration import upkeep_tasks
from ratingcore.orchestration.defaults import task_defaults

with DAG(
    "keep_house",
    description=__doc__,
    schedule=CronTriggerTimetable("0 8 * * *", timezone="Europe/Zurich"),
    max_active_runs=1,
    # None of them writes to the warehouse, and the alarm must not wait behind a stuck run.
    default_args=task_defaults() | {"pool": "default_pool"},
    tags={"ratingcore"},
):
    upkeep_tasks.back_up()
    upkeep_tasks.prune()
    upkeep_tasks.watch()
