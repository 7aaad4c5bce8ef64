"""Both players' time to move 60, increments included (Art. 5.2). What is unclear gives None.

`marks` finds the times and move counts in a text, `terms` gives each its role, and this arranges
them as periods.
"""

import re
from dataclasses import dataclass, replace

from ratingcore.intake.behaviour import since
from ratingcore.intake.time_control.terms import Role, Term, read_terms

_LAST_MOVE = 60
_CODED_PERIOD = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,5})(?:\+([0-9]{1,3}))?")
# Nobody plays with 300 minutes each, so from here on a number without a unit is seconds.
_SURELY_SECONDS = 300
_SHORTEST_BLITZ, _SHORTEST_BULLET = 180, 30  # in seconds
# Controls that start with two hours often have an increment in their last period only.
_OLD_STYLE_FIRST_PERIOD = 120 * 60


@dataclass(frozen=True)
class _Period:
    seconds: int
    increment: int = 0
    # None means the rest of the game.
    last_move: int | None = None


def minutes_to_move_60(text: str) -> int | None:
    """Reads a time control in words, in short (90+30) or in TRF's code, and rounds down."""
    coded = _coded_periods(text)
    if coded and coded[0].seconds >= _SURELY_SECONDS:
        return _minutes(coded)
    terms = read_terms(text)
    return _worded_minutes(terms) if terms else None


def coded_minutes_to_move_60(text: str) -> int | None:
    """For fields that are meant to hold seconds, where 180+2 is blitz but people write 90+30."""
    coded = _coded_periods(text)
    if coded and len(coded) == 1 and coded[0].last_move is None and coded[0].increment < 10:
        if coded[0].seconds >= _SHORTEST_BLITZ or ("+" in text and not since(2)):
            return _minutes(coded)
        # 120+0 is as usual in seconds as in minutes, but 25+5 is only played in minutes.
        if "+" not in text or coded[0].seconds >= _SHORTEST_BULLET:
            return None
    return minutes_to_move_60(text)


def first_control_moves(text: str) -> int | None:
    """The number of moves of the first period. None if it has no count, or cannot be read."""
    coded = _coded_periods(text)
    if coded and coded[0].seconds >= _SURELY_SECONDS:
        return coded[0].last_move
    terms = read_terms(text) or []
    times = [at for at, term in enumerate(terms) if term.role is Role.TIME]
    counts = [at for at, term in enumerate(terms) if term.role in (Role.MOVES, Role.UNTIL)]
    if not times or not counts or len(times) > len(counts) + 1:
        return None
    return terms[counts[0]].value or None


def _coded_periods(text: str) -> list[_Period]:
    periods = []
    moves_so_far = 0
    for part in "".join(text.split()).split(":", 9):
        if not (match := _CODED_PERIOD.fullmatch(part)):
            return []
        moves, seconds, increment = (int(group or 0) for group in match.groups())
        moves_so_far += moves
        periods.append(_Period(seconds, increment, moves_so_far if moves else None))
    return periods


def _minutes(periods: list[_Period], increment_seconds: int = 0) -> int | None:
    if any(period.last_move is None for period in periods[:-1]):
        return None
    seconds, moves_made = increment_seconds, 0
    for period in periods:
        last_move = min(period.last_move or _LAST_MOVE, _LAST_MOVE)
        seconds += period.seconds + period.increment * (last_move - moves_made)
        moves_made = last_move
        if moves_made == _LAST_MOVE:
            return 2 * seconds // 60 or None
    return None


def _worded_minutes(terms: list[Term]) -> int | None:
    times = [term for term in terms if term.role is Role.TIME]
    last_moves = _last_moves(terms)
    if not times or last_moves is None or not 0 <= len(times) - len(last_moves) <= 1:
        return None
    periods = [
        _Period(time.value, last_move=last_move)
        for time, last_move in zip(times, [*last_moves, None], strict=False)
    ]
    increments = _increments_by_period(terms)
    first_moves = {term.value for term in terms if term.role is Role.INCREMENT_FROM}
    if increments is None or len(first_moves) > 1 or (first_moves and not increments):
        return None
    if not increments:
        return _minutes(periods)
    if len(set(increments.values())) > 1:
        if len(increments) < len(periods) or first_moves - {1}:
            return None
        return _minutes([replace(one, increment=increments[n]) for n, one in enumerate(periods)])
    if first_moves:
        if 0 in increments and len(periods) > 1 and first_moves != {1}:
            return None
    elif 0 not in increments and (
        len(increments) > 1 or times[-1].is_bare or times[0].value >= _OLD_STYLE_FIRST_PERIOD
    ):
        return None
    moves = max(0, _LAST_MOVE + 1 - min(first_moves, default=1))
    return _minutes(periods, moves * max(increments.values()))


def _last_moves(terms: list[Term]) -> list[int] | None:
    """The move on which each period ends."""
    ends: list[int] = []
    for term in terms:
        reached = ends[-1] if ends else 0
        if term.role is Role.MOVES:
            # "40 moves in 2 hours, 60 moves in 3 hours" counts from the start, or maybe not.
            if not term.value or (ends and term.value >= reached):
                return None
            ends.append(reached + term.value)
        elif term.role is Role.UNTIL and term.value != reached:
            if term.value < reached:
                return None
            ends.append(term.value)
    return ends


def _increments_by_period(terms: list[Term]) -> dict[int, int] | None:
    increments: dict[int, int] = {}
    period = -1
    for term in terms:
        period += term.role is Role.TIME
        if term.role is Role.INCREMENT:
            if max(period, 0) in increments:
                return None
            increments[max(period, 0)] = term.value
    return increments
