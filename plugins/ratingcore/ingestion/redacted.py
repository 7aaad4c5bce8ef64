"""A file as it was read, less an erased person. In the archive it takes the original's place."""

import io
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import polars as pl

from ratingcore.intake.fide_players import FideList
from ratingcore.intake.submission import Header, Kind, Problem, Shape, Submission

_INDEX = "index.json"
_NOTHING_LEFT = Submission(
    Kind.UNKNOWN,
    "unknown",
    problems=(Problem("error", None, "A person was erased from this file.", "Save it again."),),
)


@dataclass(frozen=True)
class Redacted:
    readings: dict[int, Submission] = field(default_factory=dict)  # by load
    fide_list: FideList | None = None
    parts: dict[str, Any] = field(default_factory=dict)  # of a container, as in the journal

    def reading(self, load_id: int) -> Submission:
        """The same content, put back later, is read as it last was."""
        return self.readings.get(load_id) or [_NOTHING_LEFT, *self.readings.values()][-1]


def write_redacted(path: Path, redacted: Redacted) -> None:
    """A ZIP of an index in JSON and the tables in Parquet."""
    with ZipFile(path, "w") as package:

        def kept(name: str, rows: pl.DataFrame) -> str | None:
            if not rows.width:
                return None
            rows.write_parquet(content := io.BytesIO())
            package.writestr(f"{name}.parquet", content.getvalue())
            return f"{name}.parquet"

        readings = {
            load_id: vars(each)
            | {
                "rows": kept(f"{load_id}-rows", each.rows),
                "unrated": kept(f"{load_id}-unrated", each.unrated),
                "problems": list(map(asdict, each.problems)),
                "header": asdict(each.header),
            }
            for load_id, each in redacted.readings.items()
        }
        listed = redacted.fide_list
        fide_list = listed and vars(listed) | {"players": kept("players", listed.players)}
        index = {"readings": readings, "fide_list": fide_list, "parts": redacted.parts}
        package.writestr(_INDEX, json.dumps(index, default=str, ensure_ascii=False))


def read_redacted(path: Path) -> Redacted:
    with ZipFile(path) as package:

        def rows(name: str | None) -> pl.DataFrame:
            return pl.read_parquet(package.read(name)) if name else pl.DataFrame()

        index = json.loads(package.read(_INDEX))
        readings = {
            int(load_id): Submission(
                Kind(each["kind"]),
                each["format"],
                rows(each["rows"]),
                tuple(Problem(**problem) for problem in each["problems"]),
                _header(each["header"]),
                tuple(each["columns"]),
                rows(each["unrated"]),
            )
            for load_id, each in index["readings"].items()
        }
        listed = index["fide_list"]
        fide_list = listed and FideList(
            tuple(listed["series"]), _day(listed["month"]), rows(listed["players"])
        )
    return Redacted(readings, fide_list, index["parts"])


def _header(said: Mapping[str, Any]) -> Header:
    typed = {
        "start_date": _day(said["start_date"]),
        "end_date": _day(said["end_date"]),
        "tournament_ids": tuple(said["tournament_ids"]),
        "shape": said["shape"] and Shape(said["shape"]),
    }
    return Header(**{**said, **typed})


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
