"""Whether one rulebook predicts the same games better than another, by more than noise."""

import math
from dataclasses import dataclass

import polars as pl
from scipy.special import stdtrit

# With fewer, the standard error is itself too uncertain to judge by.
MIN_EFFECTIVE_PLAYERS = 20


@dataclass(frozen=True)
class PairedTest:
    games: int
    changed_games: int
    # The simulated Brier score minus the published one, so below zero is better.
    difference: float
    # Half the width of the 95% interval; None if there is too little to go by.
    margin: float | None


def paired_test(games: pl.DataFrame) -> PairedTest:
    """A row is a game: `player`, `opponent`, its rated `sides`, and their summed `difference`."""
    sides = float(games["sides"].sum())
    mean = float(games["difference"].sum()) / sides if sides else 0.0
    games = games.with_columns(residual=pl.col("difference") - mean * pl.col("sides"))
    changed = games.filter(pl.col("difference") != 0)
    if changed.is_empty():
        return PairedTest(len(games), 0, 0.0, None)

    # A player with many of the changed games is still only one piece of evidence.
    loads = _by_player(changed).group_by("player").len()["len"].cast(pl.Float64)
    effective = float(loads.sum()) ** 2 / float((loads**2).sum())
    if effective < MIN_EFFECTIVE_PLAYERS:
        return PairedTest(len(games), len(changed), mean, None)

    pairs = games.select(
        "residual",
        first=pl.min_horizontal("player", "opponent"),
        second=pl.max_horizontal("player", "opponent"),
    )
    # Games between the same two people are counted under both, so once is taken off.
    shared = _squared_sums(_by_player(games), "player") - _squared_sums(pairs, "first", "second")
    # That can come out too small, even negative, by chance.
    variance = max(shared, float((games["residual"] ** 2).sum()))
    units = effective / 2
    error = math.sqrt(variance * units / (units - 1)) / sides
    margin = float(stdtrit(units - 1, 0.975)) * error
    return PairedTest(len(games), len(changed), mean, margin)


def _by_player(games: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([games.select("residual", player=each) for each in ("player", "opponent")])


def _squared_sums(rows: pl.DataFrame, *keys: str) -> float:
    return float((rows.group_by(keys).agg(pl.col("residual").sum())["residual"] ** 2).sum())
