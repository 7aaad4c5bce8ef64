"""Tables 8.1.1 and 8.1.2, and the sums that use them."""

import csv
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

OFFICIAL = Path(__file__).parents[2] / "fide" / "official"


def official_table(name):
    with (OFFICIAL / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


DP = {Decimal(row["p"]): int(row["dp"]) for row in official_table("dp")}
EXPECTED = official_table("expected_score")


def rounded(number, step="1"):
    """Halves go away from zero."""
    return Decimal(number).quantize(Decimal(step), ROUND_HALF_UP)


def expected_score(difference):
    row = [row for row in EXPECTED if int(row["diff_from"]) <= abs(difference)][-1]
    return Decimal(row["p_higher" if difference >= 0 else "p_lower"])


def performance(games):
    """Of (opponent's rating, score) pairs, with two draws against 1800 added (8.2)."""
    games = [*games, (1800, Decimal("0.5")), (1800, Decimal("0.5"))]
    mean = Decimal(sum(rating for rating, _ in games)) / len(games)
    share = sum(score for _, score in games) / len(games)
    return int(rounded(mean + DP[rounded(share, "0.01")]))
