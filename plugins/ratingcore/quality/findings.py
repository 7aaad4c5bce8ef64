"""A finding of the gate as sentences: what was found, the limit, and what to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from ratingcore.intake.tables.forms import HIGHEST_RATING, LOWEST_RATING
from ratingcore.quality.check import ROWS_SHOWN, Check, headline
from ratingcore.rules import AnyRules
from ratingcore.series_settings import parse_series

_SEE_EXPLANATION = "Read the explanation of the rating, and correct what is wrong."

# A row's columns and the rulebook's settings fill the places.
_WORDS = {
    "period_has_counted_games": (
        "No game counts in list {list_id}.",
        "Look for results that are held, refused or not loaded.",
    ),
    "list_does_not_shrink": (
        "List {list_id} loses {shrink_share:.0%} of its players, "
        "and the limit is {suspect_shrink_share:.0%}.",
        "Read who is struck, and check the register and the opening list.",
    ),
    "mean_rating_holds": (
        "The mean rating moves by {mean_move:.0f} points in list {list_id}, "
        "and the limit is {suspect_mean_move:g}.",
        "Check the opening list, the rulebook and the largest moves.",
    ),
    "most_tournaments_are_in": (
        "Of the tournaments of list {list_id}, {unsettled_share:.0%} are held or awaited, "
        "and the limit is {max_unsettled_share:.0%}.",
        "Ask for the missing results, and settle the held ones.",
    ),
    "publication_date_has_come": (
        "List {list_id} is not due for another {days_early} days.",
        "Wait for its day, or say why it comes out early.",
    ),
    "no_player_leaps": (
        "Member {member_code} moves by {rating_move} points in list {list_id}, "
        "and the limit is {suspect_player_move:g}.",
        _SEE_EXPLANATION,
    ),
    "ratings_are_in_range": (
        "Member {member_code} has a rating of {rating} in list {list_id}, "
        "outside {lowest_rating} to {highest_rating}.",
        _SEE_EXPLANATION,
    ),
    "no_tournament_stands_twice": (
        "The tournaments {one} and {other} have the same games.",
        "Withdraw the results of the wrong one or, if both were played, confirm one.",
    ),
    "every_table_is_known": (
        "{path} is a table of no known kind, and may be a damaged register.",
        "Mend it, withdraw it, or remove it from the inbox.",
    ),
    # These name their own remedies.
    "files_say_what_is_held": ("{cause}", ""),
    "register_holds": ("{cause}", ""),
}


@dataclass(frozen=True)
class Finding:
    name: str
    expected: str
    sentences: list[str]  # one for each of the first rows
    more: int
    remedy: str

    def as_text(self) -> str:
        more = self.more + len(self.sentences[ROWS_SHOWN:])
        lines = [*self.sentences[:ROWS_SHOWN], f"and {more:,} more" * bool(more), self.remedy]
        return "\n    ".join([headline(self.name, self.expected), *filter(None, lines)])


def all_in_words(checks: Iterable[Check], rulebook: str, day: date) -> list[Finding]:
    """Each with the limits of its own series."""
    settings = parse_series(rulebook)
    first = next(iter(settings.values()))
    return [
        in_words(check, settings.get(check.name.rpartition(".")[0], first).rulebook.on(day))
        for check in checks
    ]


def in_words(check: Check, rules: AnyRules) -> Finding:
    """A check of a home's own models has no words, and gives its rows as they are."""
    sentence, remedy = _WORDS.get(check.name.rpartition(".")[2], (None, ""))
    limits = dict(rules) | {"lowest_rating": LOWEST_RATING, "highest_rating": HIGHEST_RATING}

    def say(row: Mapping[str, Any]) -> str:
        if sentence:
            return sentence.format_map(limits | dict(row) | _twins(row))
        return ", ".join(f"{name} {value}" for name, value in row.items())

    more = check.failures - len(check.rows)
    return Finding(check.name, check.description, list(map(say, check.rows)), more, remedy)


def _twins(row: Mapping[str, Any]) -> dict[str, str]:
    def named(key: str, *columns: str) -> str:
        details = ", ".join(filter(None, map(row.get, columns)))
        return f"{row.get(key)}{f' ({details})' * bool(details)}"

    return {
        "one": named("tournament_id", "tournament_name", "path"),
        "other": named("same_games_as", "twin_name", "twin_path"),
    }
