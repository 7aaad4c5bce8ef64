"""The web office's own words. They are written in English, and looked up in words.toml."""

import tomllib
from functools import cache
from importlib.resources import files

from django.utils.functional import lazy
from django.utils.translation import get_language

from ratingcore.explanation.words import LANGUAGES
from ratingcore.translation import translate


@cache
def phrases() -> dict[str, dict[str, str]]:
    written = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    return {
        text: dict(zip(LANGUAGES, [*others, text], strict=True)) for text, others in written.items()
    }


def language() -> str:
    return (get_language() or "en")[:2]


def say(text: str, /, **values: object) -> str:
    return phrases().get(text, {}).get(language(), text).format(**values)


def told(message: object) -> str:
    """A message of a reader, a model or a run, in the language of the request."""
    return translate(str(message), language())


_ = lazy(say, str)
