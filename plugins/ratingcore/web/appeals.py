"""Appeals as the newest release has them, with what has been sent since (Art. 9)."""

from datetime import date
from typing import Any

from ratingcore import clock
from ratingcore.administration import records
from ratingcore.web.models import Account, Receipt
from ratingcore.web.settings import office

Appeal = dict[str, Any]

_DAYS = ("filed_on", "appeal_until", "decided_on", "escalate_until", "escalated_on")


def seen_by(account: Account) -> list[Appeal]:
    """The latest first. Each has its `receipts`, which hold the grounds and the answers."""
    home = office().home
    found = {row["appeal_id"]: row | {"receipts": []} for row in records.appeals(home)}
    released = records.taken_up(home).released
    for receipt in Receipt.objects.filter(kind="appeal"):
        sent = receipt.details["appeal"]
        known = found.get(sent["appeal_id"], {"receipts": []})
        if receipt.pk not in released:
            known |= sent | {name: sent[name] and date.fromisoformat(sent[name]) for name in _DAYS}
        # One that has been withdrawn from the tables is gone.
        if "status" in known:
            found[sent["appeal_id"]] = known | {"receipts": [*known["receipts"], receipt]}
    mine = (
        each
        for each in found.values()
        if account.is_office or each["member_code"] == account.member_code
    )
    return sorted(mine, key=lambda each: (each["filed_on"], each["appeal_id"]), reverse=True)


def may_escalate(appeal: Appeal) -> bool:
    is_rejected = appeal["status"] == "rejected" and not appeal["escalated_on"]
    return bool(is_rejected and clock.now().date() <= appeal["escalate_until"])


def with_status(appeal: Appeal, status: str) -> Appeal:
    today = clock.now().date()
    changed = {
        name: appeal[name] for name in ("appeal_id", "member_code", "series", "list_id", *_DAYS)
    }
    changed["status"] = status
    if status == "reopened" and appeal["escalated_on"]:
        changed["status"] = "escalated"
    elif status == "reopened":
        changed |= {"status": "open", "decided_on": None, "escalate_until": None}
    elif status == "escalated":
        changed["escalated_on"] = today
    elif not appeal["escalated_on"]:
        changed["decided_on"] = today
        if status == "rejected":
            own = (appeal["series"], appeal["list_id"])
            changed["escalate_until"] = records.escalate_until(office().home, *own, today)
    return changed


def as_row(appeal: Appeal) -> dict[str, Any]:
    """Of the appeals table."""
    ended = None if appeal["status"] in ("open", "escalated") else appeal["status"]
    names = (
        "appeal_id",
        "member_code",
        "series",
        "list_id",
        "filed_on",
        "decided_on",
        "escalated_on",
    )
    return {name: appeal[name] for name in names} | {
        "outcome": "rejected" if appeal["escalated_on"] else ended,
        "final_outcome": ended if appeal["escalated_on"] else None,
    }
