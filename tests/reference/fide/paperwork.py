"""Collects the tables of an inbox, and writes them."""

from collections import defaultdict
from datetime import timedelta
from itertools import count, product

from tests.reference.federation import write_table
from tests.reference.fide.authority import SOURCES
from tests.reference.fide.months import day_of

SLOW, RAPID, BLITZ = "40/90+30, 30+30", "15+10", "3+2"
CLOCKS = {"fide": SLOW, "fide_rapid": RAPID, "fide_blitz": BLITZ}
_SYLLABLES = ("ba", "do", "fi", "ku", "le", "mo", "na", "pi", "ru", "se", "ta", "zo")
_WORDS = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]


class Paperwork:
    """A player is a dict of the result columns that name them, without their colour."""

    def __init__(self, opening_list):
        self.opening_list = opening_list
        self.tables = defaultdict(list)
        self._numbers = count()

    def _new_name(self):
        number = next(self._numbers)
        return _WORDS[number * 625 % len(_WORDS)] + "ler", _WORDS[number * 347 % len(_WORDS)]

    def member(self, code, born=1980, sex="m", has_id=True):
        last_name, first_name = self._new_name()
        fide_id = str(1300001 + len(self.tables["members"])) if has_id else None
        names = {"member_code": code, "last_name": last_name, "first_name": first_name}
        row = {"birth_date": f"{born}-06-15", "sex": sex, "fide_id": fide_id}
        self.tables["members"].append(names | row)
        return {"code": code}

    def guest(self, rating=None, fide_id=None):
        return {"name": ", ".join(self._new_name()), "fide_id": fide_id, "fide_rating": rating}

    def open_with(self, member, rating, series="fide", **columns):
        row = {"list_id": self.opening_list, "series": series, "member_code": member["code"]}
        self.tables["opening"].append(row | {"rating": rating} | columns)

    def official(self, player, month, rating, series="fide"):
        source = next(source for source, name in SOURCES.items() if name == series)
        person = {"member_code": player.get("code"), "fide_id": player.get("fide_id")}
        row = {"source": source, "rating": rating, "valid_from": day_of(month)}
        self.tables["foreign_ratings"].append(person | row)

    def decide(self, action, day, **columns):
        row = {"decision_id": f"D{len(self.tables['decisions']) + 1:03}", "decided_on": day}
        self.tables["decisions"].append(row | {"action": action} | columns)

    def announce(self, tournament_id, start, end=None, notice=60, **columns):
        row = {
            "tournament_id": tournament_id,
            "name": tournament_id,
            "start_date": start,
            "end_date": end or start,
            "announced_on": start - timedelta(notice),
            "time_control": SLOW,
            "director": "SK Aare",
        }
        self.tables["tournaments"].append(row | columns)

    def game(self, tournament_id, number, white, black, result, day=None):
        row = {"tournament_id": tournament_id, "round": number, "date": day, "result": result}
        for colour, player in (("white", white), ("black", black)):
            row |= {f"{colour}_{column}": value for column, value in player.items()}
        self.tables["results"].append(row)

    def against_guests(self, tournament_id, member, games):
        """A game is a guest's stated rating and the member's score, in a round of its own."""
        for number, (rating, score) in enumerate(games, start=1):
            result = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}[float(score)]
            self.game(tournament_id, number, member, self.guest(rating), result)

    def write(self, inbox):
        for name, rows in self.tables.items():
            write_table(inbox / f"{name}.csv", rows)
