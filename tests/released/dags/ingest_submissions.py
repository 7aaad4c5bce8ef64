"""Archives and loads the files that arrive in the inbox."""

from airflow.sdk import DAG

from ratingcore.orchestration import tasks
from ratingcore.orchestration.defaults import INBOX, SUBMISSIONS, task_defaults

with DAG(
    "ingest_submissions",
    description=__doc__,
    schedule=[INBOX],
    max_active_runs=1,
    default_args=task_defaults(),
    tags={"ratingcore"},
):
    tasks.load.override(outlets=[SUBMISSIONS])()
