"""The dbt project's macros, for the queries that run outside dbt."""

from functools import cache

from jinja2 import Environment

from ratingcore import bundle


def key_of(sql: str) -> str:
    """A code or id as it is compared."""
    return call("keys.sql", "key_of", sql)


def name_words(sql: str) -> str:
    """A name as it is compared."""
    return call("names.sql", "name_words", sql)


def name_sound(words: str) -> str:
    """A name's words as they sound, so that its usual spellings are equal."""
    return call("names.sql", "name_sound", words)


def review_item_id() -> str:
    return call("keys.sql", "review_item_id")


def call(file: str, macro: str, *arguments: object) -> str:
    return str(getattr(_macros_in(file), macro)(*arguments))


@cache
def _macros_in(file: str) -> object:
    text = (bundle.DBT_PROJECT / "macros" / file).read_text(encoding="utf-8")
    return Environment().from_string(text).module
