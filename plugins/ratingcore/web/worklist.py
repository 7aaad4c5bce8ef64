"""All that waits for the office, each item with its remedies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from ratingcore.administration import records
from ratingcore.administration.review import Doubt
from ratingcore.administration.status import Status
from ratingcore.ingestion.receipts import FOLDER
from ratingcore.web import appeals, labels, tournaments
from ratingcore.web.models import Account, Receipt
from ratingcore.web.settings import office
from ratingcore.web.templating import day, url
from ratingcore.web.words import _, told

_ADVISED = re.compile(r'\b(withdraw|revoke) "([^"]+)"')
_CONFIRMABLE = ("fewer_games", "other_pairings", "dated_outside", "time_control_differs")
_WAITING = ("awaiting_confirmation", "conflicting_results")
_SHOWN_AS_HELD = (*_WAITING, "likely_announcement")


@dataclass(frozen=True)
class Item:
    key: str  # a receipt that `settles` it takes it off the list at once
    title: str
    texts: list[str]
    remedies: list[tuple[object, str]]  # each button's words and address
    address: str | None = None
    contact: Account | None = None


@dataclass(frozen=True)
class Question:
    """Who a written player is."""

    key: str
    tournament_id: str
    name: str
    doubt: Doubt | None = None
    proposal: dict[str, str] | None = None  # the `member_code`, and `by` whom

    @property
    def field(self) -> str:
        """The same before and after the run that raises the doubt."""
        return f"who:{_player_key(self.tournament_id, self.name)}"

    @property
    def keys(self) -> list[str]:
        """What a receipt that answers it settles."""
        return [self.key, _player_key(self.tournament_id, self.name)]


@dataclass
class Worklist:
    statuses: list[Status]
    not_loaded: list[str]
    refused: list[Item] = field(default_factory=list)
    held: list[Item] = field(default_factory=list)
    overdue: list[Item] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    sanctions: list[Receipt] = field(default_factory=list)
    appeals: list[dict[str, Any]] = field(default_factory=list)
    others: list[Item] = field(default_factory=list)
    settled: int = 0  # decided, and waiting for the next run


def worklist(account: Account) -> Worklist:
    first = office().status()
    statuses = [first, *(office().status(name) for name in first.other_series)]
    running = [each for each in statuses if not each.has_ended] or [first]
    released = records.taken_up(office().home).released
    said = list(Receipt.objects.all())
    ever = {key for each in said for key in each.details.get("settles", ())}
    fresh = [each for each in said if each.pk not in released]
    settled = {key for each in fresh for key in each.details.get("settles", ())}
    # New results or a new announcement may be the remedy.
    for each in fresh:
        if each.kind in ("announcement", "results", "cancellation"):
            settled |= {f"held:{each.tournament_id}", f"awaited:{each.tournament_id}"}
    found = Worklist(
        statuses, [each for each in first.not_loaded if not each.startswith(f"{FOLDER}/")]
    )
    contacts = _contacts()

    def still_open(items: Iterator[Item]) -> list[Item]:
        each_once = {item.key: item for item in items}
        found.settled += len(each_once.keys() & settled)
        return [item for key, item in each_once.items() if key not in settled]

    found.refused = still_open(map(_refused, first.refused))
    reports = records.unsettled_reports(office().home)
    found.held = still_open(
        _held(row, each.series, contacts, reports.get(row["tournament_id"], []))
        for each in running
        for row in (*_held_corrections(account, each, reports), *each.held)
    )
    found.overdue = still_open(_overdue(account, running[0], contacts))
    found.questions = _questions(said, settled, ever)
    asked = {question.key for question in found.questions}
    items = (row for each in statuses for row in each.review_items)
    found.others = still_open(
        _review_item(row)
        for row in items
        if row["item_id"] not in asked and row["kind"] not in _SHOWN_AS_HELD
    )
    found.sanctions = [each for each in said if each.kind == "sanction" and each.pk not in ever]
    found.appeals = [
        each
        for each in appeals.seen_by(account)
        if each["status"] in ("open", "escalated") or appeals.may_escalate(each)
    ]
    return found


def _questions(said: list[Receipt], settled: set[str], ever: set[str]) -> list[Question]:
    """The last run's doubts, and the members that organisers have proposed. Those come first."""
    doubts = records.doubts(office().home)
    by_name = {(each.tournament_id, each.name): each for each in doubts}
    proposals = {
        (str(each.tournament_id), proposal["name"]): proposal | {"by": each.sent_by}
        for each in said
        for proposal in each.details.get("proposals", ())
    }
    found = []
    for about in dict.fromkeys([*proposals, *by_name]):
        doubt, proposal = by_name.get(about), proposals.get(about)
        key = doubt.item_id if doubt else _player_key(*about)
        if key not in settled and _player_key(*about) not in (settled if doubt else ever):
            found.append(Question(key, *about, doubt, proposal))
    return found


def _player_key(tournament_id: str, name: str) -> str:
    return f"player:{tournament_id}:{name}"


def _contacts() -> dict[str, Account]:
    accounts = {each.username: each for each in Account.objects.all()}
    owned = tournaments.owners().items()
    return {tournament_id: accounts[owner] for tournament_id, owner in owned if owner in accounts}


def _decision(action: str, key: str, **values: object) -> tuple[object, str]:
    return labels.ACTIONS[action][0], url("decide", action, settles=key, **values)


def _refused(file: dict[str, Any]) -> Item:
    key = f"refused:{file['path']}"
    texts = [told(line) for line in file["message"].splitlines()]
    texts += [str(_("No list can be published until it is withdrawn or mended."))] * file[
        "blocks_publication"
    ]
    return Item(key, file["path"], texts, [_decision("withdraw", key, value=file["path"])])


def _held_corrections(
    account: Account, status: Status, reports: dict[str, records.Rows]
) -> Iterator[dict[str, Any]]:
    """A tournament whose earlier results stand is not held itself, and has only a review item."""
    waiting = {row["tournament_id"] for row in status.review_items if row["kind"] in _WAITING}
    for each in tournaments.seen_by(account) if waiting else ():
        reason = each.id in reports and reports[each.id][-1]["waits_because"]
        if each.id in waiting and reason:
            yield {"tournament_id": each.id, "name": each.row["name"], "reason": reason}


def _held(
    row: dict[str, Any], series: str, contacts: dict[str, Account], reports: records.Rows
) -> Item:
    tournament_id, reason = row["tournament_id"], row["reason"]
    key, texts = f"held:{tournament_id}", [f"{labels.reason(reason, series)}."]
    remedies: list[tuple[object, str]] = []
    if reason == "not_announced":
        texts += [told(row["suggestion"])] if row["suggestion"] else []
        remedies += [
            (_("Announce it"), url("announce", tournament_id=tournament_id)),
            (_("Give the results to a tournament"), url("adopt", id=tournament_id)),
        ]
    elif reason.startswith("time_control"):
        remedies.append((_("Change the announcement"), url("change", id=tournament_id)))
    else:
        remedies.append((_("Send results"), url("send", id=tournament_id)))
    if reason in _CONFIRMABLE:
        remedies.append(_decision("confirm", key, tournament_id=tournament_id))
    for report in reports:
        # That version alone: the tournament's other results may be right, or published.
        value = f"results:{tournament_id}@{report['sha256'][:8]}"
        words = _("Withdraw {file}", file=PurePosixPath(report["path"]).name)
        remedies.append((words, url("decide", "withdraw", settles=key, value=value)))
    address = None if reason == "not_announced" else url("tournament", id=tournament_id)
    return Item(
        key, row["name"] or tournament_id, texts, remedies, address, contacts.get(tournament_id)
    )


def _overdue(account: Account, status: Status, contacts: dict[str, Account]) -> Iterator[Item]:
    awaited = {row["tournament_id"]: row for row in status.awaited}
    for each in tournaments.seen_by(account) if awaited else ():
        state = next((one for one in each.shown_states if one["status"] == "overdue"), None)
        if each.id not in awaited or not state or each.is_cancelled:
            continue
        key, row = f"awaited:{each.id}", awaited[each.id]
        texts = [str(_("The results were due on {day}.", day=day(state["results_due_on"])))]
        texts += [f"{labels.reason(row['reason'], status.series)}."] * (
            row["reason"] != "awaiting_results"
        )
        remedies = [
            (_("Send results"), url("send", id=each.id)),
            _decision("exclude", key, tournament_id=each.id),
            *[_decision("waive", key, tournament_id=each.id)] * each.is_trip,
        ]
        yield Item(
            key, row["name"], texts, remedies, url("tournament", id=each.id), contacts.get(each.id)
        )


def _review_item(row: dict[str, Any]) -> Item:
    key, kind = row["item_id"], row["kind"]
    about = {"member_code": row["member_code"], "tournament_id": row["tournament_id"]}
    remedies = [
        _decision(action, key, value=value) for action, value in _ADVISED.findall(row["message"])
    ]
    action = {
        "time_control_differs": "confirm",
        "doubtful_match": "link",
        "stated_rating": "introduce",
        "counts_for_nobody": "estimate",
    }.get(kind, "adjust" if "adjust decision" in row["message"] else None)
    remedies += [_decision(action, key, **about)] if action else []
    remedies.append(_decision("dismiss", key, value=key))
    title = ", ".join(filter(None, about.values())) or key
    return Item(key, title, [told(row["message"])], remedies)
