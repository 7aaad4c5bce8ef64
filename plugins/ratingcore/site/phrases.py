"""The pages' words, laid over those of the explanations."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from ratingcore.explanation import words
from ratingcore.series import Series

_MONTH_OR_DAY = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")


@cache
def phrases() -> dict[str, dict[str, str]]:
    written = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    own = {key: dict(zip(words.LANGUAGES, texts, strict=True)) for key, texts in written.items()}
    return words.phrases() | own


def key_in(series: Series, key: str) -> str:
    """The series' own wording of a phrase, else its regulation's, else the common one."""
    own = (f"{series.name}_{key}", f"{series.regulation}_{key}")
    return next((each for each in own if each in phrases()), key)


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
