"""The demo's members and guests. Each has a hidden strength, which their results follow."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from ratingcore.demo.names import LANGUAGES, Language
from ratingcore.lists import RatingList

ESTABLISHED = 2100
INACTIVE = 24
NEWCOMERS = 170
ARRIVALS = 25
GUESTS = 300
JUNIOR_AGE = 20
YEAR = timedelta(days=365)


@dataclass(frozen=True, eq=False)
class Club:
    place: str
    language: Language

    @property
    def name(self) -> str:
        return self.language.club_pattern.format(place=self.place)


CLUBS = tuple(Club(place, language) for language in LANGUAGES for place in language.places)


@dataclass(frozen=True, eq=False)
class Person:
    last_name: str
    first_name: str
    sex: str
    birth_date: date
    club: Club  # of a guest, the club that they live nearest to
    strength: int  # on the opening list's last day
    yearly_gain: int
    keenness: float  # how readily they enter tournaments
    member_code: str | None = None
    member_from: date | None = None
    is_licensed: bool = False
    federation: str = "SUI"
    fide_id: int | None = None
    fide_rating: int | None = None
    national_rating: int | None = None
    opening_rating: int | None = None
    last_game: date | None = None

    @property
    def name(self) -> str:
        return f"{self.last_name}, {self.first_name}"

    def is_junior_on(self, day: date) -> bool:
        return day.year - self.birth_date.year < JUNIOR_AGE


@dataclass(frozen=True)
class Population:
    opened_on: date
    established: list[Person]
    # Five years pass since their last game, and they are struck (Art. 4.1).
    inactive: list[Person]
    # They join unrated, and earn a first rating (Art. 3.1).
    newcomers: list[Person]
    # They join with a FIDE rating, which lists them (Art. 3.4).
    arrivals: list[Person]
    guests: list[Person]

    @property
    def members(self) -> list[Person]:
        return self.established + self.inactive + self.newcomers + self.arrivals

    @property
    def returner(self) -> Person:
        """Is struck from the first list, and plays again a year later (Art. 4.2)."""
        return self.inactive[0]

    def active_on(self, day: date) -> list[Person]:
        joiners = self.newcomers + self.arrivals
        return self.established + [p for p in joiners if p.member_from and p.member_from <= day]

    def strength_on(self, person: Person, day: date) -> float:
        return person.strength + person.yearly_gain * ((day - self.opened_on) / YEAR)


def draw_population(rng: Random, opening: RatingList) -> Population:
    day = opening.period_end
    taken_names: set[tuple[str, str]] = set()
    codes = iter(rng.sample(range(10000, 30000), ESTABLISHED + INACTIVE + NEWCOMERS + ARRIVALS))
    fide_ids = iter(rng.sample(range(1300000, 1400000), ESTABLISHED + INACTIVE + ARRIVALS + GUESTS))

    def member(junior_share: float) -> Person:
        person = _draw_person(rng, day, junior_share, taken_names)
        return replace(person, member_code=str(next(codes)), is_licensed=rng.random() < 0.8)

    def with_fide_rating(person: Person) -> Person:
        rating = max(1400, person.strength + round(rng.gauss(20, 35)))
        return replace(person, fide_id=next(fide_ids), fide_rating=rating)

    def listed(junior_share: float, idle_days: int) -> Person:
        person = member(junior_share)
        if person.strength > rng.gauss(1750, 150):
            person = with_fide_rating(person)
        # A rating lags behind a player who improves.
        rating = person.strength - person.yearly_gain // 2 + round(rng.gauss(0, 35))
        return replace(person, opening_rating=rating, last_game=day - timedelta(days=idle_days))

    def joining(person: Person) -> Person:
        joined_on = day + timedelta(days=rng.randrange(1, 640))
        return replace(person, member_from=joined_on, keenness=rng.uniform(2, 4))

    def newcomer() -> Person:
        person = joining(member(0.7))
        return replace(person, strength=min(person.strength, rng.randrange(1250, 1700)))

    def guest() -> Person:
        person = _draw_person(rng, day, 0.15, taken_names)
        if person.strength < 1450:
            return person
        person = replace(person, federation=person.club.language.neighbour)
        if person.strength < 1650:
            return replace(person, national_rating=person.strength + round(rng.gauss(0, 50)))
        return with_fide_rating(person)

    return Population(
        opened_on=day,
        established=[listed(0.18, int(rng.triangular(0, 700, 0))) for _ in range(ESTABLISHED)],
        inactive=[listed(0, 1800 - 28 * position) for position in range(INACTIVE)],
        newcomers=[newcomer() for _ in range(NEWCOMERS)],
        arrivals=[with_fide_rating(joining(member(0.1))) for _ in range(ARRIVALS)],
        guests=[guest() for _ in range(GUESTS)],
    )


def _draw_person(
    rng: Random, day: date, junior_share: float, taken_names: set[tuple[str, str]]
) -> Person:
    club = rng.choice(CLUBS)
    is_junior = rng.random() < junior_share
    sex = "f" if rng.random() < (0.18 if is_junior else 0.07) else "m"
    last_name, first_name = _draw_name(rng, club.language, sex, taken_names)
    if is_junior:
        age = rng.uniform(8, JUNIOR_AGE)
        strength = rng.gauss(850 + 48 * age, 170)
        yearly_gain = rng.randrange(30, 140)
    else:
        age = rng.triangular(JUNIOR_AGE, 88, 55)
        strength = rng.gauss(1800 - 3 * max(age - 45, 0), 240)
        yearly_gain = round(rng.gauss(-8 if age > 60 else 0, 10))
    if not 1150 <= strength <= 2580:
        strength = rng.uniform(1150, 1500)
    keenness = rng.lognormvariate(0.4 if is_junior else 0, 0.7)
    birth_date = day - age * YEAR
    return Person(
        last_name, first_name, sex, birth_date, club, round(strength), yearly_gain, keenness
    )


def _draw_name(
    rng: Random, local: Language, sex: str, taken_names: set[tuple[str, str]]
) -> tuple[str, str]:
    """No two people share a name, so that a name with a birth date always finds its member."""
    while True:
        language = local if rng.random() < 0.85 else rng.choice(LANGUAGES)
        first_names = language.female_names if sex == "f" else language.male_names
        name = (rng.choice(language.last_names), rng.choice(first_names))
        if name not in taken_names:
            taken_names.add(name)
            return name
