"""Puts each game in its list (7.1, 9.1), and says who played it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from tests.reference.events import game_date
from tests.reference.fide.months import day_of, month_of, shift

SCORES = {
    "1-0": (Decimal(1), Decimal(0)),
    "1/2-1/2": (Decimal("0.5"), Decimal("0.5")),
    "0-1": (Decimal(0), Decimal(1)),
}


class Person(NamedTuple):
    code: str | None = None  # None for a guest
    fide_id: str | None = None
    name: str | None = None


class Side(NamedTuple):
    round: int
    person: Person
    opponent: Person
    score: Decimal | None  # None for a forfeit


@dataclass(frozen=True)
class Event:
    """A tournament, or one month of a league or long event."""

    announcement: dict
    list_id: str
    start: date
    end: date
    sides: list
    stated: dict  # the rating that the results state, by person
    placed_by: str

    @property
    def id(self):
        return self.announcement["tournament_id"]


def last_decision(inbox, series, tournament_id, *actions):
    found = None
    for decision in inbox.decisions:
        is_about_it = decision["tournament_id"] == tournament_id and decision["action"] in actions
        if is_about_it and decision["series"] in (None, series):
            found = decision
    return found


def events_by_list(inbox, series):
    """Each list's events, the earliest start first."""
    events = []
    for tournament_id, rows in inbox.results.items():
        announcement = inbox.tournaments[tournament_id]
        move = last_decision(inbox, series, tournament_id, "move")
        for list_id, placed_by, start, end, games in parts(announcement, rows):
            if announcement["reported_on"]:
                after_report = shift(announcement["reported_on"][:7], 1)
                if after_report > list_id:
                    list_id, placed_by = after_report, "its report"
            if move:
                list_id, placed_by = move["value"], "a decision"
            sides, stated = read_games(inbox, games)
            events.append(Event(announcement, list_id, start, end, sides, stated, placed_by))
    by_list = defaultdict(list)
    for event in sorted(events, key=lambda event: (event.start, event.id)):
        by_list[event.list_id].append(event)
    return by_list


def parts(announcement, rows):
    start, end = announcement["start_date"], announcement["end_date"]
    is_league = announcement["rated_by"] == "round"
    if not is_league and (end - start).days + 1 <= 30:
        list_id = shift(month_of(end), 1)
        if day_of(list_id) < end + timedelta(3):
            return [(shift(list_id, 1), "an end in the last two days", start, end, rows)]
        return [(list_id, "its end", start, end, rows)]
    by_month = defaultdict(list)
    for row in rows:
        by_month[month_of(game_date(announcement, row))].append(row)
    placed_by = "a league's month" if is_league else "a long event's month"
    found = []
    for month, games in by_month.items():
        days = [game_date(announcement, row) for row in games]
        found.append((shift(month, 1), placed_by, min(days), max(days), games))
    return found


def read_games(inbox, rows):
    sides, stated = [], {}
    for row in rows:
        white, black = identify(inbox, row, "white"), identify(inbox, row, "black")
        white_score, black_score = SCORES.get(row["result"], (None, None))
        sides.append(Side(int(row["round"]), white, black, white_score))
        sides.append(Side(int(row["round"]), black, white, black_score))
        stated[white] = row["white_fide_rating"] or stated.get(white)
        stated[black] = row["black_fide_rating"] or stated.get(black)
    return sides, stated


def identify(inbox, row, colour):
    if row[f"{colour}_code"] in inbox.members:
        return Person(code=row[f"{colour}_code"])
    return Person(fide_id=row[f"{colour}_fide_id"], name=row[f"{colour}_name"])
