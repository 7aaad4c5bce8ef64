"""Publishes every rating list that is due, with an approval if the gate has findings."""

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Param

from ratingcore.orchestration import tasks
from ratingcore.orchestration.approval import ApproveDraftOperator
from ratingcore.orchestration.defaults import LISTS, SUBMISSIONS, task_defaults
from ratingcore.orchestration.operator import RateListsOperator
from ratingcore.orchestration.schedule import publication_days
from ratingcore.series import SERIES

with DAG(
    "publish_list",
    description=__doc__,
    schedule=publication_days(),
    catchup=False,
    max_active_runs=1,
    default_args=task_defaults(),
    tags={"ratingcore"},
    params={
        "through": Param(
            None,
            type=["null", "string"],
            description="The last list to publish, as in 2025-03. Default: the latest that is due.",
        ),
        "series": Param(
            None,
            type=["null", "string"],
            enum=[None, *SERIES],
            description="Add lists to this series only. Default: to all.",
        ),
        "ask": Param(
            False, type="boolean", description="Ask for an approval, with no finding too."
        ),
    },
):
    started = tasks.clean()
    tasks.load() >> started
    rated = RateListsOperator(task_id="rate", started=started)
    audited = tasks.audit(tasks.build(rated.output))
    reason = Param(None, type=["null", "string"], description="It is recorded with the list.")
    approved = ApproveDraftOperator(task_id="approve", audited=audited, params={"reason": reason})
    published = tasks.publish.override(outlets=[LISTS])(approved.output)
    tasks.resume_previews.override(outlets=[SUBMISSIONS])() << [approved, published]
    # A run takes the state of its last tasks, and resume_previews succeeds after a failure.
    published >> EmptyOperator(task_id="published")
