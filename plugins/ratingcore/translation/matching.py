"""Finds the template that a text was rendered from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ratingcore.translation.catalogue import SENTENCE, SHAPES, Place, Template, starting_with

LONGEST_SENTENCE = 2000
# Real sentences take a few hundred steps at most. Odd text gives up, and stays English.
MOST_STEPS = 3000
# An enumeration is a phrase within a phrase, which must not exhaust the stack.
MOST_DEPTH = 30
# Short words are let through, since names have them: St. Gallen, 1. Liga, Muster, A. B.
_FULL_STOP = re.compile(r"[a-z]{4}\. ")


@dataclass(frozen=True)
class Match:
    template: Template
    values: "dict[str, str | Match]"
    end: int


@dataclass
class Matcher:
    steps: int = MOST_STEPS
    depth: int = 0

    def sentence(self, text: str) -> Match | None:
        """The shortest sentence that the text begins with, lest a place swallow the next one."""
        best = None
        for template in starting_with(SENTENCE, text[:1]):
            within = text[: best.end - 1] if best else text
            if within.startswith(template.start) and template.longest in within:
                found = self._fill(template, text, 0, len(template.start), is_whole=False)
                if found and (best is None or found.end < best.end):
                    best = found
        return best

    def phrase(self, group: str, text: str) -> Match | None:
        if group == SENTENCE:  # within another, a sentence loses its capital
            text = text[:1].upper() + text[1:]
        for template in starting_with(group, text[:1]):
            if text.startswith(template.start) and template.longest in text:
                found = self._fill(template, text, 0, len(template.start), is_whole=True)
                if found:
                    return found
        return None

    def _fill(
        self, template: Template, text: str, index: int, start: int, *, is_whole: bool
    ) -> Match | None:
        """Fills the places from this one on."""
        if index == len(template.places):
            is_over = start == len(text) or (not is_whole and text[start] == " ")
            return Match(template, {}, start) if is_over else None
        place = template.places[index]
        # A value that opens a sentence must not swallow an unknown sentence before it.
        is_opening = start == 0 and not is_whole and place.kind in ("", *SHAPES)
        for end in _ends(place, text, start, is_last=index + 1 == len(template.places)):
            self.steps -= 1
            if self.steps < 0 or (is_opening and _FULL_STOP.search(text, 0, end)):
                break
            rest = self._fill(template, text, index + 1, end + len(place.then), is_whole=is_whole)
            if rest and (value := self._value(place, text[start:end])) is not None:
                return Match(template, {place.name: value, **rest.values}, rest.end)
        return None

    def _value(self, place: Place, text: str) -> str | Match | None:
        if not place.kind:
            return text
        if place.kind in SHAPES:
            return text if SHAPES[place.kind].fullmatch(text) else None
        self.depth += 1
        found = self.phrase(place.kind, text) if self.depth <= MOST_DEPTH else None
        self.depth -= 1
        return found


def _ends(place: Place, text: str, start: int, *, is_last: bool) -> Iterator[int]:
    if is_last and not place.then:
        yield len(text)
        return
    end = text.find(place.then, start)
    while end >= 0:
        yield end
        end = text.find(place.then, end + 1)
