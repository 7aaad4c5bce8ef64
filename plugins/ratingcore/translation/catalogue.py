"""The catalogues: English templates, each with its German, French and Italian.

A catalogue's table `sentence` holds sentences, and each other table a group of phrases. In a key,

- `{name}` is anything within one line, and is carried over as it is;
- `{name:number}`, and the other `SHAPES`, is carried over too, but must have that shape;
- `{name:group}` is a phrase of that group, and is translated in turn. `{:group}` is short for
  `{group:group}`.

A translation names its places without their kinds. `{{` and `}}` are braces.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter

LANGUAGES = ("de", "fr", "it")
SENTENCE = "sentence"
# No quotation or bracket is open in a file's name, so no sentence's start passes for one.
_FILE = r"""(?=.{1,400}$)(?!')(?!.*(?: '|"|: |\([^()]*$))"""
SHAPES = {
    "number": re.compile(r"[-+]?\d[\d,.]*"),
    "word": re.compile(r"\S+"),
    "file": re.compile(_FILE + ".+"),
    "filename": re.compile(_FILE + r"(?:.+\.\w{1,8}|\S+)"),  # with an ending, or one word
}


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    then: str  # the words up to the next place


@dataclass(frozen=True, eq=False)
class Template:
    key: str
    start: str  # the words before the first place
    places: tuple[Place, ...]
    longest: str  # its longest run of words, by which most texts are ruled out at once
    weight: int
    translations: tuple[str, ...]


def parse(key: str, translations: list[str]) -> Template:
    runs, fields = [""], []
    for words, name, kind, _ in Formatter().parse(key):
        runs[-1] += words
        if name is not None:
            fields.append((name or kind or "", kind or ""))
            runs.append("")
    places = tuple(Place(*field, then) for field, then in zip(fields, runs[1:], strict=True))
    weight = sum(map(len, runs))
    return Template(key, runs[0], places, max(runs, key=len), weight, tuple(translations))


def entries() -> Iterator[tuple[str, Template]]:
    """Each template with its group."""
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        for group, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for key, translations in table.items():
                yield group, parse(key, translations)


@cache
def groups() -> dict[str, list[Template]]:
    """In each group the template with the most words is first, as it fits the fewest texts."""
    found: dict[str, list[Template]] = {}
    for group, template in sorted(entries(), key=lambda entry: -entry[1].weight):
        found.setdefault(group, []).append(template)
    return found


@cache
def starting_with(group: str, letter: str) -> list[Template]:
    return [one for one in groups()[group] if one.start[:1] in ("", letter)]
