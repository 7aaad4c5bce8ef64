"""Asks a person in Airflow's own interface before a draft is published."""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.sdk import Context
from airflow.sdk.exceptions import AirflowFailException

from ratingcore.home import Home
from ratingcore.orchestration.defaults import notifiers
from ratingcore.orchestration.reporting import refusal_fails_task
from ratingcore.publish.release import DRAFT_DAYS, Release

APPROVE, REJECT = "Approve", "Reject"
SHOWN = 10


class ApproveDraftOperator(HITLOperator):
    """Waits, holding no lock, if the draft has findings or RATINGCORE_APPROVAL is `always`.

    `audited` is the audit task's result. The operator's own is what the publish task needs.
    """

    template_fields: Sequence[str] = ("audited",)

    def __init__(self, *, audited: Any, **kwargs: Any) -> None:
        super().__init__(
            subject="Publish this draft?",
            options=[APPROVE, REJECT],
            notifiers=notifiers(),
            response_timeout=timedelta(days=DRAFT_DAYS),
            **kwargs | {"retries": 0, "execution_timeout": None, "pool": "default_pool"},
        )
        self.audited = audited

    def execute(self, context: Context) -> dict[str, Any]:
        from ratingcore.stages.publish import audited_draft

        home = Home.locate()
        with refusal_fails_task():
            draft = audited_draft(home, self.audited["draft_id"])
            is_asked_for = os.environ.get("RATINGCORE_APPROVAL", "").lower() == "always"
            if draft.findings or (is_asked_for and draft.new_lists):
                self.subject = f"Publish list {draft.last_list} (draft {draft.release_id})?"
                self.body = "\n\n".join(describe(home, draft))
                super().execute(context)
        return {"draft_id": draft.release_id}

    def execute_complete(self, context: Context, event: dict[str, Any]) -> dict[str, Any]:
        from ratingcore.stages.publish import discard

        answer = super().execute_complete(context, event)
        draft_id, person = self.audited["draft_id"], answer["responded_by_user"]["name"]
        reason = (answer["params_input"].get("reason") or "").strip()
        if answer["chosen_options"] != [APPROVE]:
            discard(Home.locate(), draft_id)
            raise AirflowFailException(f"{person} rejected draft {draft_id}. {reason}")
        return {
            "draft_id": draft_id,
            "approved_by": person,
            "acknowledgement": reason or f"Approved in Airflow by {person}",
        }


def describe(home: Home, draft: Release) -> Iterator[str]:
    """What would change, in Markdown."""
    from ratingcore.publish.difference import draft_difference

    for finding in draft.findings:
        yield f"**Finding: {_literal(finding['name'])}.** Expected: {finding['description']}"
        yield _table(finding["rows"][:SHOWN], finding["failures"])
    if lists := draft.summary["lists"]:
        yield "**New lists**"
        yield _table(lists[-SHOWN:], len(lists))
    for title, excerpt in draft_difference(home, draft, SHOWN).items():
        yield f"**{title}**\n\n{_table(excerpt.rows, excerpt.total)}"
    yield f"The run's report: {_literal(home.report_of(draft.run_id).relative_to(home.root))}"


def _table(rows: list[dict[str, Any]], total: int) -> str:
    if not rows:
        return "None."
    lines = [
        [name.replace("_", " ") for name in rows[0]],
        ["---"] * len(rows[0]),
        *([_literal(value) for value in row.values()] for row in rows),
    ]
    more = f"\n\nAnd {total - len(rows):,} more." * (total > len(rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) + more


def _literal(value: object) -> str:
    """Text that Markdown shows as it is."""
    text = "" if value is None else " ".join(str(value).split())
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
