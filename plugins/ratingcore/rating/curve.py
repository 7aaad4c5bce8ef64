"""The formulas of Art. 3.2 and 10, on arrays.

Points are whole hundredths and scores are half points, so sums never depend on their order.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf, erfinv

from ratingcore.rulebook import Rules

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

WIN = 2


def expected_score(difference: Integers, rules: Rules) -> Floats:
    """P for a player rated `difference` above the opponent (Art. 10.2)."""
    return np.asarray((1 + erf(difference / rules.curve_scale)) / 2)


def game_hundredths(k: Integers, half_points: Integers, expected: Floats, rules: Rules) -> Integers:
    """W = K × (R − P), and no less than the minimum for a win (Art. 10.2, 10.3)."""
    change = round_half_up(k * (50 * half_points - 100 * expected))
    return np.where(half_points == WIN, np.maximum(change, round(100 * rules.min_win_gain)), change)


def performance(
    games: Integers, half_points: Integers, opponent_sum: Integers, rules: Rules
) -> Integers:
    """The rating at which the score was to be expected, within its limits (Art. 3.2, 3.3)."""
    above_opponents = np.clip(
        rules.curve_scale * erfinv(half_points / games - 1),
        -rules.max_performance_loss,
        rules.max_performance_gain,
    )
    return np.maximum(round_half_up(opponent_sum / games + above_opponents), rules.min_first_rating)


def round_half_up(values: Floats) -> Integers:
    return np.floor(values + 0.5).astype(np.int64)
