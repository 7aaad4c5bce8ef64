"""The kinds of tournament that the demo holds, each announced in good order."""

import calendar
import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from ratingcore.demo.names import to_ascii
from ratingcore.demo.people import CLUBS, Club, Person, Population
from ratingcore.demo.play import (
    Game,
    draw_result,
    play_round_robin,
    play_swiss,
    round_robin_rounds,
)

PROGRAMS = ("Swiss-Manager", "SwissChess", "Vega")
LONG_TIME_CONTROL = "40/90+30, 30+30"
# Every period holds at least one of these months.
LEAGUE_MONTHS = (1, 2, 3, 4, 5, 6, 8, 10, 11)
LEAGUE_BOARDS = 8
LEAGUE_SQUAD = 12


@dataclass(frozen=True)
class Speed:
    title: str
    time_control: str
    rounds: int


RAPID = Speed("Rapid", "15+10", 7)
BLITZ = Speed("Blitz", "3+2", 9)


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    place: str
    start_date: date
    end_date: date
    games: list[Game]
    director: str | None
    kind: str = "open"
    system: str = "swiss"
    software: str | None = None
    time_control: str = "90+30"
    is_by_fide_rules: bool = True
    notice_days: int = 30
    reporting_days: int = 2
    traveller: Person | None = None
    rated_by: str = "tournament"
    is_reported_as_trf: bool = False


def saturdays(first: date, last: date) -> list[date]:
    start = first + timedelta(days=(calendar.SATURDAY - first.weekday()) % 7)
    return [start + timedelta(weeks=week) for week in range((last - start).days // 7 + 1)]


def weekend_open(
    rng: Random, people: Population, club: Club, saturday: date, invited: Sequence[Person] = ()
) -> Tournament:
    size = 2 * rng.randrange(25, 50)
    guests = _enter(rng, people.guests, size // 8, club)
    members = _enter(rng, people.active_on(saturday), size - len(guests) - len(invited), club)
    return _weekend(rng, people, club, saturday, "Open", [*invited, *members, *guests], "open")


def junior_championship(rng: Random, people: Population, club: Club, saturday: date) -> Tournament:
    """The federation's own event, where games between unrated players count too (Art. 6.3)."""
    juniors = [person for person in people.active_on(saturday) if person.is_junior_on(saturday)]
    joiners = _enter(rng, [person for person in juniors if person.member_from], 16, club)
    listed = _enter(rng, [p for p in juniors if p.opening_rating], 44 - len(joiners), club)
    return _weekend(rng, people, club, saturday, "Junior Cup", listed + joiners, "federation")


def beginners_open(rng: Random, people: Population, club: Club, saturday: date) -> Tournament:
    """Fewer than half of its players have a rating (Art. 5.2)."""
    unrated = [p for p in people.guests if not p.fide_rating and not p.national_rating]
    weakest = heapq.nsmallest(60, people.established, key=lambda person: person.strength)
    entrants = _enter(rng, unrated, 14, club) + _enter(rng, weakest, 6, club)
    return _weekend(rng, people, club, saturday, "Beginners Open", entrants, "open")


def one_day_open(
    rng: Random, people: Population, club: Club, day: date, speed: Speed
) -> Tournament:
    size = 2 * rng.randrange(16, 26)
    guests = _enter(rng, people.guests, size // 8, club)
    members = _enter(rng, people.active_on(day), size - len(guests), club)
    return Tournament(
        id=f"{_slug(speed.title)}-{day}-{_slug(club.place)}",
        name=f"{club.place} {speed.title} {day.year}",
        place=club.place,
        start_date=day,
        end_date=day,
        games=play_swiss(rng, people, members + guests, [day] * speed.rounds),
        director=club.name,
        software=rng.choice(PROGRAMS),
        time_control=speed.time_control,
        reporting_days=1,
    )


def club_championship(rng: Random, people: Population, club: Club, last_day: date) -> Tournament:
    """Eight players, and a round a week."""
    days = [last_day - timedelta(weeks=weeks) for weeks in reversed(range(7))]
    own = [person for person in people.active_on(days[0]) if person.club is club]
    joiners = _enter(rng, [person for person in own if person.member_from], 2, club)
    listed = _enter(
        rng, [person for person in own if person.opening_rating], 8 - len(joiners), club
    )
    return Tournament(
        id=f"club-{last_day}-{_slug(club.place)}",
        name=f"{club.language.championship} {club.place} {last_day.year}",
        place=club.place,
        start_date=days[0],
        end_date=last_day,
        games=play_round_robin(rng, people, listed + joiners, days),
        director=club.name,
        system="round_robin",
    )


def foreign_open(rng: Random, people: Population, last_day: date) -> Tournament:
    """Only the games of the member who announced it are reported (Art. 6.4)."""
    traveller = rng.choice([person for person in people.established if person.fide_id])
    language = traveller.club.language
    town = rng.choice(language.towns_abroad)
    opponents = heapq.nsmallest(
        7,
        [guest for guest in people.guests if guest.club.language is language],
        key=lambda guest: abs(guest.strength - traveller.strength) + rng.uniform(0, 400),
    )
    start = last_day - timedelta(days=len(opponents) - 1)
    games = []
    for number, opponent in enumerate(opponents, start=1):
        day = start + timedelta(days=number - 1)
        white, black = (traveller, opponent) if number % 2 else (opponent, traveller)
        games.append(Game(number, day, white, black, draw_result(rng, people, day, white, black)))
    return Tournament(
        id=f"abroad-{last_day}-{traveller.member_code}",
        name=f"{town} Open {last_day.year}",
        place=town,
        start_date=start,
        end_date=last_day,
        games=games,
        director=None,
        kind="foreign",
        time_control=LONG_TIME_CONTROL,
        notice_days=rng.randrange(1, 20),
        traveller=traveller,
    )


def league_season(rng: Random, people: Population, year: int, last_day: date) -> Tournament:
    """Every club has a team. Only the rounds from the opening to the last day are played."""
    days = [
        saturdays(date(year, month, 1), date(year, month, 28))[2] + timedelta(days=1)
        for month in LEAGUE_MONTHS
    ]
    by_strength = sorted(people.active_on(days[0]), key=lambda person: -person.strength)
    squads = {club: [p for p in by_strength if p.club is club][:LEAGUE_SQUAD] for club in CLUBS}
    ranking = sorted(CLUBS, key=lambda club: -sum(person.strength for person in squads[club]))
    teams = len(days) + 1
    divisions = [round_robin_rounds(ranking[i : i + teams]) for i in range(0, len(ranking), teams)]

    def line_up(club: Club) -> list[Person]:
        return sorted(rng.sample(squads[club], LEAGUE_BOARDS), key=squads[club].index)

    games = []
    for number, day in enumerate(days, start=1):
        if not people.opened_on < day <= last_day:
            continue
        for home, away in (match for rounds in divisions for match in rounds[number - 1]):
            for board, pair in enumerate(zip(line_up(home), line_up(away), strict=True)):
                white, black = reversed(pair) if board % 2 else pair
                result = draw_result(rng, people, day, white, black)
                games.append(Game(number, day, white, black, result, f"{home.place}-{away.place}"))
    return Tournament(
        id=f"league-{year}",
        name=f"National Team League {year}",
        place="Switzerland",
        start_date=days[0],
        end_date=days[-1],
        games=games,
        director="League office",
        kind="federation",
        system="team",
        time_control=LONG_TIME_CONTROL,
        notice_days=60,
        rated_by="round",
    )


def _weekend(
    rng: Random,
    people: Population,
    club: Club,
    saturday: date,
    title: str,
    entrants: Sequence[Person],
    kind: str,
) -> Tournament:
    days = [saturday + timedelta(days=offset) for offset in (-1, 0, 0, 1, 1)]
    return Tournament(
        id=f"{_slug(title)}-{saturday}-{_slug(club.place)}",
        name=f"{club.place} {title} {saturday.year}",
        place=club.place,
        start_date=days[0],
        end_date=days[-1],
        games=play_swiss(rng, people, entrants, days),
        director=club.name,
        kind=kind,
        software=rng.choice(PROGRAMS),
        time_control=rng.choice(("90+30", "90+30", "60+30")),
        notice_days=rng.randrange(7, 90),
        reporting_days=rng.choice((0, 1, 1, 2, 2, 3, 4, 5, 6, 9)),
    )


def _enter(rng: Random, candidates: Sequence[Person], count: int, host: Club) -> list[Person]:
    """A draw that favours keen players, and those from the host's language region."""

    def hesitation(person: Person) -> float:
        is_near = person.club.language is host.language
        return rng.expovariate(person.keenness * (5 if is_near else 1))

    return heapq.nsmallest(count, candidates, key=hesitation)


def _slug(text: str) -> str:
    return to_ascii(text).lower().replace(" ", "-")
