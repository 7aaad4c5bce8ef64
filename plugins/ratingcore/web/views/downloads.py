"""Exports, invoices and reports to FIDE, and the log of who did what."""

import shutil
import tempfile
from pathlib import Path
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.http import require_POST

from ratingcore.administration import records
from ratingcore.explanation.periods import manifests
from ratingcore.publish import release
from ratingcore.series import FSE, SERIES
from ratingcore.series_settings import series_names
from ratingcore.web import outbox, trials
from ratingcore.web.guards import Request
from ratingcore.web.models import Event, Trial
from ratingcore.web.settings import office

ON_A_PAGE = 100
PUBLICATIONS_SHOWN = 12
EXTENSIONS = {name: name for name in ("xlsx", "csv", "pdf", "json", "parquet")} | {
    "excel-csv": "csv",
    "pairing": "txt",
}


def downloads(request: Request) -> HttpResponse:
    home = office().home
    has_fide = any(SERIES[name].regulation == "fide" for name in series_names(home.rulebook_text()))
    return render(
        request, "downloads.html", {"lists": records.published_lists(home), "has_fide": has_fide}
    )


def download(request: Request) -> HttpResponse:
    series, _, list_id = request.GET.get("list", "").partition(" ")
    what = request.GET.get("format", "")
    known = {(each["series"], each["list_id"]) for each in records.published_lists(office().home)}
    is_invoices = what in ("invoices", "letters") and series == FSE.name
    if (series, list_id) not in known or not (is_invoices or what in EXTENSIONS):
        raise Http404
    with tempfile.TemporaryDirectory() as folder:
        stem, language = Path(folder, f"invoices-{list_id}"), get_language()
        if what == "letters":
            office().invoice_letters(list_id, stem, language)
            stem.mkdir(exist_ok=True)
            path = Path(shutil.make_archive(str(stem), "zip", stem))
        elif is_invoices:
            office().invoices(list_id, path := stem.with_suffix(".xlsx"), language)
        else:
            path = Path(folder, f"{series}-{list_id}.{EXTENSIONS[what]}")
            has_headings = what in ("xlsx", "excel-csv", "pdf")
            office().export(
                list_id, path, what, series, language=language if has_headings else None
            )
        return _attachment(request, path.name, path.read_bytes())


@require_POST
def ask_for_fide_reports(request: Request) -> HttpResponse:
    asked = request.POST.get("list_id")
    known = {each["list_id"] for each in records.published_lists(office().home)}
    trial = trials.make(
        request.user, "fide_report", "none", list_id=asked if asked in known else None
    )
    return redirect("fide_reports", trial.key)


def fide_reports(request: Request, key: UUID) -> HttpResponse:
    trial = get_object_or_404(Trial, key=key, account=request.user, kind="fide_report")
    if (doing := trials.await_outcome(trial)) is not None:
        return render(request, "waiting.html", {"doing": doing})
    outcome = trial.outcome or {}
    for upload in outcome.get("uploads", ()):
        if upload["file_name"] == request.GET.get("file"):
            return _attachment(request, upload["file_name"], upload["text"].encode("ascii"))
    return render(request, "fide_reports.html", {"outcome": outcome})


def log(request: Request) -> HttpResponse:
    events = Event.objects.order_by("-at", "-pk")
    if who := request.GET.get("who"):
        events = events.filter(username=who)
    home = office().home
    current = release.published(home)
    lists = [
        manifest | {"series": series}
        for series in (current.parts if current else ())
        for manifest in manifests(home, series).values()
    ]
    lists.sort(key=lambda each: (each["published_at"], each["list_id"]), reverse=True)
    page = Paginator(events, ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "log.html", {"page": page, "lists": lists[:PUBLICATIONS_SHOWN]})


def _attachment(request: Request, name: str, content: bytes) -> HttpResponse:
    outbox.log(request.user, "download", name)
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type="application/octet-stream", headers=headers)
