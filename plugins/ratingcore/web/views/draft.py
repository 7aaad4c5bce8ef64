"""Making a draft, reading it, and publishing exactly that draft."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ratingcore import clock
from ratingcore.administration import records
from ratingcore.errors import RefusalError
from ratingcore.publish import release
from ratingcore.publish.difference import draft_difference
from ratingcore.series import SERIES
from ratingcore.series_settings import series_names
from ratingcore.stages.findings import findings_of
from ratingcore.web import background, labels, outbox
from ratingcore.web.forms.fields import Form, MemberField, ReasonField, TextField
from ratingcore.web.guards import Request
from ratingcore.web.models import Receipt
from ratingcore.web.settings import office
from ratingcore.web.words import _, language, told

SHOWN = 200


def draft(request: Request) -> HttpResponse:
    home = office().home
    job = background.latest_job("draft", "publish", "discard")
    waiting = None if job and not job.has_ended else release.waiting_draft(home)
    form = Form(request.POST or None)
    if waiting and waiting.findings:
        label = _("Why it is right despite the findings")
        form.fields["reason"] = ReasonField(
            label=label, help_text=_("It is recorded with the list.")
        )
    if request.POST:
        shown = request.POST.get("draft_id", "")
        if not waiting or waiting.release_id != shown:
            # A second click finds the first one's job.
            if not (job and job.arguments.get("draft_id") == shown):
                messages.error(request, _("That draft has been replaced. Nothing was published."))
            return redirect("draft")
        if form.is_valid():
            background.ask_for(
                "publish", request.user.username, draft_id=shown, **form.cleaned_data
            )
            outbox.log(request.user, "publish", f"{waiting.title} ({shown})")
            return redirect("draft")
    context: dict[str, object] = {
        "job": job,
        "draft": waiting,
        "form": form,
        "status": office().status(),
    }
    if waiting:
        released = records.taken_up(home).released
        context |= {
            "findings": findings_of(waiting, with_warnings=True),
            "sections": draft_difference(home, waiting, SHOWN),
            "since": [each for each in Receipt.objects.all() if each.pk not in released],
        }
    return render(request, "draft.html", context)


@require_POST
def make_draft(request: Request) -> HttpResponse:
    asked = {}
    if "ahead" in request.POST:
        first = SERIES[series_names(office().home.rulebook_text())[0]]
        asked["through"] = first.lists.holding(clock.now().date()).id
    background.ask_for("draft", request.user.username, **asked)
    outbox.log(request.user, "draft", asked.get("through", ""))
    return redirect("draft")


@require_POST
def discard(request: Request) -> HttpResponse:
    draft_id = request.POST.get("draft_id", "")[:20]
    background.ask_for("discard", request.user.username, draft_id=draft_id)
    outbox.log(request.user, "discard", draft_id)
    return redirect("draft")


def run_report(request: Request) -> HttpResponse:
    home = office().home
    newest = release.waiting_draft(home) or release.published(home)
    if not newest or not home.report_of(newest.run_id).exists():
        raise Http404
    policy = {
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    }
    return HttpResponse(home.report_of(newest.run_id).read_bytes(), headers=policy)


def explain(request: Request) -> HttpResponse:
    asked, explained = request.GET, None
    form = Form(asked if "member" in asked else None)
    form.fields["member"] = MemberField()
    form.fields["list"] = TextField(
        label=_("List"), required=False, help_text=_("Its year and month, as in 2025-03.")
    )
    if len(series := series_names(office().home.rulebook_text())) > 1:
        choices = [(name, labels.SERIES_NAMES[name]) for name in series]
        form.fields["series"] = forms.ChoiceField(
            label=_("Series"), choices=choices, required=False
        )
    if form.is_valid():
        given = {name: value or None for name, value in form.cleaned_data.items()}
        try:
            explained = office().explain(
                str(given["member"]),
                given["list"],
                given.get("series"),
                language(),
                asked.get("draft") or None,
            )
        except RefusalError as refusal:
            form.add_error(None, told(refusal))
        except ValueError:
            form.add_error("list", _("Its year and month, as in 2025-03."))
    return render(request, "explain.html", {"form": form, "explained": explained})
