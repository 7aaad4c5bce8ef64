"""Writes pages. Each is rendered once, and its phrases are then put in for each language."""

import json
import secrets
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from ratingcore.explanation import fide, stories, words
from ratingcore.file_names import LONGEST_NAME as LONGEST_NAME
from ratingcore.file_names import file_name as file_name
from ratingcore.pages.templating import environment
from ratingcore.printable import harmless_json
from ratingcore.series import FSE, Series
from ratingcore.site import phrases


class Writer:
    def __init__(self, folder: Path, series: Series = FSE, **shared: Any) -> None:
        self.folder = folder
        self.series = series
        self.shared = shared
        # No user's text can hold this mark, as it is made anew each time.
        self._mark = f"\0{secrets.token_hex(4)}"
        self._templates = environment("ratingcore.site")
        self._templates.filters["file_name"] = file_name
        self._templates.filters["score"] = words.score_text
        self._templates.filters["day"] = _day
        self._templates.filters["halves"] = _halves
        self._templates.globals.update(
            shared,
            t=cache(self.phrase),
            cached=cache,
            words=words,
            stories=stories,
            fide=fide if series.regulation == "fide" else None,
            site_key=phrases.key_in(series, "site"),
            translate=phrases.translate,
        )
        self._make_folder = cache(lambda name: (folder / name).mkdir(parents=True, exist_ok=True))

    def phrase(self, key: str, *values: object) -> Markup:
        """What `t` is in a template. A list's id or a day among the values is put in words."""
        phrase = (phrases.key_in(self.series, key), *map(str, values))
        return Markup(self._mark + "\t".join(phrase) + self._mark)

    def page(self, address: str, template: str, **values: Any) -> None:
        root = "../" * (address.count("/") + 1)
        rendered = self._templates.get_template(template).render(values, address=address, root=root)
        parts = rendered.encode().split(self._mark.encode())
        marked = parts[1::2]
        distinct = set(marked)
        for language in words.LANGUAGES:
            translated = {phrase: _translated(language, phrase) for phrase in distinct}
            parts[1::2] = map(translated.__getitem__, marked)
            self.path(f"{language}/{address}").write_bytes(b"".join(parts))

    def file(self, address: str, template: str) -> None:
        self.path(address).write_bytes(self._templates.get_template(template).render().encode())

    def json(self, address: str, content: object) -> None:
        self.path(f"api/{address}.json").write_bytes(harmless_json(_as_json(content)).encode())

    def data(self, name: str, content: object) -> None:
        self.data_from_json(name, _as_json(content))

    def data_from_json(self, name: str, text: str) -> None:
        """For the pages' scripts. It is a script itself, as a page on file:// can fetch nothing."""
        script = f"provided[{_as_json(name)}]={harmless_json(text)};"
        self.path(f"data/{name}.js").write_bytes(script.encode())

    def path(self, address: str) -> Path:
        self._make_folder(address.rpartition("/")[0])
        return self.folder / address


@cache
def _translated(language: str, phrase: bytes) -> bytes:
    return escape(phrases.translate(language, *phrase.decode().split("\t"))).encode()


@cache
def _day(day: date) -> str:
    return f"{day:%d.%m.%Y}"


def _halves(half_points: int) -> str:
    return "½" if half_points == 1 else f"{half_points // 2}{'½' * (half_points % 2)}"


def _as_json(content: object) -> str:
    return json.dumps(
        content,
        ensure_ascii=False,
        separators=(",", ":"),
        check_circular=False,
        default=_json_value,
    )


@cache
def _json_value(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)
