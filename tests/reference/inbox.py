"""Reads an inbox of clean CSV tables. Rows stay dictionaries, with None for an empty cell."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date

DATE_COLUMNS = {
    "announced_on",
    "birth_date",
    "date",
    "decided_on",
    "end_date",
    "last_game",
    "listed_since",
    "member_from",
    "start_date",
    "valid_from",
}
INTEGER_COLUMNS = {
    "black_fide_rating",
    "black_national_rating",
    "games",
    "minutes_to_move_60",
    "peak",
    "qualifying_games",
    "qualifying_opponent_sum",
    "rating",
    "white_fide_rating",
    "white_national_rating",
}
# The column that gives each kind of table away.
KIND_BY_COLUMN = {
    "last_name": "members",
    "list_id": "opening",
    "valid_from": "foreign_ratings",
    "announced_on": "tournaments",
    "result": "results",
    "action": "decisions",
}


@dataclass(frozen=True)
class Inbox:
    members: dict  # by member code
    opening: list
    foreign_ratings: list
    tournaments: dict  # by tournament id
    results: dict  # the rows of each tournament id
    decisions: list  # earliest first


def read_inbox(folder):
    tables = defaultdict(list)
    results = defaultdict(list)
    for path in sorted(folder.rglob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            reader = csv.DictReader(file)
            kind = next(
                KIND_BY_COLUMN[name] for name in reader.fieldnames if name in KIND_BY_COLUMN
            )
            for cells in reader:
                row = defaultdict(lambda: None, {n: parse(n, text) for n, text in cells.items()})
                if kind == "results":
                    results[row["tournament_id"] or path.stem].append(row)
                else:
                    tables[kind].append(row)
    return Inbox(
        members={row["member_code"]: row for row in tables["members"]},
        opening=tables["opening"],
        foreign_ratings=tables["foreign_ratings"],
        tournaments={row["tournament_id"]: row for row in tables["tournaments"]},
        results=dict(results),
        decisions=sorted(tables["decisions"], key=lambda d: (d["decided_on"], d["decision_id"])),
    )


def parse(column, text):
    if not text:
        return None
    if column == "birth_date" and len(text) == 4:
        return date(int(text), 12, 31)
    if column in DATE_COLUMNS:
        return date.fromisoformat(text)
    if column in INTEGER_COLUMNS:
        return int(text)
    return text


def minutes_to_move_60(time_control):
    """Both players' time, from a control such as "90+30" or "40/90+30, 30+30"."""
    seconds = 0
    moves_left = 60
    for stage in time_control.split(","):
        moves, minutes, increment = re.fullmatch(r" ?(?:(\d+)/)?(\d+)\+(\d+)", stage).groups()
        moves_played = min(int(moves or moves_left), moves_left)
        if moves_played:
            seconds += 60 * int(minutes) + moves_played * int(increment)
        moves_left -= moves_played
    return 2 * seconds / 60
