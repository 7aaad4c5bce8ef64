"""Writes pages. Each is rendered once, and its phrases are then put in for each language."""

import json
import secrets
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from ratingcore.explanation import fide, words
from ratingcore.file_names import LONGEST_NAME as LONGEST_NAME
from ratingcore.file_names import file_name as file_name
from ratingcore.pages.templating import environment
from ratingcore.series import FSE, Series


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
        self._templates.globals.update(
            shared,
            t=cache(self._marked),
            words=words,
            fide=fide if series.regulation == "fide" else None,
            site_key=words.key_in(series, "site"),
        )
        self._make_folder = cache(lambda name: (folder / name).mkdir(parents=True, exist_ok=True))

    def _marked(self, key: str, *values: object) -> Markup:
        phrase = (words.key_in(self.series, key), *map(str, values))
        return Markup(self._mark + "\t".join(phrase) + self._mark)

    def page(self, address: str, template: str, **values: Any) -> None:
        root = "../" * (address.count("/") + 1)
        rendered = self._templates.get_template(template).render(values, address=address, root=root)
        parts = rendered.encode().split(self._mark.encode())
        phrases = parts[1::2]
        for language in words.LANGUAGES:
            translated = {phrase: _translated(language, phrase) for phrase in set(phrases)}
            parts[1::2] = map(translated.__getitem__, phrases)
            self.path(f"{language}/{address}").write_bytes(b"".join(parts))

    def file(self, address: str, template: str) -> None:
        self.path(address).write_bytes(self._templates.get_template(template).render().encode())

    def json(self, address: str, content: object) -> None:
        text = json.dumps(
            content,
            ensure_ascii=False,
            separators=(",", ":"),
            check_circular=False,
            default=_json_value,
        )
        self.path(f"api/{address}.json").write_bytes(text.encode())

    def path(self, address: str) -> Path:
        self._make_folder(address.rpartition("/")[0])
        return self.folder / address


@cache
def _translated(language: str, phrase: bytes) -> bytes:
    return escape(words.translate(language, *phrase.decode().split("\t"))).encode()


@cache
def _json_value(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)
