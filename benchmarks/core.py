"""The rating core's array functions over many periods, beside the fastest plain Elo on PyPI."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from benchmarks.federation import OPENING
from ratingcore.rating import coefficient, curve
from ratingcore.rating.coefficient import Careers
from ratingcore.rating.curve import Integers
from ratingcore.rulebook import parse_rulebook


@dataclass(frozen=True)
class History:
    ratings: Integers
    careers: Careers
    # By period, colour and game
    players: Integers
    half_points: Integers


def history(players: int = 100_000, games: int = 2_000_000, periods: int = 60) -> History:
    rng = np.random.default_rng(7)
    ratings = rng.normal(1750, 250, players).astype(np.int64)
    careers = Careers(
        peak=ratings,
        games=rng.integers(0, 60, players),
        may_be_newcomer=rng.random(players) < 0.2,
        listed_since=rng.integers(14_000, 16_400, players, np.int32),
        birth_date=rng.integers(-9000, 14_000, players, np.int32),
    )
    shape = (periods, -(-games // periods))
    white = rng.integers(0, players, shape)
    black = (white + rng.integers(1, players, shape)) % players
    scored = rng.integers(0, 3, shape)
    return History(ratings, careers, np.stack([white, black], 1), np.stack([scored, 2 - scored], 1))


def rate(past: History) -> tuple[Integers, NDArray[np.int32]]:
    """The last ratings, and each side's W in hundredths."""
    rules = parse_rulebook().on(OPENING.period_end)
    ratings = past.ratings.copy()
    careers = replace(past.careers, peak=past.careers.peak.copy(), games=past.careers.games.copy())
    changes, sums = np.empty(past.players.shape, np.int32), np.empty_like(ratings)
    for number, (players, half_points) in enumerate(
        zip(past.players, past.half_points, strict=True)
    ):
        reasons = coefficient.k_reasons(careers, OPENING.shifted(number + 1).period_start, rules)
        k = coefficient.k_by_reason(rules).take(reasons.take(players))
        own = ratings.take(players)
        expected = curve.expected_score(own - own[::-1], rules)
        changes[number] = change = curve.game_hundredths(k, half_points, expected, rules)
        sums.fill(0)
        np.add.at(sums, players.ravel(), change.ravel())
        np.add.at(careers.games, players.ravel(), 1)
        ratings += curve.whole_points(sums)
        np.maximum(careers.peak, ratings, out=careers.peak)
    return ratings, changes


def as_evalica_input(past: History) -> tuple[Integers, Integers, list[int]]:
    """The forms in which it is fastest. 0 is a draw, 1 a win for the first player, 2 a loss."""
    winners = np.array([2, 0, 1])[past.half_points[:, 0].ravel()]
    return past.players[:, 0].ravel(), past.players[:, 1].ravel(), winners.tolist()
