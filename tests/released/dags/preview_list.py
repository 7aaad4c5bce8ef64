"""Refreshes live_ratings, the provisional ratings of the open period, behind the gate."""

from airflow.sdk import DAG

from ratingcore.orchestration import tasks
from ratingcore.orchestration.defaults import LISTS, LIVE_RATINGS, SUBMISSIONS, task_defaults

with DAG(
    "preview_list",
    description=__doc__,
    # After a publication too, for the files that came while it waited for its approval.
    schedule=SUBMISSIONS | LISTS,
    max_active_runs=1,
    default_args=task_defaults(),
    tags={"ratingcore"},
):
    tasks.preview.override(outlets=[LIVE_RATINGS])()
