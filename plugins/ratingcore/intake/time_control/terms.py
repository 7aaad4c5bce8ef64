"""Gives each number of a time control its role.

Words that we do not know are passed over, but every number and every unit must find its place.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from ratingcore.intake.behaviour import since
from ratingcore.intake.time_control import vocabulary as words
from ratingcore.intake.time_control.marks import LONGEST_INCREMENT, mark_numbers, plain_text


class Role(Enum):
    TIME = auto()  # a period's seconds
    INCREMENT = auto()  # seconds a move
    MOVES = auto()  # a period's number of moves
    UNTIL = auto()  # a period's last move
    INCREMENT_FROM = auto()  # the first move with an increment


@dataclass(frozen=True)
class Term:
    role: Role
    value: int
    # A later period's time with neither a unit nor a plus sign, as in "40/90, 30+30".
    is_bare: bool = False


_LONGEST_TEXT = 400
# Longer times are often both players' together, and without a unit they may be seconds.
_LONGEST_USUAL_MINUTES = 150

_ROLES = {"T": Role.TIME, "I": Role.INCREMENT, "M": Role.MOVES, "U": Role.UNTIL}
_TOKEN = re.compile(r"([TIMUFA]?)(\d+)|([+|&]|\bplus\b)|([,;(]|\b(?:then|dann|puis|poi)\b)")
# A fraction, a negative number, or a small number whose unknown unit may mean hours.
_ODD_NUMBER = r"\b\d[.,] T|\d\.\d|^\W*-\s*T?\d|^\D*\b[1-4] ?(?!plus)[^\W\dA-Z]"
_DOUBT = re.compile(f"{words.UNCLEAR}|{words.LONE_UNIT}|{_ODD_NUMBER}")


def read_terms(text: str) -> list[Term] | None:
    if len(text) > _LONGEST_TEXT:
        return None
    plain = plain_text(text)
    if since(2) and re.search(words.UNEQUAL, plain):
        return None
    marked = mark_numbers(plain)
    terms = None if _DOUBT.search(marked) else _assign_roles(marked)
    if not terms:
        return None
    has_increment = any(term.role is Role.INCREMENT for term in terms)
    if not has_increment and re.search(rf"\b{words.INCREMENT}|{words.PER_MOVE}|\+\W*$", plain):
        return None
    longest = max((term.value for term in terms if term.role is Role.TIME), default=0)
    may_be_shared = longest > _LONGEST_USUAL_MINUTES * 60 or re.search(words.IN_ALL, plain)
    if may_be_shared and not re.search(words.PER_PLAYER, plain):
        return None
    return terms


def _assign_roles(marked: str) -> list[Term] | None:
    tokens = [
        (mark or "N", int(digits)) if digits else ("+" if plus else ",", 0)
        for mark, digits, plus, _ in _TOKEN.findall(marked)
    ]
    marks = "".join(mark for mark, _ in tokens)
    if marks.strip(",") == "N":
        return None
    terms: list[Term] = []
    for position, (mark, value) in enumerate(tokens):
        before, after = marks[:position], marks[position + 1 :]
        if mark == "N":
            if not (term := _bare_term(value, terms, before, after)):
                return None
            terms.append(term)
        elif mark in "FA":
            terms.append(_starting_term(value + (mark == "A"), before, after))
        elif mark in _ROLES:
            terms.append(Term(_ROLES[mark], value))
    return terms


def _bare_term(number: int, terms: list[Term], before: str, after: str) -> Term | None:
    """A number with no unit is minutes where a period still lacks its time, else an increment."""
    roles = [term.role for term in terms]
    times = roles.count(Role.TIME)
    if times == 0:
        return Term(Role.TIME, number * 60)
    lacks_time = times <= roles.count(Role.MOVES) + roles.count(Role.UNTIL)
    if not before.endswith("+"):
        return Term(Role.TIME, number * 60, is_bare=True) if lacks_time and number >= 5 else None
    # In "40/90+30, 30+30" a later number is the time, and in "40/90+30+30" this one is.
    is_time = (
        re.match(r"\+N|[+,]*I", after) is not None
        or (not after.strip(",") and (number > 30 or Role.INCREMENT in roles))
    )  # fmt: skip
    if lacks_time and is_time:
        return Term(Role.TIME, number * 60)
    return Term(Role.INCREMENT, number) if number <= LONGEST_INCREMENT else None


def _starting_term(first_move: int, before: str, after: str) -> Term:
    """Words such as "from move 41" tell when an increment starts, or when a period does."""
    follows_its_subject = not before.endswith((",", "+", "M")) or not after.strip(",+")
    subject = before.rstrip(",+")[-1:] if follows_its_subject else after.lstrip(",+")[:1]
    if first_move <= 1 or subject in ("I", "N"):
        return Term(Role.INCREMENT_FROM, max(first_move, 1))
    # A period "from move 40" starts once move 40 is made.
    return Term(Role.UNTIL, first_move if first_move % 10 == 0 else first_move - 1)
