"""Tournaments as the last run left them, with what has been sent since, and whose they are."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.http import Http404

from ratingcore import clock
from ratingcore.administration import records
from ratingcore.web.models import Account, Receipt
from ratingcore.web.settings import office

_DAYS = ("start_date", "end_date", "announced_on", "reported_on", "results_due_on")


@dataclass
class Tournament:
    row: dict[str, Any]  # of the tournaments table
    owner: str | None
    # In each series and list: the status and its reason, and the day that results are due
    states: list[dict[str, Any]] = field(default_factory=list)
    is_cancelled: bool = False

    @property
    def id(self) -> str:
        return str(self.row["tournament_id"])

    @property
    def is_trip(self) -> bool:
        return bool(self.row["kind"] == "foreign")

    @property
    def has_results(self) -> bool:
        return any(state["status"] != "awaiting_results" for state in self.states)

    @property
    def is_published(self) -> bool:
        return any(state.get("is_published") for state in self.states)

    @property
    def shown_states(self) -> list[dict[str, Any]]:
        """A clock fits one of FIDE's series at most, which is no news of the others."""
        fitting = [each for each in self.states if each["reason"] != "other_rate_of_play"]
        return [each | {"status": self._status(each)} for each in fitting or self.states[:1]]

    def _status(self, state: dict[str, Any]) -> str:
        today = clock.now().date()
        if state["status"] != "awaiting_results":
            return str(state["status"])
        if state.get("ruling") == "exclude":
            return "rejected"
        if today > state["results_due_on"]:
            return "overdue"
        return "awaiting_results" if today >= self.row["end_date"] else "announced"

    def is_of(self, account: Account) -> bool:
        if self.is_trip:
            return bool(account.member_code) and account.member_code == self.row["member_code"]
        return account.username == self.owner

    def may_be_changed_by(self, account: Account) -> bool:
        """Nobody moves a trip that has begun away from its deduction (Art. 8.2)."""
        if account.is_office or self.is_cancelled:
            return not self.is_cancelled
        if self.is_trip:
            return bool(clock.now().date() < self.row["start_date"]) and not self.has_results
        return not self.is_published

    def may_be_cancelled_by(self, account: Account) -> bool:
        return self.may_be_changed_by(account) and not self.has_results


def owners() -> dict[str, str]:
    said = Receipt.objects.filter(details__has_key="owner")
    return {str(each.tournament_id): each.details["owner"] for each in said}


def seen_by(account: Account, only: str | None = None) -> list[Tournament]:
    """The latest first."""
    owner_of, home = owners(), office().home
    ids = tuple(each for each, owner in owner_of.items() if owner == account.username)
    asked = (only,) if only is not None else None if account.is_office else ids
    found = {}
    for row in records.announcements(home, asked, account.member_code or None):
        own = {"states": row.pop("states"), "is_cancelled": row.pop("is_withdrawn")}
        found[row["tournament_id"]] = Tournament(row, owner_of.get(row["tournament_id"]), **own)
    cleaned = records.taken_up(home).cleaned
    for receipt in Receipt.objects.filter(kind__in=("announcement", "cancellation", "results")):
        if receipt.pk not in cleaned:
            _take_in(found, receipt, owner_of)
    mine = (each for each in found.values() if account.is_office or each.is_of(account))
    wanted = (each for each in mine if only in (None, each.id))
    return sorted(wanted, key=lambda each: (each.row["start_date"], each.id), reverse=True)


def one_of(account: Account, tournament_id: str) -> Tournament:
    """Another's tournament looks like none at all."""
    for tournament in seen_by(account, tournament_id):
        return tournament
    raise Http404


def _take_in(found: dict[str, Tournament], receipt: Receipt, owner_of: dict[str, str]) -> None:
    tournament_id, details = str(receipt.tournament_id), receipt.details
    known = found.get(tournament_id)
    if receipt.kind == "announcement":
        awaited = {"status": "awaiting_results", "reason": None}
        states = [_with_days(each) | awaited for each in details["prospects"]]
        if known and known.has_results:
            states = known.states
        row = _with_days(details["row"])
        found[tournament_id] = Tournament(row, owner_of.get(tournament_id), states)
    elif known and receipt.kind == "cancellation":
        known.is_cancelled = True
    elif known:
        received = {"status": "received", "reason": None}
        known.states = [
            each if each.get("is_published") else each | received for each in known.states
        ]


def _with_days(row: dict[str, Any]) -> dict[str, Any]:
    return row | {name: date.fromisoformat(row[name]) for name in _DAYS if row.get(name)}
