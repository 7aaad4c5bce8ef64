"""Announcing a tournament, and changing or cancelling an announcement."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from ratingcore.administration import records
from ratingcore.administration.announcing import Announcing
from ratingcore.ingestion.reading import read_parts
from ratingcore.intake.proposed_announcements import propose_announcements
from ratingcore.intake.tables.keys import code_key
from ratingcore.series_settings import series_names
from ratingcore.web import outbox, tournaments, trials
from ratingcore.web.forms.announcement import AnnouncementForm
from ratingcore.web.forms.decision import decision_row
from ratingcore.web.forms.fields import Form, ReasonField, UploadField
from ratingcore.web.guards import Request, most_bytes
from ratingcore.web.settings import office
from ratingcore.web.templating import url
from ratingcore.web.tournaments import Tournament
from ratingcore.web.words import _

_FROM_A_HEADER = (
    "name",
    "start_date",
    "end_date",
    "time_control",
    "system",
    "software",
    "arbiter",
    "city",
)
_NEEDED_TO_TRY = ("start_date", "end_date", "time_control")


def announce(request: Request) -> HttpResponse:
    return _announcing(request, False, None)


def announce_trip(request: Request) -> HttpResponse:
    return _announcing(request, True, None)


def change(request: Request) -> HttpResponse:
    known = tournaments.one_of(request.user, request.GET.get("id", ""))
    if not known.may_be_changed_by(request.user):
        raise PermissionDenied
    return _announcing(request, known.is_trip, known)


def from_file(request: Request) -> HttpResponse:
    form = Form(request.POST or None, request.FILES or None)
    form.fields["file"] = UploadField(most_bytes(request))
    if form.is_valid():
        upload = form.cleaned_data["file"]
        trial = trials.make(request.user, "header", upload.name, upload.chunks())
        series = series_names(office().home.rulebook_text())
        results = read_parts(trial.file, series)[0].submission
        trial.file.unlink()
        proposal = propose_announcements(trial.file_name, results, set())[0]
        if known := {name: str(proposal[name])[:120] for name in _FROM_A_HEADER if proposal[name]}:
            return redirect(url("announce", **known))
        form.refuse_errors(results.problems)
        form.add_error("file", _("The file says nothing of its tournament. Fill in the form."))
    context = {"title": _("Announce from a file"), "form": form, "button": _("Read its header")}
    intro = _(
        "The pairing program's FIDE report (TRF) fills in most of the form. Nothing is sent yet."
    )
    return render(request, "form.html", context | {"intro": intro})


def cancel(request: Request) -> HttpResponse:
    key = outbox.key_of(request)
    if request.POST and (sent := outbox.sent_already(key)):
        return redirect("receipt", sent.pk)
    known = tournaments.one_of(request.user, request.GET.get("id", ""))
    if not known.may_be_cancelled_by(request.user):
        raise PermissionDenied
    form = Form(request.POST or None)
    form.fields["reason"] = ReasonField()
    if form.is_valid():
        row = decision_row(
            f"W-{key}", "withdraw", value=f"tournaments:{known.id}", **form.cleaned_data
        )
        with outbox.as_table("decisions", [row]) as table:
            sent = outbox.send(request.user, key, "cancellation", table, known.id, rows=[row])
        return redirect("receipt", sent.pk)
    context = {"title": _("Cancel the tournament"), "intro": known.row["name"], "form": form}
    return render(request, "form.html", context | {"button": _("Cancel the tournament")})


def _announcing(request: Request, is_trip: bool, known: Tournament | None) -> HttpResponse:
    key = outbox.key_of(request)
    if request.POST and (sent := outbox.sent_already(key)):
        return redirect("receipt", sent.pk)
    form = AnnouncementForm(request.POST or None, request.user, is_trip, known, request.GET.dict())
    is_sound, tried = form.is_valid(), None
    if form.is_bound and all(name in form.cleaned_data for name in _NEEDED_TO_TRY):
        row = form.row(key)
        with outbox.as_table("tournaments", [row | {"name": row["name"] or "?"}]) as table:
            tried = office().try_announcing(table)
            _judge(request, form, row, tried)
            if is_sound and not form.errors and "check" not in request.POST:
                return _send(request, form, key, row, tried, table)
    context = {"form": form, "tried": tried, "is_trip": is_trip, "known": known}
    is_live = request.POST.get("check") == "live"
    return render(request, "prospects.html" if is_live else "announce.html", context)


def _judge(
    request: Request, form: AnnouncementForm, row: dict[str, Any], tried: Announcing
) -> None:
    form.refuse_errors(tried.problems)
    if not tried.prospects:
        return
    if tried.minutes_to_move_60 is None and not request.user.is_office:
        form.add_error(
            "time_control", _("This cannot be read for certain. Write it as in the examples.")
        )
    elif all(each.reasons for each in tried.prospects) and not form.cleaned_data["anyway"]:
        form.add_error("anyway", _("It would not count. Change it, or tick this box."))
    if form.known or "check" in request.POST:
        return
    for other in tournaments.seen_by(request.user):
        same = ("name", "start_date", "member_code")
        if code_key(other.id) == code_key(row["tournament_id"]) or (
            not other.is_cancelled and all((other.row[n] or None) == (row[n] or None) for n in same)
        ):
            form.add_error(None, _("This tournament is announced already, as {id}.", id=other.id))


def _send(
    request: Request,
    form: AnnouncementForm,
    key: str,
    row: dict[str, Any],
    tried: Announcing,
    table: Path,
) -> HttpResponse:
    details: dict[str, object] = {"row": row, "prospects": list(map(asdict, tried.prospects))}
    if "owner" in form.fields:
        details["owner"] = form.cleaned_data["owner"]
    elif not form.known:
        details["owner"] = request.user.username
    sent = outbox.send(request.user, key, "announcement", table, row["tournament_id"], **details)
    return redirect("receipt", sent.pk)


def adopt(request: Request) -> HttpResponse:
    """Results that came under a wrong name go to an announced tournament."""
    held = request.GET.get("id", "")
    known = tournaments.seen_by(request.user)
    awaited = [each for each in known if not (each.has_results or each.is_cancelled)]
    form = Form(request.POST or None)
    form.fields["tournament"] = forms.ChoiceField(
        label=_("Tournament"),
        choices=[(each.id, f"{each.row['name']}, {each.row['start_date']}") for each in awaited],
    )
    if form.is_valid():
        if name := records.file_of_results(office().home, held):
            return redirect(url("change", id=form.cleaned_data["tournament"], results_file=name))
        form.add_error(
            None,
            _("The file names its tournament itself. Withdraw it, and send it again from here."),
        )
    context = {"title": _("Give the results to a tournament"), "intro": held, "form": form}
    return render(request, "form.html", context | {"button": _("Go on")})
