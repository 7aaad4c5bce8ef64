"""The phrases that say how a rating came to be, or came to change, beyond the sum of its games."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from ratingcore.explanation.periods import Correction, FirstRating, Period, Ruling
from ratingcore.explanation.words import Phrase


def by_cause(period: Period) -> list[tuple[Correction, list[Correction]]]:
    """The list's corrections, in groups of one tournament and cause, each with its first."""

    def cause(each: Correction) -> tuple[str, ...]:
        return each.corrects_list_id, each.tournament_id, each.decision_id or "", each.file or ""

    groups = (list(rows) for _, rows in groupby(sorted(period.corrections, key=cause), cause))
    return [(rows[0], rows) for rows in groups]


def why_changed(change: Correction | Ruling, is_public: bool = False) -> list[Phrase]:
    """The public learns of a file or a decision, but not its name."""
    named = (("by_file", change.file), ("by_decision", change.decision_id))
    phrases: list[Phrase] = [
        (f"{key}_unnamed",) if is_public else (key, name) for key, name in named if name
    ]
    return phrases or [("by_ratings",)]


def for_the_public(change: Correction | Ruling) -> dict[str, Any]:
    fields = change._asdict()
    causes = {"by_file": bool(fields.pop("file")), "by_decision": bool(fields.pop("decision_id"))}
    return fields | causes


def state(verdict: str | None, score: Decimal | None, points: Decimal | None) -> Phrase:
    """One side of a corrected game."""
    if verdict is None:
        return ("no_game",)
    result = "–" if score is None else ("0", "½", "1")[int(2 * score)]
    if verdict == "rated":
        return ("state_rated", result, f"{points:+.2f}")
    return ("state_qualifying" if verdict == "qualifying" else "state_not_rated", result)


def ruled_later(ruling: Ruling, is_public: bool = False) -> list[Phrase]:
    why: list[Phrase] = [(f"reason_{ruling.reason_after}",)] if ruling.reason_after else []
    return [(f"later_{ruling.status_after}", ruling.list_id), *why_changed(ruling, is_public), *why]


def first_rating(working: FirstRating, rules: Mapping[str, Any]) -> list[Phrase]:
    """The performance, and which of its limits applied (Art. 3.2, 3.3)."""
    # Imported here, as most explanations need no arithmetic.
    import numpy as np

    from ratingcore.rating import curve
    from ratingcore.rulebook import recorded_rules

    own, mean = recorded_rules(json.dumps(rules)), working.opponent_sum / working.games
    (lead,) = curve.lead(np.array([working.games]), np.array([int(2 * working.score)]), own)
    phrases: list[Phrase] = [
        ("qualifying_total", f"{working.score}", f"{working.games}", f"{mean:.1f}")
    ]
    if np.isfinite(lead):
        phrases.append(("performance", f"{mean + lead:.0f}", f"{lead:+.0f}"))
    if lead > own.max_performance_gain:
        phrases.append(("performance_capped", f"{own.max_performance_gain}"))
    elif lead < -own.max_performance_loss:
        phrases.append(("performance_floored", f"{own.max_performance_loss}"))
    if working.rating == own.min_first_rating:
        phrases.append(("performance_lifted", f"{own.min_first_rating}"))
    return [*phrases, ("first_rating_is", f"{working.rating}")]


def why_off_the_list(history: Sequence[Period], rules: Mapping[str, Any]) -> list[Phrase]:
    """Of a member whose `history` ends with no rating, though they have had one."""
    leaving = [
        (period, booking)
        for period in history
        for booking in period.bookings
        if booking.kind in ("struck", "merged") and booking.points < 0
    ]
    if not leaving:
        return [("struck_before_opening",), ("returns_by_playing",)]
    period, booking = leaving[-1]
    phrases: list[Phrase] = [("left_with", period.list_id)]
    if booking.article == "4.1":
        phrases += [("struck_idle", str(rules["inactive_years"])), ("returns_by_playing",)]
    elif booking.kind == "struck":
        phrases.append(("struck_by_decision",))
    return phrases
