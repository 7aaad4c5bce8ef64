"""Each morning: fresh pages, a backup, pruning, and an alarm for a late list or a quiet inbox."""

from airflow.sdk import DAG, CronTriggerTimetable

from ratingcore.clock import ZURICH
from ratingcore.orchestration import upkeep_tasks
from ratingcore.orchestration.defaults import PAGES, task_defaults
from ratingcore.orchestration.settings import POOL

with DAG(
    "keep_house",
    description=__doc__,
    schedule=CronTriggerTimetable("0 8 * * *", timezone=ZURICH.key),
    max_active_runs=1,
    # None of them writes to the warehouse, and the alarm must not wait behind a stuck run.
    default_args=task_defaults() | {"pool": "default_pool"},
    tags={"ratingcore"},
):
    # For a list that came out on the terminal, and for who was suppressed or erased since.
    upkeep_tasks.hand_out.override(outlets=[PAGES], pool=POOL)(unless_current=True)
    upkeep_tasks.backup()
    upkeep_tasks.prune()
    upkeep_tasks.watch()
