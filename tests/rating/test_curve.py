import math
from datetime import date
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratingcore.rating import curve
from ratingcore.rulebook import parse_rulebook

RULES = parse_rulebook().on(date(2024, 1, 1))
NORMAL = NormalDist(sigma=200 * math.sqrt(2))
DIFFERENCES = st.integers(-4000, 4000)
KS = st.sampled_from([16, 24, 36])


def w(k, half_points, difference):
    expected = curve.expected_score(np.array([difference]), RULES)
    return curve.game_hundredths(np.array([k]), np.array([half_points]), expected, RULES)[0]


@given(DIFFERENCES)
def test_p_is_the_normal_curve_with_no_cap(difference):
    found = curve.expected_score(np.array([difference]), RULES)[0]
    assert found == pytest.approx(NORMAL.cdf(difference), abs=1e-15)


@given(KS, DIFFERENCES)
def test_a_win_never_gives_less_than_the_minimum(k, difference):
    assert w(k, 2, difference) == max(60, math.floor(100 * k * NORMAL.cdf(-difference) + 0.5))


@given(KS, DIFFERENCES)
def test_a_draw_gives_one_what_it_takes_from_the_other(k, difference):
    assert w(k, 1, difference) == -w(k, 1, -difference)


@pytest.mark.parametrize(("hundredths", "points"), [(49, 0), (50, 1), (-50, 0), (-51, -1)])
def test_a_half_rounds_up(hundredths, points):
    assert curve.whole_points(np.array([hundredths])) == points


@pytest.mark.parametrize(
    ("half_points", "mean", "performance"),
    [
        (10, 1800, 1800),
        (14, 1800, 1948),  # 70% lies 148.3 above
        (15, 1800, 1950),  # 75% would lie 190.8 above
        (20, 1800, 1950),
        (1, 2200, 1735),  # 5% lies 465.2 below
        (0, 2200, 1400),
        (0, 1900, 1200),
        (20, 1000, 1200),  # the minimum passes the cap
        (10, 1800.5, 1801),
    ],
)
def test_a_performance_over_ten_games(half_points, mean, performance):
    arrays = (np.array([value]) for value in (10, half_points, round(10 * mean)))
    assert curve.performance(*arrays, RULES) == performance
