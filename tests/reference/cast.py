"""The people of a generated federation, most of them placed on one side of a boundary."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from tests.reference.periods import add_years, first_day, last_day

DAY = timedelta(days=1)
SYLLABLES = ("bal", "cor", "dim", "fen", "gal", "hov", "kir", "lum", "mar", "nep", "ros", "tiv")
FIRST_NAMES = ("Anna", "Beat", "Chloé", "Dario", "Elin", "Fabio", "Gaël", "Ivo", "Ruth", "Urs")


@dataclass(eq=False)
class Character:
    last_name: str
    first_name: str
    strength: int
    code: str | None = None
    fide_id: int | None = None
    register_row: dict | None = None  # None for a guest
    opening: dict | None = None
    foreign_ratings: list = field(default_factory=list)
    stated_fide: int | None = None
    stated_national: int | None = None
    # Until then they are kept out of ordinary tournaments, so that their boundary is still there.
    plays_from: date = date.min


class Cast:
    def __init__(self, rng):
        self.rng = rng
        self.members = []
        self.guests = []
        self.roles = defaultdict(list)
        names = ["".join(parts).title() for parts in itertools.permutations(SYLLABLES, 3)]
        self.last_names = iter(rng.sample(names, 300))
        self.codes = iter(rng.sample(range(100, 30000), 300))
        self.fide_ids = itertools.count(1300001)

    def add(self, role, strength, has_fide_id, **traits):
        person = Character(next(self.last_names), self.rng.choice(FIRST_NAMES), strength, **traits)
        person.fide_id = next(self.fide_ids) if has_fide_id else None
        self.roles[role].append(person)
        return person

    def guest(self, role, strength, has_fide_id=False, **traits):
        person = self.add(role, strength, has_fide_id, **traits)
        if self.rng.random() < 0.2:
            person.code = str(next(self.codes))  # a code that the register does not know
        self.guests.append(person)
        return person

    def member(self, role, strength, born="1970-06-15", member_from=None, **traits):
        person = self.add(role, strength, self.rng.random() < 0.6, **traits)
        person.code = str(next(self.codes))
        person.register_row = {
            "member_code": person.code,
            "last_name": person.last_name,
            "first_name": person.first_name,
            "birth_date": born,
            "fide_id": person.fide_id,
            "licensed": "true" if len(self.members) % 2 else "false",
            "member_from": member_from,
        }
        self.members.append(person)
        return person

    def listed(self, role, rating, born="1970-06-15", plays_from=date.min, **opening):
        return self.member(
            role, rating, born, plays_from=plays_from, opening={"rating": rating, **opening}
        )

    def load(self, person, source, rating, valid_from):
        if person.fide_id and (person.register_row is None or self.rng.random() < 0.5):
            key = {"member_code": None, "fide_id": person.fide_id}
        else:
            key = {"member_code": person.code, "fide_id": None}
        row = {**key, "source": source, "rating": rating, "valid_from": valid_from}
        person.foreign_ratings.append(row)


def draw_cast(rng, list_ids):
    cast = Cast(rng)
    add_regulars(cast, rng, list_ids)
    add_k_boundaries(cast, rng, list_ids)
    add_inactive(cast, rng, list_ids)
    add_unlisted(cast, rng, list_ids)
    add_guests(cast, rng, list_ids)
    return cast


def add_regulars(cast, rng, list_ids):
    """Rated throughout: without an opening list, their foreign ratings list them at once."""
    for rating in (1150, 1420, 1600, 1750, 1840, 1980, 2190, 2550):
        person = cast.listed("regular", rating + rng.randrange(10))
        person.stated_fide = rating + 111
        cast.load(person, rng.choice(["FIDE", "GER"]), rating + 37, first_day(list_ids[0]))


def add_k_boundaries(cast, rng, list_ids):
    """Art. 10.4."""
    second_period = first_day(list_ids[1])
    for peak in (1850, 1851):
        cast.listed("k", rng.choice([1700, peak]), "2003-04-05", second_period, peak=peak)
    for peak in (2200, 2201):
        cast.listed("k", rng.choice([2100, peak]), plays_from=second_period, peak=peak)

    day = first_day(rng.choice(list_ids))
    births = [add_years(day + offset * DAY, -20) for offset in (-1, 0, 1)]
    for born in (*births, rng.choice(["1995", "1996"]), rng.choice([None, "1996-02-29"])):
        cast.listed("k", rng.randrange(1300, 1600), born)

    for games in (19, 20):
        cast.listed("k", 1500, plays_from=second_period, games=games, listed_since=date(2012, 1, 1))
    day = first_day(rng.choice(list_ids[:2]))
    for offset in (0, 1):
        cast.listed("k", 1450, games=45, listed_since=add_years(day + offset * DAY, -2))


def add_inactive(cast, rng, list_ids):
    """Art. 4. Sleepers have only games that must not count, until some of them come back."""
    struck_in = rng.randrange(1, 4)
    five_years_before = add_years(last_day(list_ids[struck_in]), -5)
    for offset in (0, 1):
        back = first_day(rng.choice(list_ids[struck_in + 2 :]))
        cast.listed("sleeper", 1650, plays_from=back, last_game=five_years_before + offset * DAY)
    for last_game in (date(2012, 2, 29), date(2012, 3, 1)):
        cast.listed("sleeper", 1900, plays_from=date.max, last_game=last_game)
    cast.listed(
        "sleeper",
        1500,
        plays_from=first_day(list_ids[-2]),
        games=9,
        listed_since=add_years(first_day(list_ids[3]), -5),
        last_game=date(2009, 5, 5),
    )
    for rating, peak in ((1100, 1300), (1800, 2250), (1700, 1700)):
        back = first_day(rng.choice(list_ids[2:]))
        person = cast.listed("struck", rating, plays_from=back, peak=peak, status="struck")
    cast.load(person, "FIDE", 1777, date(2014, 1, 1))  # never lists one who was listed before


def add_unlisted(cast, rng, list_ids):
    """Art. 3. They start in different periods, so that every period has some."""

    def some_start():
        return first_day(rng.choice(list_ids[1:]))

    for games in (2, 3, 6):
        opening = {
            "status": "unlisted",
            "qualifying_games": games,
            "qualifying_score": rng.randrange(2 * games + 1) / 2,
            "qualifying_opponent_sum": rng.randrange(1400 * games, 1900 * games),
        }
        cast.member("newcomer", 1500, opening=opening, plays_from=some_start())
    for list_id in list_ids:
        person = cast.member("newcomer", rng.randrange(1000, 2000), plays_from=first_day(list_id))
        person.stated_fide = rng.choice([None, 1888])  # counts for no member
        person.stated_national = rng.choice([None, 1666])
    for _ in range(4):
        cast.member("qualifier", 1500, plays_from=date.max)

    # A newer national rating must not beat FIDE's, neither for entering nor for opponents.
    for offset in (0, 1, 20):
        start = some_start()
        person = cast.member("newcomer", 1700, plays_from=start)
        rating = rng.choice([1100, 1700, 1850, 1851, 2200, 2201])
        cast.load(person, rng.choice(["FIDE", "FIDE", "ITA"]), rating, start + offset * DAY)
        cast.load(person, "FRA", 1555, start + (offset + 5 if offset else -5) * DAY)

    for has_rating in (False, False, True):
        joins_in = rng.choice(list_ids[1:])
        joined = rng.choice([first_day(joins_in), last_day(joins_in)])
        person = cast.member("joiner", 1600, member_from=joined)
        person.stated_national = rng.choice([None, 1640])  # counts only while they are a guest
        if has_rating:
            person.fide_id = person.register_row["fide_id"] = next(cast.fide_ids)
            row = {"source": "FIDE", "rating": 1710, "valid_from": date(2015, 1, 1)}
            person.foreign_ratings.append({"member_code": None, "fide_id": person.fide_id, **row})


def add_guests(cast, rng, list_ids):
    for _ in range(14):
        cast.guest("unrated_guest", rng.randrange(1000, 2000), has_fide_id=rng.random() < 0.3)
    for _ in range(4):
        strength = rng.randrange(1400, 2400)
        cast.guest("rated_guest", strength, stated_national=strength)
        cast.guest("rated_guest", strength, stated_fide=strength + 9, stated_national=strength - 60)
    for source, stated in itertools.product(("FIDE", "AUT"), ("fide", "national", None)):
        strength = rng.randrange(1400, 2400)
        traits = {f"stated_{stated}": strength - 77} if stated else {}
        person = cast.guest("loaded_guest", strength, has_fide_id=True, **traits)
        for list_id in rng.sample(list_ids, 4):
            valid_from = first_day(list_id) + rng.randrange(55) * DAY
            cast.load(person, source, strength + rng.randrange(-50, 50), valid_from)
