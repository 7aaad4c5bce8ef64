"""The formulas of Art. 3.2 and 10, on arrays.

Points are whole hundredths and scores are half points, so sums never depend on their order.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf, erfinv

from ratingcore.rules import Rules

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_NO_LIMIT = np.iinfo(np.int64).min


def expected_score(difference: Integers, rules: Rules) -> Floats:
    """P for a player rated `difference` above the opponent (Art. 10.2)."""
    curve = _curve(rules.curve_scale)
    return curve.take(difference + len(curve) // 2, mode="clip")


@cache
def _curve(scale: int) -> Floats:
    """P for each whole difference. From six times the scale on, it is 0 or 1 to the last digit."""
    return np.asarray((1 + erf(np.arange(-6 * scale, 6 * scale + 1) / scale)) / 2)


def plain_hundredths(k: Integers, half_points: Integers, expected: Floats) -> Integers:
    """W = K × (R − P) (Art. 10.2)."""
    # In place, as this is the one formula that every game goes through.
    exact = expected * -100.0
    exact += 50 * half_points
    exact *= k
    return round_half_up(exact, out=exact)


def game_hundredths(k: Integers, half_points: Integers, expected: Floats, rules: Rules) -> Integers:
    """W, and no less than the minimum for a win (Art. 10.3)."""
    change = plain_hundredths(k, half_points, expected)
    least = np.array([_NO_LIMIT, _NO_LIMIT, round(100 * rules.min_win_gain)])
    return np.asarray(np.maximum(change, least.take(half_points), out=change))


def whole_points(hundredths: Integers) -> Integers:
    """What a period's points change a rating by (Art. 10.1): rounded half up."""
    shifted = hundredths + 50
    shifted //= 100
    return shifted


def lead(games: Integers, half_points: Integers, rules: Rules) -> Floats:
    """How far above its opponents a score is to be expected. It is infinite for all or nothing."""
    return np.asarray(rules.curve_scale * erfinv(half_points / games - 1))


def performance(
    games: Integers, half_points: Integers, opponent_sum: Integers, rules: Rules
) -> Integers:
    """The rating at which the score was to be expected, within its limits (Art. 3.2, 3.3)."""
    above_opponents = np.clip(
        lead(games, half_points, rules),
        -rules.max_performance_loss,
        rules.max_performance_gain,
    )
    return np.maximum(round_half_up(opponent_sum / games + above_opponents), rules.min_first_rating)


def round_half_up(values: Floats, out: Floats | None = None) -> Integers:
    shifted = np.add(values, 0.5, out=out)
    return np.floor(shifted, out=shifted).astype(np.int64)
