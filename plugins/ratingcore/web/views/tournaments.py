"""One's tournaments, receipts, requests for sanctions, and the search for members."""

from decimal import Decimal
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from ratingcore.administration import records
from ratingcore.explanation.search import describe
from ratingcore.intake.tables.decisions import MOST_POINTS
from ratingcore.web import outbox, tournaments
from ratingcore.web.forms.fields import (
    CHOICES_SHOWN,
    Form,
    MemberField,
    PointsField,
    ReasonField,
    TextField,
)
from ratingcore.web.guards import Request
from ratingcore.web.models import Receipt
from ratingcore.web.settings import office
from ratingcore.web.templating import day
from ratingcore.web.words import _

ON_A_PAGE = 50
_OF_A_TOURNAMENT = ("announcement", "results", "cancellation")


class SanctionForm(Form):
    """Art. 8.1"""

    member_code = MemberField(label=_("Player"))
    opponent = TextField(label=_("Opponent"))
    points = PointsField(
        label=_("Points to take off"), min_value=Decimal("0.01"), max_value=MOST_POINTS
    )
    reason = ReasonField()


def all_of_mine(request: Request) -> HttpResponse:
    asked = request.GET.get("q", "").casefold().split()
    found = [
        each
        for each in tournaments.seen_by(request.user)
        if all(word in f"{each.id} {each.row['name']} {each.owner}".casefold() for word in asked)
    ]
    page = Paginator(found, ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments.html", {"page": page})


def tournament(request: Request) -> HttpResponse:
    found = tournaments.one_of(request.user, request.GET.get("id", ""))
    said = Receipt.objects.filter(tournament_id=found.id).reverse()
    shown = [
        each
        for each in said
        if request.user.is_office
        or each.kind in _OF_A_TOURNAMENT
        or each.sent_by == request.user.username
    ]
    announced: dict[str, Any] = next(
        (each.details for each in said if each.kind == "announcement"), {}
    )
    foreseen = [] if found.has_results or found.is_cancelled else announced.get("prospects", [])
    context = {"tournament": found, "receipts": shown}
    return render(request, "tournament.html", context | {"foreseen": foreseen})


def receipt(request: Request, receipt_id: str) -> HttpResponse:
    found = get_object_or_404(Receipt, pk=receipt_id)
    if not request.user.is_office and found.sent_by != request.user.username:
        raise Http404
    answers = Receipt.objects.filter(details__settles__0=found.pk)
    answer = answers.first() if found.kind == "sanction" else None
    return render(request, "receipt.html", {"receipt": found, "answer": answer})


def sanction(request: Request) -> HttpResponse:
    found = tournaments.one_of(request.user, request.GET.get("id", ""))
    if found.is_trip:
        raise PermissionDenied
    form = SanctionForm(request.POST or None)
    if form.is_valid():
        key = outbox.key_of(request)
        sent = outbox.send(
            request.user,
            key,
            "sanction",
            None,
            found.id,
            name=found.row["name"],
            **form.cleaned_data,
        )
        return redirect("receipt", sent.pk)
    intro = _(
        "{name}: the disciplinary commission decides on your request (Art. 8.1).",
        name=found.row["name"],
    )
    context = {"title": _("Ask for a sanction"), "intro": intro, "form": form}
    return render(request, "form.html", context | {"button": _("Send the request")})


def members(request: Request) -> HttpResponse:
    """Only the office sees a birthday."""
    found = []
    for row in records.members(office().home, request.GET.get("q", "")[:120], CHOICES_SHOWN):
        born = day(row["birth_date"]) if request.user.is_office else None
        text = " · ".join(filter(None, (describe(row), born, str(row["rating"] or ""))))
        found.append({"code": row["member_code"], "text": text})
    return JsonResponse({"members": found})
