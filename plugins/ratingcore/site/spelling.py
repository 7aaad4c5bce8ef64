"""How the search compares names. It is all taken from matching, which has the only such rules."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any

import duckdb
import polars as pl
from anyascii import anyascii
from jinja2 import Environment

from ratingcore import bundle

# Latin to Arabic, Georgian, further Latin and Greek, and apostrophes
_ALPHABETS = (range(0xA0, 0x700), range(0x10D0, 0x1100), range(0x1E00, 0x2000), b"'", [0x2019])
# A letter is tried between two of these, which no rule touches.
_FRAME = "q"


def search_rules(texts: Iterable[str]) -> dict[str, Any]:
    """`texts` are what is searched, and bring the letters of any further script."""
    usual = map(chr, chain(*_ALPHABETS))
    letters = {each.lower() for each in chain(usual, set("".join(texts)))}
    words = _rendered("{{ name_words('name') }}")
    return {
        "letters": _spellings(sorted(each for each in letters if _needs_a_rule(each))),
        "contractions": _replacements(words),
        "ignored": re.findall(r"'(\w+)'", words.rpartition("not in")[2]),
        "titles": _replacements(_rendered("{{ bare_name('name') }}")),
        "sounds": _replacements(_rendered("{{ word_sound('word') }}")),
        "numbers": _replacements(_rendered("{{ key_of('code') }}").replace("')", "', 'g')")),
    }


def _needs_a_rule(letter: str) -> bool:
    return len(letter) == 1 and (letter == "'" or not letter.isascii())


def _spellings(letters: list[str]) -> dict[str, list[str]]:
    """Runs matching's own model on each letter, and keeps the spellings in plain letters."""
    names = [_FRAME + letter + _FRAME for letter in letters]
    tried = pl.DataFrame({"name": names, "latin": [anyascii(name) for name in names]})
    model = (bundle.DBT_PROJECT / "models/matching/spellings.sql").read_text(encoding="utf-8")
    with duckdb.connect() as connection:
        connection.register("tried", tried)
        query = f"select name, name_words from ({_rendered(model)}) order by all"
        rows = connection.sql(query).fetchall()
    found = defaultdict(list)
    for name, (word, *further) in rows:
        if not further and word.isascii():
            found[name[1:-1]].append(word[1:-1])
    return found


def _replacements(sql: str) -> list[tuple[str, str]]:
    """The pattern and the replacement of each regexp_replace, as JavaScript writes them."""
    joined = re.sub(r"'\s*\|\|\s*'", "", sql)
    return [
        (pattern.replace("[^]]", r"[^\]]"), replacement.replace("\\", "$"))
        for pattern, replacement in re.findall(r"'([^']*)',\s*'([^']*)',\s*'g'", joined)
    ]


def _rendered(text: str) -> str:
    paths = (bundle.DBT_PROJECT / "macros" / name for name in ("names.sql", "keys.sql"))
    macros = "".join(path.read_text(encoding="utf-8") for path in paths)
    template = Environment().from_string(macros + text)
    return template.render(
        kept=lambda *_: "",
        is_new=lambda _: "true",
        ref=lambda _: "tried",
        source=lambda *_: "tried",
        since_format=lambda _: "true",
    )
