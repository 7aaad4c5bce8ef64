"""Asks a person in Airflow's own interface before a draft is published."""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, NoReturn
from urllib.parse import quote

from airflow.providers.standard.exceptions import HITLTimeoutError
from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.providers.standard.triggers.hitl import HITLTrigger
from airflow.sdk import Context, Param
from airflow.sdk.api.datamodels._generated import HITLUser
from airflow.sdk.configuration import conf
from airflow.sdk.exceptions import AirflowFailException, TaskAwaitingInput
from airflow.sdk.execution_time.comms import CreateHITLDetailPayload, HITLDetailRequestResult

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration.alerts import notify
from ratingcore.orchestration.reporting import START_AFRESH, refusal_fails_task
from ratingcore.orchestration.settings import PAGES
from ratingcore.publish.release import DRAFT_DAYS, Release

APPROVE, REJECT = "Approve", "Reject"
SHOWN = 10
_ASKED = "asked_about"  # a draft's id, kept over the task's tries
REQUIRED_REASON = Param(
    None,
    type="string",
    description="This draft has findings, so say why. An approval's reason is recorded with the "
    "list. If it is blank, nothing is published and this question comes back.",
)


class ApproveDraftOperator(HITLOperator):
    """Waits, holding no lock, if the draft has findings or RATINGCORE_APPROVAL is `always`.

    `audited` is the audit task's result. The operator's own is what the publish task needs.
    """

    template_fields: Sequence[str] = ("audited",)

    def __init__(self, *, audited: Any, **kwargs: Any) -> None:
        super().__init__(
            subject="Publish this draft?",
            options=[APPROVE, REJECT],
            response_timeout=timedelta(days=DRAFT_DAYS),
            **kwargs | {"execution_timeout": None, "pool": "default_pool"},
        )
        self.audited = audited

    def execute(self, context: Context) -> dict[str, Any]:
        from ratingcore.stages.publish import audited_draft

        home, draft_id = Home.locate(), self.audited["draft_id"]
        is_retry = context["task_instance"].try_number > 1
        if is_retry and context["task_state_store"].get(_ASKED) == draft_id:
            self._fetch_answer(context, draft_id)
        with refusal_fails_task(START_AFRESH):
            draft = audited_draft(home, draft_id)
            is_asked_for = os.environ.get("RATINGCORE_APPROVAL", "").lower() == "always"
            is_asked_for |= bool(context["params"].get("ask"))
            if draft.findings or (is_asked_for and draft.adds_lists):
                self._ask(context, home, draft)
        return {"draft_id": draft.release_id}

    def execute_complete(
        self, context: Context, event: dict[str, Any], draft_id: str | None = None
    ) -> dict[str, Any]:
        """`draft_id` is what the page showed. `audited` changes when the audit is run again."""
        try:
            return self._act_on(context, event, draft_id or self.audited["draft_id"])
        except AirflowFailException:
            # The same input gives the same draft id, and then deserves a new question.
            context["task_state_store"].delete(_ASKED)
            raise

    def _fetch_answer(self, context: Context, draft_id: str) -> NoReturn:
        """Airflow fails a try that is answered before its asking process has ended.

        Asking again would wipe that answer, and only a trigger may read it.
        """
        reading = HITLTrigger(
            ti_id=context["task_instance"].id,
            options=self.options,
            params=self.serialized_params,
            timeout_datetime=datetime.now(UTC) + timedelta(days=DRAFT_DAYS),
        )
        self.defer(trigger=reading, method_name="execute_complete", kwargs={"draft_id": draft_id})

    def _act_on(self, context: Context, event: dict[str, Any], draft_id: str) -> dict[str, Any]:
        from ratingcore.stages.publish import discard

        try:
            answer = super().execute_complete(context, event)
        except HITLTimeoutError:
            discard(Home.locate(), draft_id)
            raise AirflowFailException(
                f"Nobody answered in {DRAFT_DAYS} days.\n{START_AFRESH}"
            ) from None
        home, person = Home.locate(), answer["responded_by_user"]["name"]
        reason = (answer["params_input"].get("reason") or "").strip()
        if answer["chosen_options"] != [APPROVE]:
            discard(home, draft_id)
            raise AirflowFailException(f"{person} rejected draft {draft_id}. {reason}")
        with refusal_fails_task(START_AFRESH):
            draft = _answered_draft(home, draft_id)
            # The form insists on a reason, but the API and a row of spaces get past it.
            if draft.findings and not reason:
                self.log.warning("%s gave no reason, so the question is asked again.", person)
                self._ask(context, home, draft)
        return {
            "draft_id": draft_id,
            "approved_by": person,
            "acknowledgement": reason or f"Approved in Airflow by {person}",
        }

    def _ask(self, context: Context, home: Home, draft: Release) -> NoReturn:
        """As HITLOperator asks, but only with this draft's page, and tied to this draft."""
        self.subject = f"Publish list {draft.title} (draft {draft.release_id})?"
        self.body = "\n\n".join([_links(context, draft), *describe(home, draft)])
        shown = self._post_page(context, needs_reason=bool(draft.findings))
        if shown != self.subject:
            raise RefusalError(
                f"This run was cleared and made draft {draft.release_id}, but its approval page "
                f"still shows draft {shown.split()[-1].rstrip(')?')}, and Airflow cannot change "
                "the page. Nothing was published."
            )
        context["task_state_store"].set(_ASKED, draft.release_id)
        notify(context, self.subject, _summons(context, draft))
        raise TaskAwaitingInput(
            method_name="execute_complete",
            kwargs={"draft_id": draft.release_id},
            timeout=self.response_timeout,
        )

    def _post_page(self, context: Context, needs_reason: bool) -> str:
        """The subject that people will see: Airflow keeps the first page that a task posted."""
        # Airflow's own upsert_hitl_detail sends the same, and drops the reply.
        from airflow.sdk.execution_time.task_runner import SUPERVISOR_COMMS

        fields = self.serialized_params
        if needs_reason:
            fields["reason"] = REQUIRED_REASON.serialize()
        page = SUPERVISOR_COMMS.send(
            CreateHITLDetailPayload(
                ti_id=context["task_instance"].id,
                options=self.options,
                subject=self.subject,
                body=self.body,
                params=fields,
                assigned_users=[HITLUser(**user) for user in self.assigned_users or ()],
            )
        )
        assert isinstance(page, HITLDetailRequestResult)
        return page.subject


def _answered_draft(home: Home, draft_id: str) -> Release:
    from ratingcore.stages.publish import audited_draft

    if not (home.releases / draft_id).exists():
        raise RefusalError(
            f"The answer was for draft {draft_id}, which has been replaced or discarded since the "
            "page showed it. Nothing was published."
        )
    return audited_draft(home, draft_id)


def _airflow_url() -> str:
    return str(conf.get("api", "base_url", fallback="")).rstrip("/")


def _summons(context: Context, draft: Release) -> str:
    """It may go by mail, so it names nobody."""
    found = ", ".join(finding["name"] for finding in draft.findings) or "none"
    run = f"dags/{context['dag'].dag_id}/runs/{quote(context['run_id'], safe='')}"
    page = f"{_airflow_url()}/{run}/tasks/{context['task'].task_id}/required_actions"
    return f"Findings: {found}.\nAnswer within {DRAFT_DAYS} days at {page}"


def _links(context: Context, draft: Release) -> str:
    base = f"{_airflow_url()}/{PAGES}"
    own = f"{base}/runs/{context['dag'].dag_id}/{quote(context['run_id'], safe='')}"
    return (
        f"[The run's report]({base}/reports/{draft.run_id}) has more. A file that comes after "
        f"this page was written is not in the draft: [see what has come since]({own})."
    )


def describe(home: Home, draft: Release) -> Iterator[str]:
    """What would change, in Markdown."""
    from ratingcore.administration.status import status_of
    from ratingcore.publish.difference import draft_difference
    from ratingcore.stages.findings import findings_of

    for finding in findings_of(draft):
        yield f"**Finding: {_literal(finding.name)}.** {_literal(finding.remedy)}"
        more = [f"And {finding.more:,} more."] * bool(finding.more)
        yield "\n".join(f"- {_literal(each)}" for each in (*finding.sentences, *more))
    status = status_of(home, date.fromisoformat(draft.built_on), draft.running.first_series)
    left_out = [{"what": file["path"], "why": file["message"]} for file in status.refused]
    left_out += [
        {"what": row["name"] or row["tournament_id"], "why": row["remedy"]}
        for row in (*status.held, *status.awaited)
    ]
    if left_out:
        yield f"**Refused, held or awaited**\n\n{_table(left_out[:SHOWN], len(left_out))}"
    for name, part in draft.parts.items():
        if lists := part.summary["lists"]:
            yield "**New lists**" if name == draft.first_series else f"**New lists ({name})**"
            yield _table(sorted(lists, key=_is_empty), len(lists))
    for title, excerpt in draft_difference(home, draft, SHOWN).items():
        yield f"**{title}**\n\n{_table(excerpt.rows, excerpt.total)}"


def _is_empty(new_list: dict[str, Any]) -> bool:
    counts = ("games_counted", "games_not_counted", "entries", "strikes", "corrections")
    return not any(new_list[name] for name in counts)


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
