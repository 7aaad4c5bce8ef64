"""Finds a table's header, and from it the table's kind."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache

from ratingcore.intake.behaviour import has_fide_series, since
from ratingcore.intake.limits import MAX_COLUMNS, MAX_REPEATS_SHOWN
from ratingcore.intake.submission import Kind, Problem
from ratingcore.intake.tables import whole_names
from ratingcore.intake.tables.findings import clipped
from ratingcore.intake.tables.layouts import COLUMNS, LAYOUTS, SHORT_HEADINGS
from ratingcore.intake.tables.words import folded, vocabulary

# A header with this share of a kind's needed columns is that kind, with columns missing.
CLEAR_SHARE = 0.6

_COLUMN_NAMES = {
    kind: vocabulary({column.name: column.other_headings for column in layout.columns})
    for kind, layout in LAYOUTS.items()
}
_SHORT_NAMES = vocabulary(SHORT_HEADINGS)
_OF_RESULTS = re.compile(r"\d+(r|rd|round|runde|ronde|turno)?|(r|rd|round|runde|ronde|turno)\d*")
_NEEDS = {kind: layout.needs for kind, layout in LAYOUTS.items()}


@dataclass(frozen=True)
class Headings:
    kind: Kind
    line: int
    written: tuple[str, ...]
    names: tuple[str | None, ...]  # our name for each written one; None if it is not read
    # Of a register with no first names: the heading that has the whole name
    whole_name: str | None = None

    @property
    def missing(self) -> list[tuple[str, ...]]:
        given = {*self.names, "first_name"} if self.whole_name else set(self.names)
        return [group for group in _NEEDS[self.kind] if given.isdisjoint(group)]

    @property
    def fit(self) -> tuple[float, int]:
        """The share of the needed columns that are there, and how many columns are known."""
        return 1 - len(self.missing) / len(_NEEDS[self.kind]), len(set(self.names) - {None})

    @property
    def positions(self) -> dict[str, int]:
        return {name: self.names.index(name) for name in self.names if name}


def find_headings(rows: Iterable[tuple[int, Sequence[str | None]]]) -> Headings | None:
    """The first of the numbered rows that is a whole header, else the one nearest to being one."""
    partial: list[Headings] = []
    for line, cells in rows:
        written = tuple((cell or "").strip() for cell in cells[: MAX_COLUMNS + 1])
        if sum(map(bool, written)) < 2 or not (found := _best_kind(written, _reading())):
            continue
        headings = replace(found, line=line)
        if not headings.missing:
            return headings
        partial.append(headings)
    return max(partial, key=lambda headings: headings.fit, default=None)


def _reading() -> tuple[bool, bool]:
    """All that a header's meaning depends on besides its words."""
    return since(2), has_fide_series()


@lru_cache(maxsize=64)
def _best_kind(written: tuple[str, ...], _cache_key: object) -> Headings | None:
    candidates = [Headings(kind, 0, written, column_names(kind, written)) for kind in LAYOUTS]
    # Among whole headers the order decides, since a list with names is no register.
    whole = (headings for headings in candidates if not headings.missing)
    best = (
        next(whole, None)
        or _register_of_whole_names(candidates)
        or max(candidates, key=lambda headings: headings.fit)
    )
    return best if best.fit[0] >= CLEAR_SHARE else None


def _register_of_whole_names(candidates: list[Headings]) -> Headings | None:
    """Many tables have a code and a name, so one that may be of another kind is no register."""
    (register,) = (each for each in candidates if each.kind == Kind.MEMBERS)
    if not since(2) or register.missing != [("first_name",)]:
        return None
    heading = register.written[register.positions["last_name"]]
    has_rival = any(
        other.fit[0] >= CLEAR_SHARE and other.fit[1] >= register.fit[1]
        for other in candidates
        if other is not register
    )
    has_rounds = any(_OF_RESULTS.fullmatch(folded(each)) for each in register.written)
    if has_rival or has_rounds or folded(heading) not in whole_names.HEADINGS:
        return None
    return replace(register, whole_name=heading)


def column_names(kind: Kind, written: Sequence[str]) -> tuple[str | None, ...]:
    """A column under our own name beats one under another name for it."""
    spellings = [folded(heading) for heading in written]
    names = [_COLUMN_NAMES[kind].get(spelling) for spelling in spellings]
    if kind == Kind.MEMBERS and since(2):
        names = _register_names(spellings, names)
    read: list[str | None] = []
    for name, spelling in zip(names, spellings, strict=True):
        is_read = (
            name is not None
            and since(COLUMNS[kind][name].since_format)
            and (folded(name) == spelling or folded(name) not in spellings)
            and not (name in read and COLUMNS[kind][name].is_forgiving)
        )
        read.append(name if is_read else None)
    return tuple(read)


def _register_names(spellings: list[str], usual: list[str | None]) -> list[str | None]:
    # Swiss-Manager writes the whole name beside its two parts.
    has_surname = any(
        name == "last_name" and spelling not in whole_names.HEADINGS
        for name, spelling in zip(usual, spellings, strict=True)
    )
    names: list[str | None] = []
    for name, spelling in zip(usual, spellings, strict=True):
        is_whole = spelling in whole_names.HEADINGS
        if name == "last_name" and is_whole and has_surname:
            names.append(None)
        elif name is None:
            is_the_name = is_whole and "first_name" not in usual
            short = "last_name" if is_the_name else _SHORT_NAMES.get(spelling)
            names.append(None if short in (*usual, *names) else short)
        else:
            names.append(name)
    return names


def header_problems(headings: Headings) -> list[Problem]:
    layout = LAYOUTS[headings.kind]
    problems = [
        Problem(
            "error",
            headings.line,
            f"This {layout.title} has no column {' or '.join(group[:3])}.",
            "Add the column, or correct its heading.",
        )
        for group in headings.missing
    ]
    pairs = list(zip(headings.written, headings.names, strict=True))
    for name in headings.positions:
        if headings.names.count(name) > 1:
            twins = " and ".join(f"'{written}'" for written, ours in pairs if ours == name)
            cause = f"The columns {twins} both mean {name}."
            problems.append(Problem("error", headings.line, cause, "Remove or rename one."))
    absent = [
        column.name
        for column in layout.columns
        if column.name not in headings.names and since(column.since_format)
    ]
    unread = [written for written, ours in pairs if written and not ours]
    for written in unread[:MAX_REPEATS_SHOWN]:
        near = get_close_matches(written.lower()[:50], absent, n=1)
        remedy = f"If it is {near[0]}, name it so." if near else "Nothing else needs to change."
        cause = (
            f"The column '{clipped(written)}' has no place in this {layout.title}, and is not read."
        )
        problems.append(Problem("warning", headings.line, cause, remedy))
    if others := unread[MAX_REPEATS_SHOWN:]:
        cause = f"{len(others)} more columns are not read."
        problems.append(Problem("warning", headings.line, cause, "Check their headings."))
    return problems


def unknown_table_problem(line: int, cells: Sequence[str | None]) -> Problem:
    kinds = "; ".join(
        f"{layout.title}: {', '.join(group[0] for group in layout.needs)}"
        for layout in LAYOUTS.values()
    )
    return Problem(
        "error",
        line,
        f"The columns ({clipped(', '.join(filter(None, cells)))}) fit no kind of table.",
        f"Give it the header of one, or take it out of the inbox. They are: {kinds}.",
    )
