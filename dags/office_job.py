"""Does what someone asked for in the web office: makes, publishes or discards a draft."""

from airflow.sdk import DAG, Param

from ratingcore.orchestration import tasks
from ratingcore.orchestration.client import JOB_DAG
from ratingcore.orchestration.defaults import LISTS, SUBMISSIONS, task_defaults

with DAG(
    JOB_DAG,
    description=__doc__,
    max_active_runs=1,
    default_args=task_defaults(),
    tags={"ratingcore"},
    params={"job": Param(0, type="integer", description="The web office gives the job's number.")},
):
    done = tasks.do_job()
    tasks.after_publication.override(outlets=[LISTS])(done)
    done >> tasks.after_discarding.override(outlets=[SUBMISSIONS])()
