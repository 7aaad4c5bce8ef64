"""Puts each game in its list (Art. 2.2, 2.3), and says who played it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tests.reference.periods import last_day, list_holding

WHITE_SCORES = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0, "+/-": None, "-/+": None, "-/-": None}


class Person(NamedTuple):
    """A member is the same person everywhere, and a guest only within one tournament."""

    member_code: str | None = None
    guest: tuple[str, str] | None = None


@dataclass(frozen=True)
class Side:
    round: str
    played_on: date
    person: Person
    opponent: Person
    score: float | None  # None for a forfeit


@dataclass
class Event:
    """The games of one tournament that belong to one list."""

    announcement: dict
    sides: list
    # What is known of each person: member_code, fide_id, fide_rating and national_rating.
    particulars: dict

    @property
    def id(self):
        return self.announcement["tournament_id"]

    @property
    def kind(self):
        return self.announcement["kind"] or "open"

    @property
    def played_sides(self):
        return [side for side in self.sides if side.score is not None]

    def is_announced_for(self, person):
        return self.kind != "foreign" or person.member_code == self.announcement["member_code"]


def is_member(register_row, list_id):
    return (register_row["member_from"] or date.min) <= last_day(list_id)


def last_decision(inbox, tournament_id, *actions):
    """A decision about a tournament applies whatever its date, and the later one holds."""
    decisions = [
        decision
        for decision in inbox.decisions
        if decision["tournament_id"] == tournament_id and decision["action"] in actions
    ]
    return decisions[-1] if decisions else None


def events_by_list(inbox):
    """An announcement with no results is an event with no sides."""
    events = defaultdict(list)
    for tournament_id, announcement in inbox.tournaments.items():
        move = last_decision(inbox, tournament_id, "move")
        rows_by_list = defaultdict(list)
        for row in inbox.results.get(tournament_id, []):
            rows_by_list[list_of(announcement, game_date(announcement, row), move)].append(row)
        if not rows_by_list:
            rows_by_list[list_of(announcement, announcement["end_date"], move)] = []
        for list_id, rows in rows_by_list.items():
            events[list_id].append(build_event(inbox, announcement, rows, list_id))
    return events


def game_date(announcement, row):
    if row["date"] and announcement["start_date"] <= row["date"] <= announcement["end_date"]:
        return row["date"]
    return announcement["end_date"]


def list_of(announcement, played_on, move):
    if move:
        return move["value"]
    if announcement["rated_by"] == "round":
        return list_holding(played_on)
    return list_holding(announcement["end_date"])


def build_event(inbox, announcement, rows, list_id):
    event = Event(announcement, sides=[], particulars=defaultdict(dict))
    for row in rows:
        white = identify(inbox, event, row, "white", list_id)
        black = identify(inbox, event, row, "black", list_id)
        played_on = game_date(announcement, row)
        white_score = WHITE_SCORES[row["result"]]
        black_score = None if white_score is None else 1 - white_score
        event.sides.append(Side(row["round"], played_on, white, black, white_score))
        event.sides.append(Side(row["round"], played_on, black, white, black_score))
    return event


def identify(inbox, event, row, colour, list_id):
    """Returns the person, and notes their particulars in the event."""
    code, fide_id, name = (row[f"{colour}_{column}"] for column in ("code", "fide_id", "name"))
    registered = inbox.members.get(code)
    if registered is None and fide_id:
        registered = next((m for m in inbox.members.values() if m["fide_id"] == fide_id), None)

    if registered and is_member(registered, list_id):
        person = Person(member_code=registered["member_code"])
        particulars = {"member_code": registered["member_code"], "fide_id": registered["fide_id"]}
    else:
        person = Person(guest=(event.id, code or fide_id or name))
        particulars = {
            "member_code": registered and registered["member_code"],
            "fide_id": (registered and registered["fide_id"]) or fide_id,
            "fide_rating": row[f"{colour}_fide_rating"],
            "national_rating": row[f"{colour}_national_rating"],
        }
    event.particulars[person] |= {key: value for key, value in particulars.items() if value}
    return person
