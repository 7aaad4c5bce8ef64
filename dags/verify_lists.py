"""Proves each week that every published list follows from the archive."""

from datetime import timedelta

from airflow.sdk import DAG, CronTriggerTimetable

from ratingcore.clock import ZURICH
from ratingcore.orchestration import upkeep_tasks
from ratingcore.orchestration.defaults import task_defaults

with DAG(
    "verify_lists",
    description=__doc__,
    schedule=CronTriggerTimetable("0 4 * * 1", timezone=ZURICH.key),
    max_active_runs=1,
    default_args=task_defaults() | {"execution_timeout": timedelta(hours=6)},
    tags={"ratingcore"},
):
    upkeep_tasks.verify()
