"""How well written players are matched, on a register with relatives and namesakes."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from ratingcore import open_home
from ratingcore.demo.names import LANGUAGES, to_ascii
from ratingcore.warehouse import database

SEATS = 20
GUESTS = 0.1
NICKNAMES = {"Hans": "Hansi", "Josef": "Sepp", "Ursula": "Ursi", "Thomas": "Tom", "Peter": "Pesche"}
_ANNOUNCED = {
    "start_date": "2024-01-13",
    "end_date": "2024-01-14",
    "announced_on": "2023-12-01",
    "time_control": "90+30",
    "software": "Vega",
}


@dataclass(frozen=True)
class Person:
    last_name: str
    first_name: str
    birth_year: int
    club: str
    rating: int
    member_code: str | None = None


def _someone(chance: random.Random, clubs: int) -> Person:
    language = chance.choices(LANGUAGES, (7, 2, 1))[0]
    last_name = chance.choice(language.last_names)
    # The demo's few surnames would make everyone a namesake, so most are put together from two.
    if chance.random() < 0.8:
        last_name = last_name[: chance.randint(2, 4)] + chance.choice(language.last_names)[2:]
    first_name = chance.choice(language.male_names + language.female_names)
    club, rating = f"Club {chance.randrange(clubs)}", round(chance.gauss(1750, 220))
    return Person(last_name, first_name, chance.randint(1940, 2016), club, rating)


def register(size: int, chance: random.Random) -> list[Person]:
    """Of a hundred, about twelve are relatives of another member, and three are namesakes."""
    people: list[Person] = []
    while len(people) < size:
        person, draw = _someone(chance, size // 80), chance.random()
        other = chance.choice(people) if people else person
        if draw < 0.03:
            person = replace(person, last_name=other.last_name, first_name=other.first_name)
        elif draw < 0.15:
            gap = chance.choice([0, 1, 2, 3, 28, 31])
            born = other.birth_year + (gap if other.birth_year + gap < 2018 else -gap)
            first_name = other.first_name if gap == 31 else person.first_name
            person = Person(other.last_name, first_name, born, other.club, person.rating)
        people.append(replace(person, member_code=str(10_001 + len(people))))
    return people


def _mistyped(word: str, chance: random.Random) -> str:
    at = chance.randrange(len(word) - 1)
    return chance.choice(
        [
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
            word[:at] + chance.choice("aeinrst") + word[at + 1 :],
        ]
    )


def written(person: Person, chance: random.Random) -> dict[str, object]:
    """A quarter of the names have a slip. Half of the rows have a code, and half a birth year."""
    last, first, draw = person.last_name, person.first_name, chance.random()
    if draw < 0.1:
        last = _mistyped(last, chance)
    elif draw < 0.17:
        first = _mistyped(first, chance)
    elif draw < 0.25:
        first = chance.choice([f"{first[0]}.", NICKNAMES.get(first, first[:4]), f"{first} Maria"])
    name = chance.choice([f"{last}, {first}", f"{first} {last}", f"{last.upper()} {first}"])
    code = person.member_code if chance.random() < 0.5 else None
    if code and chance.random() < 0.03:
        code = str(int(code) + chance.choice([1, -1, 10, 100]))
    year = person.birth_year + (chance.random() < 0.03)
    return {
        "code": code,
        "name": to_ascii(name) if chance.random() < 0.3 else name,
        "birth_year": year if chance.random() < 0.5 else None,
        "national_rating": round(chance.gauss(person.rating, 25))
        if chance.random() < 0.8
        else None,
    }


def write_inbox(
    inbox: Path, size: int, tournaments: int, seed: int
) -> dict[tuple[str, str], Person]:
    """Returns who is meant by each tournament's id and name as written."""
    chance = random.Random(seed)
    members, meant, games = register(size, chance), {}, []
    for tournament_id in (f"T{number}" for number in range(tournaments)):
        clubs = {chance.choice(members).club for _ in range(5)}
        near = [person for person in members if person.club in clubs]
        field = dict.fromkeys([*chance.sample(near, SEATS // 2), *chance.sample(members, SEATS)])
        seats = []
        for member in field:
            person = _someone(chance, 1) if chance.random() < GUESTS else member
            row = written(person, chance)
            is_new = (tournament_id, row["name"]) not in meant and all(
                row["code"] != seat["code"] for seat in seats if seat["code"]
            )
            if is_new and len(seats) < SEATS:
                meant[tournament_id, str(row["name"])] = person
                seats.append(row)
        games += [
            {"tournament_id": tournament_id, "round": 1, "result": "1-0"}
            | {f"white_{name}": value for name, value in white.items()}
            | {f"black_{name}": value for name, value in black.items()}
            for white, black in zip(seats[::2], seats[1::2], strict=True)
        ]
    people = pl.DataFrame(members)
    announced = [
        {"tournament_id": f"T{n}", "name": "Open", **_ANNOUNCED} for n in range(tournaments)
    ]
    inbox.mkdir(parents=True, exist_ok=True)
    people.drop("rating").write_csv(inbox / "members.csv")
    people.select("member_code", "rating", list_id=pl.lit("2024-01")).write_csv(
        inbox / "opening.csv"
    )
    pl.DataFrame(announced).write_csv(inbox / "tournaments.csv")
    pl.DataFrame(games, infer_schema_length=None).write_csv(inbox / "results.csv")
    return meant


def outcomes(home: Path, size: int, tournaments: int, seed: int = 1) -> Counter[str]:
    office = open_home(home)
    meant = write_inbox(office.home.inbox, size, tournaments, seed)
    office.load()
    office.draft("2024-03")
    doubts = {(doubt.tournament_id, doubt.name): doubt for doubt in office.review()}
    with database.connect(office.home.warehouse, read_only=True) as connection:
        entrants = connection.sql("select tournament_id, name, member_code from matching.entrants")
        matched = {(tournament_id, name): code for tournament_id, name, code in entrants.fetchall()}
    counts: Counter[str] = Counter()
    for key, person in meant.items():
        who, doubt = "members" if person.member_code else "guests", doubts.get(key)
        counts[who] += 1
        if matched[key]:
            counts["matched" if matched[key] == person.member_code else "wrongly matched"] += 1
        elif doubt:
            is_first = doubt.candidates[0].member_code == person.member_code
            counts[f"{who} in doubt"] += 1
            counts["suggested first"] += is_first
            counts["drafted"] += doubt.is_clear
            counts[f"{who} drafted wrongly"] += doubt.is_clear and not is_first
        elif person.member_code:
            counts["members missed"] += 1
    return counts


def matching(folder: Path, repeats: int) -> None:
    """Each repeat has another seed."""
    counts = sum(
        (outcomes(folder / str(n), 20_000, 250, n) for n in range(repeats)), Counter[str]()
    )
    print(f"Matching {counts['members']:,} members and {counts['guests']:,} guests, as written")
    for share, whole in (
        ("matched", "members"),
        ("wrongly matched", "matched"),
        ("members in doubt", "members"),
        ("members missed", "members"),
        ("suggested first", "members in doubt"),
        ("guests in doubt", "guests"),
        ("members drafted wrongly", "drafted"),
        ("guests drafted wrongly", "drafted"),
    ):
        part, all_of_them = counts[share], counts[whole]
        print(f"  {share}: {part:,} of {all_of_them:,} {whole}, {part / all_of_them:.1%}")
