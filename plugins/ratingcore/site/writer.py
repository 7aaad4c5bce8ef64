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
from ratingcore.site.pieces import Piece, Pieces, key_of


class Writer:
    def __init__(self, folder: Path, series: Series = FSE, **shared: Any) -> None:
        self.folder = folder
        self.series = series
        self.shared = shared
        self.pieces = Pieces()
        self.around = cache(self._around)
        self.about_list = cache(self._about_list)
        self.about_tournament = cache(self._about_tournament)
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
            shared_part=cache(lambda template, name, *given: self.macro(template, name)(*given)),
            words=words,
            stories=stories,
            fide=fide if series.regulation == "fide" else None,
            site_key=phrases.key_in(series, "site"),
            translate=phrases.translate,
        )
        self._translated: dict[str, dict[bytes, bytes]] = {each: {} for each in words.LANGUAGES}
        self._make_folder = cache(lambda name: (folder / name).mkdir(parents=True, exist_ok=True))

    def phrase(self, key: str, *values: object) -> Markup:
        """What `t` is in a template. A list's id or a day among the values is put in words."""
        phrase = (phrases.key_in(self.series, key), *map(str, values))
        return Markup(self._mark + "\t".join(phrase) + self._mark)

    def page(self, address: str, template: str, **values: Any) -> None:
        self.rendered_page(address, self.render(address, template, **values))

    def render(self, address: str, template: str, **values: Any) -> str:
        root = "../" * (address.count("/") + 1)
        return self._templates.get_template(template).render(values, address=address, root=root)

    def macro(self, template: str, name: str) -> Any:
        return getattr(self._templates.get_template(template).module, name)

    def _around(self, template: str, name: str, *further: object) -> list[str]:
        """What a macro writes before its first argument, and after it."""
        slot = Markup("\0slot")
        return str.split(self.macro(template, name)(slot, *further), slot)

    def _about_list(self, list_id: str) -> bytes:
        """Its manifest stands for the list's rules, and for its rows, which never change."""
        return key_of(self.series.name, self.shared["manifests"][list_id])

    def _about_tournament(self, list_id: str, tournament_id: str) -> bytes:
        """What other pages say of a tournament."""
        shared, about = self.shared, (list_id, tournament_id)
        return key_of(
            tournament_id in shared["tournament_pages"],
            tournament_id in shared["hidden_trips"],
            shared["tournament_verdicts"].get(about),
            shared["rulings"].get(about),
        )

    def keep(self, key: bytes | None, content: object, html: str) -> Piece:
        """For the next build too, if it has a key."""
        piece = Piece(json_text(content), html)
        if key:
            self.pieces.put(key, piece._replace(html=self._mark + str(html)))
        return piece

    def kept(self, key: bytes) -> Piece:
        """As an earlier build left it, which had another mark."""
        content, html = self.pieces.get(key)
        length = len(self._mark)
        return Piece(content, html[length:].replace(html[:length], self._mark))

    def rendered_page(self, address: str, rendered: str) -> None:
        parts = rendered.encode().split(self._mark.encode())
        marked = parts[1::2]
        distinct = set(marked)
        for language, translated in self._translated.items():
            for phrase in distinct.difference(translated):
                translated[phrase] = _translated(language, phrase)
            parts[1::2] = map(translated.__getitem__, marked)
            self.path(f"{language}/{address}").write_bytes(b"".join(parts))

    def file(self, address: str, template: str) -> None:
        self.path(address).write_bytes(self._templates.get_template(template).render().encode())

    def json(self, address: str, content: object) -> None:
        self.json_from_text(address, json_text(content))

    def json_from_text(self, address: str, text: str) -> None:
        self.path(f"api/{address}.json").write_bytes(text.encode())

    def data(self, name: str, content: object) -> None:
        self.data_from_json(name, _as_json(content))

    def data_from_json(self, name: str, text: str) -> None:
        """For the pages' scripts. It is a script itself, as a page on file:// can fetch nothing."""
        script = f"provided[{_as_json(name)}]={harmless_json(text)};"
        self.path(f"data/{name}.js").write_bytes(script.encode())

    def path(self, address: str) -> Path:
        self._make_folder(address.rpartition("/")[0])
        return self.folder / address


def _translated(language: str, phrase: bytes) -> bytes:
    return escape(phrases.translate(language, *phrase.decode().split("\t"))).encode()


@cache
def _day(day: date) -> str:
    return f"{day:%d.%m.%Y}"


def _halves(half_points: int) -> str:
    return "½" if half_points == 1 else f"{half_points // 2}{'½' * (half_points % 2)}"


def json_text(content: object) -> str:
    return harmless_json(_as_json(content))


def _as_json(content: object) -> str:
    return _ENCODER.encode(content)


@cache
def _json_value(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, default=_json_value
)
