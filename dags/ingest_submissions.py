"""Archives and loads the files that arrive in the inbox."""

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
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
    loaded = tasks.load.override(outlets=[SUBMISSIONS])()
    # They write nothing to the warehouse, so they need not wait for their turn.
    loaded >> tasks.report_refusals.override(pool="default_pool")()
    tasks.report_latecomers.override(pool="default_pool")(loaded)
    # The files may be only half of what is to come, so a person decides.
    tasks.first_list_is_due(loaded) >> TriggerDagRunOperator(
        task_id="ask_for_first_list", trigger_dag_id="publish_list", conf={"ask": True}
    )
