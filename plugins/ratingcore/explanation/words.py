"""The words of explanations and public pages, in four languages."""

import tomllib
from collections.abc import Callable, Container, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from ratingcore.explanation.periods import Booking, Game
from ratingcore.series import Series

LANGUAGES = {"de": "Deutsch", "fr": "Français", "it": "Italiano", "en": "English"}

# A phrase's key and the values for its places.
Phrase = tuple[str, ...]
# Takes a phrase's key and values, and gives its text.
Wording = Callable[..., str]


_K_SETTINGS = {
    "master": ("master_peak_above",),
    "established": ("max_developing_peak",),
    "junior": ("junior_age", "max_developing_peak"),
    "newcomer": ("newcomer_games", "newcomer_years", "max_developing_peak"),
    "adult": (),
}


@cache
def phrases() -> dict[str, dict[str, str]]:
    return phrases_of(__package__)


def phrases_of(package: str) -> dict[str, dict[str, str]]:
    written = tomllib.loads(files(package).joinpath("words.toml").read_text("utf-8"))
    return {key: dict(zip(LANGUAGES, texts, strict=True)) for key, texts in written.items()}


def translate(language: str, key: str, *values: object) -> str:
    return phrases()[key][language].format(*values)


def key_in(series: Series, key: str, known: Container[str]) -> str:
    """The series' own wording of a phrase, else its regulation's, else the common one."""
    own = (f"{series.name}_{key}", f"{series.regulation}_{key}")
    return next((each for each in own if each in known), key)


def wording(series: Series, language: str) -> Wording:
    return lambda key, *values: translate(language, key_in(series, key, phrases()), *values)


def why_k(k_reason: str, rules: Mapping[str, Any]) -> Phrase:
    return (f"k_{k_reason}", *(str(rules[name]) for name in _K_SETTINGS[k_reason]))


def why_not_rated(game: Game, tournament_reason: str | None) -> Phrase:
    if game.verdict == "tournament_not_accepted":
        return (f"reason_{tournament_reason or 'accepted_later'}",)
    return (f"verdict_{game.verdict}",)


def cause(booking: Booking) -> Phrase:
    special = f"ledger_{booking.kind}_{booking.article.replace('.', '_')}"
    key = special if special in phrases() else f"ledger_{booking.kind}"
    return (key, booking.corrects_list_id or "")


def score_text(game: Game) -> str:
    return "" if game.score is None else ("0", "½", "1")[int(2 * game.score)]
