"""The office's worklist, its decisions and its tables. Each shows its effect before it is saved."""

import secrets
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from ratingcore.administration import records
from ratingcore.web import background, labels, limits, outbox, tournaments, trials
from ratingcore.web.forms.decision import DecisionForm, decision_row
from ratingcore.web.forms.fields import Form, ReasonField, UploadField
from ratingcore.web.guards import Request
from ratingcore.web.models import Receipt, Trial
from ratingcore.web.settings import office
from ratingcore.web.templating import url
from ratingcore.web.words import _
from ratingcore.web.worklist import worklist

ON_A_PAGE = 50
GUEST = "guest"


def show_worklist(request: Request) -> HttpResponse:
    work = worklist(request.user)
    codes = [each.proposal["member_code"] for each in work.questions if each.proposal]
    codes += [each.details["member_code"] for each in work.sanctions]
    codes += [each["member_code"] for each in work.appeals]
    names = records.member_names(office().home, codes)
    context = {"work": work, "names": names, "job": background.latest_job("refresh")}
    return render(request, "worklist.html", context | {"shown": ON_A_PAGE})


@require_POST
def refresh(request: Request) -> HttpResponse:
    background.ask_for("refresh", request.user.username, **background.BY_HAND)
    return redirect("worklist")


@require_POST
def settle_doubts(request: Request) -> HttpResponse:
    """A link for each player who is a member, and a dismissal for each who is a guest."""
    rows, settles, answers = [], [], {}
    for question in worklist(request.user).questions:
        answer = request.POST.get(question.field, "")
        about = {"tournament_id": question.tournament_id, "reason": "Settled on the worklist"}
        if answer.startswith("member:"):
            code = answer.removeprefix("member:")
            rows.append(
                decision_row(_new_id(), "link", member_code=code, value=question.name, **about)
            )
        elif answer == GUEST:
            # A proposal that raised no doubt has no item, and its dismissal is only a record.
            rows.append(decision_row(_new_id(), "dismiss", value=question.key, **about))
        if answer:
            settles += question.keys
            answers[question.field] = answer
    if not rows:
        messages.error(request, _("Choose an answer for at least one player."))
        return redirect("worklist")
    return _try(request, rows, settles, url("worklist", **answers))


def decisions(request: Request) -> HttpResponse:
    page = Paginator(records.decisions(office().home), ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "decisions.html", {"page": page})


def decide(request: Request, action: str) -> HttpResponse:
    if action not in labels.ACTIONS:
        raise Http404
    known, settles = tournaments.seen_by(request.user), request.GET.getlist("settles")
    if answered := _answered(request, settles):
        return answered
    asked = Receipt.objects.filter(kind="sanction", pk__in=settles).first()
    initial = ({"reason": asked.details["reason"]} if asked else {}) | request.GET.dict()
    form = DecisionForm(request.POST or None, action, known, initial)
    if form.is_valid():
        row = decision_row(_new_id(), action, **form.cleaned_data)
        with outbox.as_table("decisions", [row]) as table:
            form.refuse_errors(office().check(table).report.problems)
        if not form.errors:
            return _try(
                request, [row], settles, url("decide", action, settles=settles, **form.cleaned_data)
            )
    title, intro = labels.ACTIONS[action]
    context = {"title": title, "intro": intro, "form": form, "button": _("Show its effect")}
    return render(request, "form.html", context)


def decline(request: Request, receipt_id: str) -> HttpResponse:
    asked = get_object_or_404(Receipt, pk=receipt_id, kind="sanction")
    if answered := _answered(request, [asked.pk]):
        return answered
    form = Form(request.POST or None)
    form.fields["reason"] = ReasonField(help_text=_("The organiser sees it."))
    if form.is_valid():
        key, details = outbox.key_of(request), {"settles": [asked.pk], **form.cleaned_data}
        sent = outbox.send(request.user, key, "declined", None, asked.tournament_id, **details)
        return redirect("receipt", sent.pk)
    context = {"title": _("Decline the request"), "intro": asked.details["reason"], "form": form}
    return render(request, "form.html", context | {"button": _("Decline the request")})


def upload_table(request: Request) -> HttpResponse:
    form = Form(request.POST or None, request.FILES or None)
    form.fields["file"] = UploadField(limits.MOST_TABLE_BYTES)
    if form.is_valid():
        file = form.cleaned_data["file"]
        trial = trials.make(
            request.user, "table", file.name, file.chunks(), back=url("upload_table")
        )
        return redirect("effect", trial.key)
    intro = _(
        "The register, whole or in part, FIDE's list as it is downloaded, or any other table. "
        "You see what would change before it is saved."
    )
    context = {"title": _("Upload a table"), "intro": intro, "button": _("Show its effect")}
    return render(request, "form.html", context | {"form": form})


def effect(request: Request, key: UUID) -> HttpResponse:
    trial = get_object_or_404(Trial, key=key, account=request.user, kind__in=("decisions", "table"))
    own_key = trial.key.hex[: outbox.KEY_LENGTH]
    if sent := outbox.sent_already(own_key):
        return redirect("receipt", sent.pk)
    if answered := _answered(request, trial.details.get("settles", [])):
        return answered
    if trials.forget_if_overtaken(request, trial):
        return redirect("effect", trial.key)
    if (doing := trials.await_outcome(trial)) is not None:
        return render(request, "waiting.html", {"doing": doing})
    outcome, rows = trial.outcome or {}, trial.details.get("rows", [])
    may_be_saved = "refusal" not in outcome and not outcome["is_refused"]
    if request.method == "POST" and may_be_saved:
        details = {name: value for name, value in trial.details.items() if name != "back"}
        sent = outbox.send(
            request.user, own_key, trial.kind, trial.file, trial.tournament_id, **details
        )
        return redirect("receipt", sent.pk)
    changed = [row for each in outcome.get("changes", {}).values() for row in each["rows"]]
    codes = [row["member_code"] for row in (*rows, *changed) if row.get("member_code")]
    names = records.member_names(office().home, codes + [str(row["value"]) for row in rows])
    context = {"trial": trial, "outcome": outcome, "names": names, "may_be_saved": may_be_saved}
    return render(request, "effect.html", context)


def _answered(request: Request, settles: list[str]) -> HttpResponse | None:
    """A request for a sanction has one answer, whichever clerk or tab gives it."""
    for asked in Receipt.objects.filter(kind="sanction", pk__in=settles):
        if Receipt.objects.filter(details__settles__0=asked.pk).exists():
            messages.error(request, _("This request has been answered already."))
            return redirect("receipt", asked.pk)
    return None


def _new_id() -> str:
    return f"W-{secrets.token_hex(outbox.KEY_LENGTH // 2)}"


def _try(
    request: Request, rows: Sequence[dict[str, Any]], settles: list[str], back: str
) -> HttpResponse:
    about = {row["tournament_id"] for row in rows}
    subject = ", ".join(sorted({str(row["action"]) for row in rows}))
    trial = trials.make(
        request.user,
        "decisions",
        "decisions.xlsx",
        tournament_id=about.pop() if len(about) == 1 else None,
        rows=rows,
        settles=settles,
        subject=subject,
        back=back,
    )
    outbox.write_table(trial.file, rows)
    return redirect("effect", trial.key)
