"""The pages' words, laid over those of the explanations."""

import re
from functools import cache

from ratingcore.explanation import words
from ratingcore.series import Series

_MONTH_OR_DAY = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")


@cache
def phrases() -> dict[str, dict[str, str]]:
    return words.phrases() | words.phrases_of(__package__)


def key_in(series: Series, key: str) -> str:
    return words.key_in(series, key, phrases())


def translate(language: str, key: str, *values: object) -> str:
    """A list's id becomes its month in words, so a list has one name in any sentence."""
    months = phrases()["short_months" if key == "short_month" else "months"][language].split()

    def in_words(value: object) -> object:
        if not (found := _MONTH_OR_DAY.fullmatch(str(value))):
            return value
        year, month, day = found.groups()
        named = f"{months[int(month) - 1]} {year}"
        if not day:
            return named
        return phrases()["first_day" if day == "01" else "day"][language].format(int(day), named)

    return phrases()[key][language].format(*map(in_words, values))
