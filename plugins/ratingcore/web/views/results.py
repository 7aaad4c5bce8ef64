"""Results: the upload, the answer, and only then the sending."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ratingcore import clock
from ratingcore.warehouse.durable import sha256_of
from ratingcore.web import limits, outbox, tournaments, trials
from ratingcore.web.forms.fields import Form, MemberField, UploadField
from ratingcore.web.guards import Request
from ratingcore.web.models import MEMBER, Trial
from ratingcore.web.words import _

MOST_DOUBTS = 200


class ResultsForm(Form):
    file = UploadField(limits.MOST_RESULTS_BYTES, required=False)
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        max_length=limits.MOST_PASTED_BYTES,
        widget=forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        has_file, has_text = (
            self.cleaned_data.get("file"),
            self.cleaned_data.get("pasted", "").strip(),
        )
        if not self.errors and bool(has_file) == bool(has_text):
            self.add_error(None, _("Choose a file or paste a table, and not both."))


class ProposalsForm(Form):
    """For each doubtful name, the member whom the sender takes it for."""

    def __init__(self, data: Any, doubts: list[dict[str, Any]], may_search: bool) -> None:
        super().__init__(data)
        self.doubts = doubts[:MOST_DOUBTS]
        for place, doubt in enumerate(self.doubts):
            choices = [(each["member_code"], _candidate(each)) for each in doubt["candidates"]]
            self.fields[f"who{place}"] = forms.ChoiceField(
                label=doubt["name"],
                choices=[*choices, ("", _("A guest, or I do not know"))],
                required=False,
                initial="",
                widget=forms.RadioSelect,
            )
            if may_search:
                label = _("Another member for {name}", name=doubt["name"])
                self.fields[f"other{place}"] = MemberField(
                    label=label, required=False, help_text=""
                )

    def clean(self) -> None:
        codes = [each["member_code"] for each in self.proposals()]
        if len(set(codes)) < len(codes):
            self.add_error(None, _("One member is proposed for two players."))

    def proposals(self) -> list[dict[str, str]]:
        given = self.cleaned_data
        codes = (given.get(f"other{at}") or given.get(f"who{at}") for at in range(len(self.doubts)))
        return [
            {"name": doubt["name"], "member_code": code}
            for doubt, code in zip(self.doubts, codes, strict=True)
            if code
        ]


def _candidate(member: dict[str, Any]) -> str:
    details = (member["birth_year"], member["club"], member["rating"], member["member_code"])
    return f"{member['name']} ({', '.join(str(each) for each in details if each)})"


def _open_tournament(request: Request, tournament_id: str) -> tournaments.Tournament:
    found = tournaments.one_of(request.user, tournament_id)
    if found.is_cancelled:
        raise PermissionDenied
    return found


def upload(request: Request) -> HttpResponse:
    found = _open_tournament(request, request.GET.get("id", ""))
    form = ResultsForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        if file := form.cleaned_data["file"]:
            trial = trials.make(request.user, "results", file.name, file.chunks(), found.id)
        else:
            text = [form.cleaned_data["pasted"].encode()]
            trial = trials.make(
                request.user, "results", "pasted.txt", text, found.id, is_pasted=True
            )
        return redirect("verdict", trial.key)
    return render(request, "send.html", {"tournament": found, "form": form})


def verdict(request: Request, key: UUID) -> HttpResponse:
    trial = get_object_or_404(Trial, key=key, account=request.user, kind="results")
    if sent := outbox.sent_already(trial.key.hex[: outbox.KEY_LENGTH]):
        return redirect("receipt", sent.pk)
    found = _open_tournament(request, trial.tournament_id or "")
    if trials.forget_if_overtaken(request, trial):
        return redirect("verdict", trial.key)
    if (doing := trials.await_outcome(trial)) is not None:
        return render(request, "waiting.html", {"doing": doing})
    outcome = trial.outcome or {}
    may_be_sent = "refusal" not in outcome and not outcome["is_refused"]
    may_search = request.user.role != MEMBER
    form = ProposalsForm(request.POST or None, outcome.get("doubts", []), may_search)
    if is_early := clock.now().date() < found.row["start_date"]:
        form.fields["early"] = forms.BooleanField(
            label=_("These are its results, though it has not begun")
        )
    if may_be_sent and form.is_valid():
        sent = outbox.send(
            request.user,
            trial.key.hex[: outbox.KEY_LENGTH],
            "results",
            trial.file,
            found.id,
            name=found.row["name"],
            games=len(outcome["games"]) or sum(each["rows"] for each in outcome["reports"]),
            sha256=sha256_of(trial.file),
            verdicts=[_in_short(each) for each in outcome["verdicts"]],
            proposals=form.proposals(),
        )
        return redirect("receipt", sent.pk)
    pasted = trial.file.read_text(encoding="utf-8") if trial.details.get("is_pasted") else ""
    context = {"tournament": found, "outcome": outcome, "form": form, "may_be_sent": may_be_sent}
    context |= {"is_early": is_early, "again": ResultsForm(initial={"pasted": pasted})}
    return render(request, "verdict.html", context)


def _in_short(found: dict[str, Any]) -> dict[str, Any]:
    kept = ("series", "list_id", "status", "counted_sides", "fee_chf")
    return {name: found[name] for name in kept} | {"reasons": list(found["reasons"])}
