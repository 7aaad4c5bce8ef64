"""Builds the public pages and the exports after a publication, and swaps them in whole."""

from airflow.sdk import DAG

from ratingcore.orchestration import upkeep_tasks
from ratingcore.orchestration.defaults import LISTS, PAGES, task_defaults

with DAG(
    "hand_out_list",
    description=__doc__,
    schedule=[LISTS],
    max_active_runs=1,
    default_args=task_defaults(),
    tags={"ratingcore"},
):
    upkeep_tasks.hand_out.override(outlets=[PAGES])()
