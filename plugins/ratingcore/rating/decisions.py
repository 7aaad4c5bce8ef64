"""Decisions about a player: what each one does, or why it lapses (Art. 3.5, 4.2, 8.1).

They are few and each may depend on the one before, so they are taken one by one.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating.peaks import REMOVAL_ARTICLE
from ratingcore.rating.standings import QUALIFYING, is_member_in, kept_code
from ratingcore.rules import AnyRules

Row = dict[str, Any]

OUTCOME = pl.Schema(
    {
        "decision_id": pl.String,
        "lapsed_because": pl.String,
        "rating_before": pl.Int64,
        "peak_before": pl.Int64,
        "points": pl.Float64,
    }
)

# These change who is listed, so they come before the games. All others change points.
is_about_listing = pl.coalesce("revoked_action", "action").is_in(
    ["introduce", "reinstate", "merge", "entry", "remove"]
)

# The status that revoking each way onto the list goes back to, and the article of that way.
_BEFORE_LISTING = {
    "entry": ("unlisted", "3.4"),
    "introduce": ("unlisted", "3.5"),
    "reinstate": ("struck", "4.2"),
}


@dataclass(frozen=True)
class Decided:
    standings: pl.DataFrame
    bookings: pl.DataFrame
    outcomes: pl.DataFrame


@dataclass(frozen=True)
class _Sitting:
    """The members that the decisions name, changed in place, and the rows booked so far."""

    members: dict[str, Row]
    rating_list: RatingList
    rules: AnyRules
    bookings: list[Row] = field(default_factory=list)

    def member(self, code: str) -> Row | None:
        member = self.members.get(code)
        return self.member(member["merged_into"]) if member and member["merged_into"] else member

    def book(self, decision: Row, member: Row, kind: str, points: float, article: str) -> None:
        self.bookings.append(
            {
                "member_code": member["member_code"],
                "kind": kind,
                "hundredths": round(100 * points),
                "article": article,
                "tournament_id": decision["tournament_id"],
                "decision_id": decision["decision_id"],
            }
        )


def decide(
    standings: pl.DataFrame, decisions: pl.DataFrame, rating_list: RatingList, rules: AnyRules
) -> Decided:
    """Applies the decisions by date, revocations first: a mistake can be replaced at once."""
    if decisions.is_empty():
        return Decided(standings, ledger.BOOKING.to_frame(), OUTCOME.to_frame())
    decisions = decisions.with_columns(
        kept_code(standings), kept_code(standings, "other_code")
    ).sort(pl.col("action") != "revoke", "decided_on", "decision_id")
    named = pl.concat([decisions["member_code"], decisions["other_code"]])
    is_named = pl.col("member_code").is_in(named.implode()) & is_member_in(rating_list)
    members = {row["member_code"]: row for row in standings.filter(is_named).to_dicts()}
    sitting = _Sitting(members, rating_list, rules)
    outcomes = [_take(sitting, decision) for decision in decisions.to_dicts()]

    decided = pl.concat(
        [standings.filter(~is_named), pl.DataFrame(list(members.values()), standings.schema)]
    )
    return Decided(
        # A code merged earlier follows its kept code into a further merge.
        decided.with_columns(
            pl.col("merged_into").replace(
                {code: (sitting.member(code) or {})["member_code"] for code in members}
            )
        ),
        pl.DataFrame(sitting.bookings, ledger.BOOKING),
        pl.DataFrame(outcomes, OUTCOME),
    )


def _take(sitting: _Sitting, decision: Row) -> Row:
    member = sitting.member(decision["member_code"])
    outcome = {"decision_id": decision["decision_id"], "points": decision["points"]}
    if member is None:
        return outcome | {"lapsed_because": "the code is not a member's in that period"}
    outcome |= {"rating_before": member["rating"], "peak_before": member["peak"]}
    return outcome | {"lapsed_because": _ACTIONS[decision["action"]](sitting, decision, member)}


def _introduce(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    if member["status"] != "unlisted":
        return "the member has been listed before"
    rating = max(round(decision["points"]), sitting.rules.min_first_rating)
    _list(sitting, member, rating, may_be_newcomer=True)
    sitting.book(decision, member, "entry", rating, "3.5")
    return None


def _reinstate(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    if member["status"] != "struck":
        return "the member is not struck"
    _list(sitting, member, round(decision["points"]), may_be_newcomer=False)
    sitting.book(decision, member, "reinstatement", member["rating"], "4.2")
    return None


def _list(sitting: _Sitting, member: Row, rating: int, may_be_newcomer: bool) -> None:
    member.update(
        status="listed",
        rating=rating,
        peak=_highest(member["peak"], rating),
        listed_since=sitting.rating_list.period_start,
        may_be_newcomer=may_be_newcomer,
    )


def _remove(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    """As if never listed, so the next first rating needs new games (ours)."""
    if member["status"] != "listed":
        return "the member is not listed"
    sitting.book(decision, member, "struck", -member["rating"], REMOVAL_ARTICLE)
    member.update(dict.fromkeys(QUALIFYING, 0), status="unlisted", rating=None, peak=None)
    return None


def _restore(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    if member["status"] != "unlisted":
        return "the member has been listed before"
    member.update(status="listed", rating=decision["rating_before"], peak=decision["peak_before"])
    sitting.book(decision, member, "reinstatement", member["rating"], REMOVAL_ARTICLE)
    return None


def _change_points(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    if member["status"] != "listed":
        return "the member is not listed"
    points, article = _points(decision["action"], decision)
    kind = "deduction" if decision["action"] == "deduct" else "adjustment"
    sitting.book(decision, member, kind, points, article)
    return None


def _points(action: str, decision: Row) -> tuple[float, str]:
    return (-decision["points"], "8.1") if action == "deduct" else (decision["points"], "9.1")


def _merge(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    kept = sitting.member(decision["other_code"])
    if kept is None:
        return "the code to keep is not a member's in that period"
    if kept is member:
        return "the two codes are merged already"
    if member["status"] == "listed":
        sitting.book(decision, member, "merged", -member["rating"], "1.2")
    if kept["rating"] is None or (kept["status"], member["status"]) == ("struck", "listed"):
        for name in ("status", "rating", "listed_since", "may_be_newcomer"):
            kept[name] = member[name]
        if kept["status"] == "listed":
            sitting.book(decision, kept, "merged", kept["rating"], "1.2")
    for name in ("peak", "last_game"):
        kept[name] = _highest(kept[name], member[name])
    for name in ("games", *QUALIFYING):
        kept[name] = None if None in (kept[name], member[name]) else kept[name] + member[name]
    member.update(status="merged", rating=None, merged_into=kept["member_code"])
    return None


def _revoke(sitting: _Sitting, decision: Row, member: Row) -> str | None:
    """Books the reverse of a decision that took effect, whose values this row carries."""
    action = decision["revoked_action"]
    if action == "remove":
        return _restore(sitting, decision, member)
    if action == "merge":  # in format 1 only; since then, merges.py undoes it
        return "a merged code never enters again: register a new code and introduce it"
    if member["status"] != "listed":
        return "the member is not listed"
    if action in ("deduct", "adjust") and decision.get("is_void"):
        return "its points went with a time on the list that is revoked"
    if action in ("deduct", "adjust"):
        points, article = _points(action, decision)
        sitting.book(decision, member, "adjustment", -points, article)
        return None
    status, article = _BEFORE_LISTING[action]
    sitting.book(decision, member, "struck", -member["rating"], article)
    member.update(status=status, rating=decision["rating_before"], peak=decision["peak_before"])
    return None


def _highest(*values: Any) -> Any:
    return max((value for value in values if value is not None), default=None)


_ACTIONS: dict[str, Callable[[_Sitting, Row, Row], str | None]] = {
    "introduce": _introduce,
    "reinstate": _reinstate,
    "deduct": _change_points,
    "adjust": _change_points,
    "merge": _merge,
    "remove": _remove,
    "revoke": _revoke,
}
