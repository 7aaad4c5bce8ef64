"""Takes a message apart into sentences, and puts their translations together."""

import re
from functools import lru_cache
from string import Formatter

from ratingcore.translation.catalogue import LANGUAGES
from ratingcore.translation.matching import LONGEST_SENTENCE, Match, Matcher

# The groups whose phrases are also shown by themselves.
ALONE = ("evidence", "doubt", "lack", "lapse")
_SENTENCE_END = re.compile(r"(?<!\bArt)[.?!](?= )")
_SPACE = re.compile(r"\s*")


def translate(message: str, language: str) -> str:
    """The message in de, fr or it. What the catalogues lack stays English."""
    if language not in LANGUAGES:
        return message
    column = LANGUAGES.index(language)
    return "".join(
        part if isinstance(part, str) else _render(part, column, part.template.key.endswith("."))
        for part in parts(message)
    )


def untranslated(message: str) -> list[str]:
    """The message's sentences that the catalogues lack."""
    return [part.strip() for part in parts(message) if isinstance(part, str) and part.strip()]


@lru_cache(maxsize=4096)
def parts(message: str) -> tuple[str | Match, ...]:
    """The sentences that are known, and between them the text that is not."""
    matcher = Matcher()
    if len(message) <= LONGEST_SENTENCE and "\n" not in message:
        for group in ALONE:
            if phrase := matcher.phrase(group, message):
                return (phrase,)
    found: list[str | Match] = []
    for line in re.split(r"(\n)", message):
        found += _parts_of_line(line)
    return tuple(found)


def _parts_of_line(line: str) -> list[str | Match]:
    matcher = Matcher()
    found: list[str | Match] = []
    start = 0
    while start < len(line) and matcher.steps > 0:
        matcher.steps -= 10  # so that a line of countless sentences ends too
        if (space := _SPACE.match(line, start)) and space.end() > start:
            found.append(space.group())
            start = space.end()
        elif sentence := matcher.sentence(line[start : start + LONGEST_SENTENCE]):
            found.append(sentence)
            start += sentence.end
        else:
            stop = _SENTENCE_END.search(line, start)
            end = stop.end() if stop else len(line)
            found.append(line[start:end])
            start = end
    return [*found, line[start:]]


def _render(match: Match, column: int, is_capital: bool) -> str:
    """A phrase of ours that opens a sentence gets a capital, and a user's value never does."""
    text = ""
    for words, name, _, _ in Formatter().parse(match.template.translations[column]):
        text += words[:1].upper() + words[1:] if is_capital and not text else words
        if name is not None:
            value = match.values[name]
            is_first = is_capital and not text
            text += value if isinstance(value, str) else _render(value, column, is_first)
    return text
