"""K, fixed at a period's opening (Art. 10.4)."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ratingcore.rating.curve import Integers
from ratingcore.rating.standings import is_listed
from ratingcore.rules import Rules

Flags = NDArray[np.bool_]
Days = NDArray[np.int32]  # since 1970; LONG_AGO if unknown

LONG_AGO = np.iinfo(np.int32).min
# Of the reasons that fit a player, the last holds.
K_REASONS = ("adult", "junior", "newcomer", "established", "master")


@dataclass(frozen=True)
class Careers:
    peak: Integers
    games: Integers
    may_be_newcomer: Flags
    listed_since: Days
    birth_date: Days


def k_reasons(careers: Careers, period_start: date, rules: Rules) -> NDArray[np.int8]:
    """Each player's place in K_REASONS."""
    is_recent = careers.listed_since > _years_before(period_start, rules.newcomer_years)
    fitting = (
        is_junior(careers.birth_date, period_start, rules),
        careers.may_be_newcomer & ((careers.games < rules.newcomer_games) | is_recent),
        careers.peak > rules.max_developing_peak,
        careers.peak > rules.master_peak_above,
    )
    reasons = np.zeros(len(careers.peak), np.int8)
    for place, fits in enumerate(fitting, start=1):
        np.maximum(reasons, fits * np.int8(place), out=reasons)
    return reasons


def k_by_reason(rules: Rules) -> Integers:
    developing, standard = rules.k_developing, rules.k_standard
    return np.array([standard, developing, developing, standard, rules.k_master])


def is_junior(birth_date: Days, period_start: date, rules: Rules) -> Flags:
    return birth_date > _years_before(period_start, rules.junior_age)


def days(dates: pl.Series) -> Days:
    return dates.to_physical().fill_null(LONG_AGO).to_numpy()


def _years_before(period_start: date, years: int) -> int:
    return (period_start.replace(year=period_start.year - years) - date(1970, 1, 1)).days


def with_k(standings: pl.DataFrame, period_start: date, rules: Rules) -> pl.DataFrame:
    """Adds `k` and `k_reason`. A struck member gets the K that a return would bring."""
    careers = Careers(
        standings["peak"].fill_null(0).to_numpy(),
        standings["games"].fill_null(rules.newcomer_games).to_numpy(),
        standings.select(is_listed & pl.col("may_be_newcomer")).to_series().to_numpy(),
        days(standings["listed_since"]),
        days(standings["birth_date"]),
    )
    reasons = k_reasons(careers, period_start, rules)
    has_rating = pl.col("rating").is_not_null()
    return standings.with_columns(
        k_reason=pl.when(has_rating).then(pl.Series(K_REASONS).gather(reasons)),
        k=pl.when(has_rating).then(pl.Series(k_by_reason(rules).take(reasons))),
    )
