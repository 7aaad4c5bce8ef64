"""The forms that a column's cells can have."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from ratingcore.intake.behaviour import has_fide_series, since
from ratingcore.intake.result_spellings import read_result
from ratingcore.intake.tables import list_ids, words
from ratingcore.intake.tournament_facts import read_team_system
from ratingcore.lists import RatingList
from ratingcore.series import FIDE, SERIES

LOWEST_RATING, HIGHEST_RATING = 100, 3500


@dataclass(frozen=True)
class Text:
    pass


@dataclass(frozen=True)
class Code:
    """A member code: text, though spreadsheets dress it as a number."""


@dataclass(frozen=True)
class Number:
    what: str
    lowest: int
    highest: int
    is_zero_empty: bool = False
    has_halves: bool = False
    decoration: str | None = None  # a pattern for what may stand around the digits

    @property
    def dtype(self) -> type[pl.DataType]:
        return pl.Float64 if self.has_halves else pl.Int64 if self.highest >= 2**31 else pl.Int32


@dataclass(frozen=True)
class Day:
    is_birth: bool = False


@dataclass(frozen=True)
class Spelled:
    """One of few values, so each different cell is read once."""

    what: str
    remedy: str
    read: Callable[[str], str | bool | None]
    dtype: type[pl.DataType] = pl.String


Form = Text | Code | Number | Day | Spelled


def one_of(what: str, vocabulary: Mapping[str, str]) -> Spelled:
    remedy = f"Write one of: {', '.join(dict.fromkeys(vocabulary.values()))}."
    return Spelled(what, remedy, lambda text: vocabulary.get(words.folded(text)))


def _read_yes_or_no(text: str) -> bool | None:
    word = "true" if text in ("✓", "✔") else words.YES_OR_NO.get(words.folded(text))
    return None if word is None else word == "true"


def _read_system(text: str) -> str | None:
    return words.SYSTEMS.get(words.folded(text)) or (read_team_system(text) if since(2) else None)


def _read_source(text: str) -> str | None:
    if re.fullmatch(r"FIDE|[A-Z]{3}", text.upper()):
        return text.upper()
    series = words.FIDE_SERIES.get(words.folded(text)) if since(2) else None
    return SERIES[series].official_source if series else None


def _read_series(text: str) -> str | None:
    spelling = words.folded(text)
    series = words.SERIES_NAMES.get(spelling)
    # The Swiss series is of standard games too, so in a Swiss home that word alone names no other.
    is_unclear = series == FIDE.name and spelling not in words.FIDE_SERIES and not has_fide_series()
    return None if is_unclear else series


def list_id(calendar: list_ids.Calendar) -> Spelled:
    read = partial(list_ids.read_list_id, calendar=calendar)
    return Spelled("clearly a list", list_ids.remedy(calendar), read)


TEXT = Text()
CODE = Code()
DAY = Day()
BIRTH = Day(is_birth=True)
RATING = Number("a rating", LOWEST_RATING, HIGHEST_RATING, is_zero_empty=True)
FIDE_ID = Number("a FIDE id", 1, 99_999_999_999, is_zero_empty=True)
GAME_COUNT = Number("a number of games", 0, 100_000)
SCORE = Number("a score in half points", 0, 100_000, has_halves=True)
RATING_SUM = Number("a sum of ratings", 0, 350_000_000)
MINUTES = Number("a number of minutes", 1, 100_000)
K_FACTOR = Number("a K factor", 1, 100, is_zero_empty=True, decoration=r"(?i)^k=?")
ROUND_COUNT = Number(
    "a number of rounds",
    1,
    1000,
    is_zero_empty=True,
    decoration=r"(?i)(rounds?|runden?|rondes?|turni|games?|partien?|parties|partite)$",
)
# "Runde 3", "3." and "3.12", which is round 3 on board 12.
ROUND = Number(
    "a round", 0, 100_000, decoration=r"(?i)^(round|runde|ronde|turno|rd|r)\.?|\.\d*(runde)?$"
)
YES_OR_NO = Spelled("yes or no", "Write true or false.", _read_yes_or_no, pl.Boolean)
SYSTEM = replace(one_of("a system", words.SYSTEMS), read=_read_system)
LIST_ID = list_id(RatingList)  # `row_series` reads each cell by its own row's calendar
SERIES_NAME = replace(one_of("a series", words.SERIES_NAMES), read=_read_series)
SOURCE = Spelled("a source", "Write FIDE or a federation's three letters, as in GER.", _read_source)
RESULT = Spelled(
    "a result", "Write 1-0, 0-1 or 1/2-1/2, or +/-, -/+ or -/- for a forfeit.", read_result
)
