"""The rating step as an Airflow operator."""

from collections.abc import Sequence
from typing import Any

from airflow.sdk import BaseOperator, Context
from airflow.sdk.exceptions import AirflowSkipException

from ratingcore.home import Home
from ratingcore.lists import MonthlyList
from ratingcore.orchestration.reporting import log_counts, log_progress, refusal_fails_task


class RateListsOperator(BaseOperator):
    """Rates every unpublished list up to `through`, period by period, and seals them as drafts.

    `started` is the clean task's result. The operator hands it on with the new lists added.
    """

    template_fields: Sequence[str] = ("started",)

    def __init__(self, *, started: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.started = started

    def execute(self, context: Context) -> dict[str, Any]:
        from ratingcore.stages import pipeline, rate
        from ratingcore.through import Through

        home = Home.locate()
        through: Through = self.started["through"] and MonthlyList.parse(self.started["through"])
        if last_lists := self.started.get("last_lists"):
            through = {name: MonthlyList.parse(list_id) for name, list_id in last_lists.items()}
        with refusal_fails_task():
            new_lists = rate.rate(home, self.started["run_id"], through, log_progress)
        if new_lists is None:
            raise AirflowSkipException(pipeline.why_nothing_is_new(home, through))
        return log_counts({**self.started, "new_lists": new_lists})
