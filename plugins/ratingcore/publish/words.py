"""The words of exports and invoices, in four languages."""

import tomllib
from datetime import date
from functools import cache
from importlib.resources import files

import polars as pl

from ratingcore.errors import RefusalError

LANGUAGES = ("de", "fr", "it", "en")


@cache
def phrases() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def require_language(language: str | None) -> None:
    if language and language not in LANGUAGES:
        raise RefusalError(f"There is no language {language}.\nName one of {', '.join(LANGUAGES)}.")


def word(language: str, key: str, *values: object) -> str:
    return phrases()[key][LANGUAGES.index(language)].format(*values)


def headed(rows: pl.DataFrame, language: str | None) -> pl.DataFrame:
    """With no language, or no word for it, a column keeps the name that programs know."""
    if not language:
        return rows
    return rows.rename(lambda name: word(language, name) if name in phrases() else name)


def list_name(language: str, list_id: str) -> str:
    year, month = list_id.split("-")
    return f"{word(language, 'months').split()[int(month) - 1]} {year}"


def day_name(language: str, day: date) -> str:
    return day.isoformat() if language == "en" else f"{day:%d.%m.%Y}"
