"""The demo's players as FIDE knows them, and its combined list in FIDE's text layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
from random import Random

from ratingcore.demo.names import to_ascii
from ratingcore.demo.people import YEAR, Person, Population
from ratingcore.series import FIDE, FIDE_BLITZ, FIDE_RAPID

FLOOR = 1400
FIRST_NEW_ID = 1400000
# Of the players with a standard rating. The others start from that one (7.2.1).
RATED_SHARES = {FIDE_RAPID.name: 0.7, FIDE_BLITZ.name: 0.55}

_HEADINGS = (("SRtng", "SGm", "SK"), ("RRtng", "RGm", "Rk"), ("BRtng", "BGm", "BK"))

# A player's rating in each series that has one.
Ratings = Mapping[str, int]


@dataclass(frozen=True)
class FideList:
    day: date
    players: Mapping[Person, Ratings]

    def k(self, person: Person, rating: int) -> int:
        """8.3.3"""
        if rating >= 2400:
            return 10
        return 40 if self.day.year - person.birth_date.year <= 18 and rating < 2300 else 20

    def is_inactive(self, person: Person) -> bool:
        """7.2.2"""
        return person.last_game is not None and person.last_game < self.day - YEAR

    def text(self) -> str:
        lines = [
            _line(
                ("ID Number", "Name", "Fed", "Sex", "Tit", "WTit", "OTit"),
                _HEADINGS,
                "B-day",
                "Flag",
            )
        ]
        for person in sorted(self.players, key=lambda person: to_ascii(person.name)):
            who = (person.fide_id, to_ascii(person.name), person.federation, person.sex.upper())
            ratings = [self.players[person].get(name) for name in (FIDE.name, *RATED_SHARES)]
            figures = [(each, 0, self.k(person, each)) if each else ("",) * 3 for each in ratings]
            flag = "w" * (person.sex == "f") + "i" * (any(ratings) and self.is_inactive(person))
            lines.append(_line((*who, "", "", ""), figures, person.birth_date.year, flag))
        return "".join(lines)


def with_fide_ids(people: Population) -> Population:
    """Every member gets one, rated or not."""
    new_ids = count(FIRST_NEW_ID)

    def registered(members: list[Person]) -> list[Person]:
        return [replace(person, fide_id=person.fide_id or next(new_ids)) for person in members]

    return replace(
        people,
        established=registered(people.established),
        inactive=registered(people.inactive),
        newcomers=registered(people.newcomers),
    )


def draw_fide_list(rng: Random, people: Population, day: date) -> FideList:
    def ratings(standard: int) -> Ratings:
        return {FIDE.name: standard} | {
            name: max(FLOOR, standard + round(rng.gauss(-15, 45)))
            for name, share in RATED_SHARES.items()
            if rng.random() < share
        }

    known = [person for person in people.members + people.guests if person.fide_id]
    return FideList(day, {p: ratings(p.fide_rating) if p.fide_rating else {} for p in known})


def _line(
    person: Sequence[object], figures: Sequence[Sequence[object]], born: object, flag: str
) -> str:
    cells = (*person, *(cell for series in figures for cell in series), born, flag)
    widths = (15, 61, 4, 4, 5, 5, 19, *(6, 4, 3) * len(figures), 6, 4)
    return "".join(f"{cell:<{width}}" for cell, width in zip(cells, widths, strict=True)) + "\r\n"
