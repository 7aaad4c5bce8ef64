"""Pairs the demo's players and plays their games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import TypeVar

from ratingcore.demo.people import Person, Population

Entrant = TypeVar("Entrant")

FORFEIT_SHARE = 0.012
WHITE_ADVANTAGE = 30
# The spread of the rating curve (Art. 10.2), and the lead that is too small to win.
FORM_SPREAD = 283
DRAW_MARGIN = 95
WHITE_POINTS = {"1-0": 1.0, "+/-": 1.0, "1/2-1/2": 0.5, "0-1": 0.0, "-/+": 0.0}


@dataclass(frozen=True)
class Game:
    round: int
    played_on: date
    white: Person
    black: Person
    result: str
    match: str | None = None


def draw_result(rng: Random, people: Population, day: date, white: Person, black: Person) -> str:
    if rng.random() < FORFEIT_SHARE:
        return rng.choice(("+/-", "-/+"))
    difference = people.strength_on(white, day) - people.strength_on(black, day)
    lead = rng.gauss(difference + WHITE_ADVANTAGE, FORM_SPREAD)
    if abs(lead) < DRAW_MARGIN:
        return "1/2-1/2"
    return "1-0" if lead > 0 else "0-1"


def play_swiss(
    rng: Random, people: Population, entrants: Sequence[Person], days: Sequence[date]
) -> list[Game]:
    """One round on each of the days, for an even number of entrants."""
    seeded = sorted(entrants, key=lambda person: -person.strength)
    points = dict.fromkeys(seeded, 0.0)
    whites = dict.fromkeys(seeded, 0)
    met: set[frozenset[Person]] = set()
    games = []
    for number, day in enumerate(days, start=1):
        standings = sorted(seeded, key=lambda person: -points[person])
        pairs = _pair_by_points(standings, points, met)
        if pairs is None:
            raise ValueError(f"{len(entrants)} entrants cannot be paired for round {number}.")
        for pair in pairs:
            white, black = sorted(pair, key=lambda person: (whites[person], rng.random()))
            result = draw_result(rng, people, day, white, black)
            games.append(Game(number, day, white, black, result))
            met.add(frozenset(pair))
            whites[white] += 1
            points[white] += WHITE_POINTS[result]
            points[black] += 1 - WHITE_POINTS[result]
    return games


def _pair_by_points(
    standings: list[Person], points: dict[Person, float], met: set[frozenset[Person]]
) -> list[tuple[Person, Person]] | None:
    """A score group's upper half meets its lower half, and nobody meets twice."""
    if not standings:
        return []
    leader, *others = standings
    half = sum(points[person] == points[leader] for person in others) // 2
    for opponent in others[half:] + others[:half]:
        if frozenset((leader, opponent)) not in met:
            rest = _pair_by_points([p for p in others if p is not opponent], points, met)
            if rest is not None:
                return [(leader, opponent), *rest]
    return None


def round_robin_rounds(entrants: Sequence[Entrant]) -> list[list[tuple[Entrant, Entrant]]]:
    """The circle method, for an even number of entrants."""
    fixed, *circle = entrants
    rounds = []
    for number in range(len(circle)):
        first, *others = circle[number:] + circle[:number]
        pairs = [(fixed, first) if number % 2 else (first, fixed)]
        pairs += [(others[i], others[-1 - i]) for i in range(len(others) // 2)]
        rounds.append(pairs)
    return rounds


def play_round_robin(
    rng: Random, people: Population, entrants: Sequence[Person], days: Sequence[date]
) -> list[Game]:
    rounds = zip(days, round_robin_rounds(entrants), strict=True)
    return [
        Game(number, day, white, black, draw_result(rng, people, day, white, black))
        for number, (day, pairs) in enumerate(rounds, start=1)
        for white, black in pairs
    ]
