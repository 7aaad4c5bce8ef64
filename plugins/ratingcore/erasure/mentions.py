"""Finds a person's names, birth dates and ids in free text and in files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import permutations
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from anyascii import anyascii

from ratingcore.intake.packages import ZIP_FAULTS

ERASED = "(erased)"
_MOST_WORDS_REORDERED = 3
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NEVER = "(?!)"


class Mentions:
    """A name is found in any order of its words, with or without its accents."""

    def __init__(
        self, names: Iterable[str], births: Iterable[date], fide_ids: Mapping[int, int]
    ) -> None:
        own = [re.findall(r"[^\W\d_]+", name.lower()) for name in names if ERASED not in name]
        self._names = [[_word(each) for each in words] for words in own if words]
        # A lone word, such as a surname, may be anyone's.
        wholes = {
            r"[\W_]{0,3}".join(order)
            for words in self._names
            if len(words) > 1
            for order in (
                permutations(words) if len(words) <= _MOST_WORDS_REORDERED else (words, words[::-1])
            )
        }
        self._name = _pattern(
            rf"(?<![^\W_]){each}(?![^\W_])" for each in sorted(wholes, key=len, reverse=True)
        )
        self._birth = _pattern(
            re.escape(f"{day:{form}}") for day in births for form in ("%Y-%m-%d", "%d.%m.%Y")
        )
        self._id = _pattern(rf"(?<![\w.]){each}(?!\w)" for each in fide_ids)
        self._new_ids = fide_ids

    def scrub(self, text: str) -> str:
        text = self._birth.sub(ERASED, self._name.sub(ERASED, text))
        return self._id.sub(lambda found: str(self._new_ids[int(found[0])]), text)

    def scrub_all(self, content: Any) -> Any:
        """Of what JSON can hold."""
        if isinstance(content, dict):
            return {key: self.scrub_all(value) for key, value in content.items()}
        if isinstance(content, list):
            return list(map(self.scrub_all, content))
        return self.scrub(content) if isinstance(content, str) else content

    def are_in(self, path: Path) -> bool:
        """Even if other cells stand between the words. A picture or a PDF cannot be searched."""
        apart = [
            [re.compile(rf"(?<![^\W_]){word}(?![^\W_])") for word in words]
            for words in self._names
            if len(words) > 1
        ]
        return any(
            self._id.search(text)
            or any(
                all(word.search(line) for word in words)
                for words in apart
                if words[0].search(text)
                for line in text.splitlines()
            )
            for text in _texts(path)
        )


def _word(word: str) -> str:
    spellings = {word, anyascii(word).lower(), anyascii(word.translate(_UMLAUTS)).lower()}
    return f"(?:{'|'.join(map(re.escape, sorted(spellings)))})"


def _pattern(choices: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(choices) or _NEVER, re.IGNORECASE)


def _texts(path: Path) -> Iterator[str]:
    contents = [path.read_bytes()]
    if is_zipfile(path):
        try:
            with ZipFile(path) as package:
                # A workbook keeps each text once, wherever it is used.
                contents += [
                    package.read(name).replace(b"\n", b" ")
                    if name.endswith(".xml")
                    else package.read(name)
                    for name in package.namelist()
                ]
        except ZIP_FAULTS:
            pass
    for content in contents:
        # UTF-16 is Latin-1 with a zero between the letters, as far as most names go.
        yield content.decode("utf-8", "replace").lower()
        if not content.isascii():
            yield content.replace(b"\0", b"").decode("cp1252", "replace").lower()
