"""Filing an appeal, taking it to the central president, and deciding it (Art. 9)."""

from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from ratingcore import clock
from ratingcore.administration import records
from ratingcore.web import appeals, labels, outbox
from ratingcore.web.appeals import Appeal
from ratingcore.web.forms.fields import Form, ReasonField
from ratingcore.web.guards import Request
from ratingcore.web.settings import office
from ratingcore.web.templating import day
from ratingcore.web.words import _

LISTS_OFFERED = 6


def all_of_mine(request: Request) -> HttpResponse:
    return render(request, "appeals.html", {"appeals": appeals.seen_by(request.user)})


def file_appeal(request: Request) -> HttpResponse:
    today, published = clock.now().date(), records.published_lists(office().home)
    published.sort(key=lambda each: each["published_on"], reverse=True)
    lists = {f"{each['series']} {each['list_id']}": each for each in published[:LISTS_OFFERED]}
    form = Form(request.POST or None)
    form.fields["list"] = forms.ChoiceField(
        label=_("List"),
        choices=[(key, _offered(each)) for key, each in lists.items()],
        initial=next(iter(lists), None),
        widget=forms.RadioSelect,
    )
    form.fields["grounds"] = ReasonField(
        label=_("What is wrong, and why"), widget=forms.Textarea({"rows": 8})
    )
    if form.is_valid():
        key, chosen = outbox.key_of(request), lists[form.cleaned_data["list"]]
        appeal = {
            "appeal_id": f"A-{key}",
            "member_code": request.user.member_code,
            "filed_on": today,
            "status": "open",
            **{name: chosen[name] for name in ("series", "list_id", "appeal_until")},
            **dict.fromkeys(("decided_on", "escalate_until", "escalated_on")),
        }
        return _send(request, appeal, form.cleaned_data["grounds"])
    intro = _("An appeal after the last day is recorded as late (Art. 9.1).")
    context = {"title": _("File an appeal"), "intro": intro, "button": _("Send the appeal")}
    return render(request, "form.html", context | {"form": form})


def appeal(request: Request) -> HttpResponse:
    if request.POST and (sent := outbox.sent_already(outbox.key_of(request))):
        return redirect("receipt", sent.pk)
    wanted = (
        each for each in appeals.seen_by(request.user) if each["appeal_id"] == request.GET.get("id")
    )
    if not (found := next(wanted, None)):
        raise Http404
    steps = _next_steps(request, found)
    form = Form(request.POST or None)
    form.fields["status"] = forms.ChoiceField(
        label=_("Next step"), choices=steps, widget=forms.RadioSelect
    )
    form.fields["reason"] = ReasonField(help_text=_("Both the member and the office see it."))
    if form.is_valid():
        given = form.cleaned_data
        return _send(request, appeals.with_status(found, given["status"]), given["reason"])
    name = records.member_names(office().home, [found["member_code"]]).get(found["member_code"])
    context = {"appeal": found, "name": name, "form": form if steps else None}
    if request.POST and not steps:
        return render(
            request, "appeal.html", context | {"unsent": request.POST.get("reason", "")}, status=409
        )
    return render(request, "appeal.html", context)


def _offered(rating_list: dict[str, Any]) -> str:
    series, until = labels.SERIES_NAMES[rating_list["series"]], day(rating_list["appeal_until"])
    return f"{series} {rating_list['list_id']} ({_('appeals until {day}', day=until)})"


def _next_steps(request: Request, found: Appeal) -> list[tuple[str, Any]]:
    steps = []
    if found["status"] in ("open", "escalated"):
        steps += [("upheld", _("Uphold it")), ("rejected", _("Reject it"))] * request.user.is_office
        steps.append(("withdrawn", _("Withdraw it")))
    is_rejected = found["status"] == "rejected" and not found["escalated_on"]
    if appeals.may_escalate(found) or (is_rejected and request.user.is_office):
        steps.append(("escalated", _("Take it to the central president")))
    if request.user.is_office and found["status"] not in ("open", "escalated"):
        steps.append(("reopened", _("Open it again")))
    return steps


def _send(request: Request, changed: Appeal, reason: str) -> HttpResponse:
    details = {"appeal": changed, "reason": reason, "subject": changed["appeal_id"]}
    with outbox.as_table("appeals", [appeals.as_row(changed)]) as table:
        sent = outbox.send(request.user, outbox.key_of(request), "appeal", table, None, **details)
    return redirect("receipt", sent.pk)
