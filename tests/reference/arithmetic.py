"""The formulas of Art. 3 and 10. Points are whole hundredths."""

import math
from dataclasses import dataclass
from statistics import NormalDist

LOWEST_FIRST_RATING = 1200
CURVE = NormalDist(sigma=200 * math.sqrt(2))


@dataclass(frozen=True)
class Tally:
    """All that a performance needs to know of some games."""

    games: int = 0
    score: float = 0
    opponent_sum: int = 0

    def with_game(self, score, opponent_rating):
        return Tally(self.games + 1, self.score + score, self.opponent_sum + opponent_rating)


def round_half_up(number):
    return math.floor(number + 0.5)


def game_hundredths(k, rating, opponent_rating, score):
    expected = (1 + math.erf((rating - opponent_rating) / 400)) / 2
    hundredths = round_half_up(100 * k * (score - expected))
    return max(hundredths, 60) if score == 1 else hundredths  # Art. 10.3


def performance(tally):
    share = tally.score / tally.games
    if share == 0:
        difference = -800
    elif share == 1:
        difference = 150
    else:
        difference = min(max(CURVE.inv_cdf(share), -800), 150)  # Art. 3.2
    rating = round_half_up(tally.opponent_sum / tally.games + difference)
    return max(rating, LOWEST_FIRST_RATING)  # Art. 3.3
