"""All that a FIDE list says of each player, in every series that it covers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.intake import fide_list, fide_text, limits
from ratingcore.intake.dates import FIRST_YEAR, LAST_YEAR
from ratingcore.intake.fide_head import HEAD_BYTES, SPEEDS, Head, read_head
from ratingcore.intake.fide_xml import xml_batches
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.packages import ZIP_FAULTS
from ratingcore.intake.tables import cells, forms
from ratingcore.intake.tables.findings import Findings
from ratingcore.series import FIDE, FIDE_BLITZ, FIDE_RAPID

_FIGURES = {"rating": forms.RATING, "k": forms.K_FACTOR, "games": forms.GAME_COUNT}
PLAYERS = pl.Schema(
    {
        "fide_id": pl.Int64(),
        "name": pl.String(),
        "federation": pl.String(),
        "sex": pl.String(),  # m or f
        "birth_year": pl.Int32(),
        "title": pl.String(),
        "is_inactive": pl.Boolean(),
        **{f"{series}_{figure}": pl.Int32() for series in SPEEDS for figure in _FIGURES},
    }
)

_PERSON_TAGS = ("fideid", "name", "country", "sex", "title", "w_title", "birthday", "flag")
# How a combined list's tags start. A single list has only the first kind.
_PREFIXES = {FIDE.name: "", FIDE_RAPID.name: "rapid_", FIDE_BLITZ.name: "blitz_"}
_OLD_TITLES = {"WG": "WGM", "WI": "WIM", "WF": "WFM", "WC": "WCM"}
_REMEDY = "Download the list from FIDE again."


@dataclass(frozen=True)
class FideList:
    series: tuple[str, ...]  # those that it covers; none if its kind cannot be told
    month: date | None
    players: pl.DataFrame  # one row for each id, with the schema PLAYERS


def read_fide_players(path: Path, name: str) -> FideList:
    """For a file that `read_file` accepted as a FIDE list. `name` is its name as it arrived."""
    try:
        with path.open("rb") as stream:
            if fide_list.looks_like_fide_list(stream.read(HEAD_BYTES)):
                stream.seek(0)
                return _read(stream, [name], path.stat().st_size)
            return _read_packed(stream, name)
    except UnreadableError as error:
        raise RefusalError(f"{name}: {error.problem.cause}\n{error.problem.remedy}") from None


def _read_packed(file: IO[bytes], name: str) -> FideList:
    try:
        with ZipFile(file) as package:
            if part := fide_list.packed_list(package):
                with package.open(part) as stream:
                    return _read(stream, [part.filename, name], part.file_size)
    except ZIP_FAULTS as fault:
        # With a number, it is the system's word on the disk and not on the file's content.
        if isinstance(fault, OSError) and fault.errno:
            raise
    raise UnreadableError("The file is no FIDE list, or is damaged.", _REMEDY)


def _read(stream: IO[bytes], names: Sequence[str], size: int) -> FideList:
    limits.require_size("Unpacked, the list", size, limits.MAX_UNPACKED_BYTES)
    head = read_head(stream, names)
    prefixes = _covered(head)
    typed = [_typed(batch, prefixes) for batch in _batches(stream, head, prefixes)]
    players = pl.concat(typed).filter(pl.col("fide_id").is_last_distinct())
    return FideList(tuple(prefixes), head.month, players)


def _covered(head: Head) -> dict[str, str]:
    """The list's series, each with the start of its tags."""
    if not head.is_combined:
        return dict.fromkeys(head.named_series, "") if len(head.named_series) == 1 else {}
    later = (
        fide_text.later_series(head.header)
        if head.header
        else [one for one, tag in _PREFIXES.items() if f"<{tag}rating".encode() in head.start]
    )
    return {series: _PREFIXES[series] for series in (FIDE.name, *later)}


def _batches(stream: IO[bytes], head: Head, prefixes: dict[str, str]) -> Iterator[pl.DataFrame]:
    if head.header:
        return fide_text.player_batches(stream, head.header, fide_list.BLOCK_SIZE)
    figures = [prefix + figure for prefix in prefixes.values() for figure in _FIGURES]
    return xml_batches(stream, [*_PERSON_TAGS, *figures], fide_list.BLOCK_SIZE, _REMEDY)


def _typed(batch: pl.DataFrame, prefixes: dict[str, str]) -> pl.DataFrame:
    def number(tag: str, form: forms.Number) -> pl.Series:
        # `read_file` has said what there is to say of faulty cells.
        return cells.read_numbers(batch["line"], batch[tag].replace("", None), form, Findings())

    def text(tag: str) -> pl.Expr:
        return pl.col(tag).str.strip_chars().replace("", None)

    figures = dict.fromkeys(PLAYERS, pl.lit(None, pl.Int32))
    for series, prefix in prefixes.items():
        read = {figure: number(prefix + figure, form) for figure, form in _FIGURES.items()}
        is_rated = pl.when(read["rating"].is_not_null())
        figures |= {f"{series}_{figure}": is_rated.then(read[figure]) for figure in read}
    sex = text("sex").str.to_lowercase().replace("w", "f")
    year = pl.col("birthday").str.head(4).cast(pl.Int32, strict=False)
    columns = figures | {
        "fide_id": pl.lit(number("fideid", forms.FIDE_ID)),
        "name": text("name").str.replace_all(r"\s+", " ").str.replace(" ,", ",", literal=True),
        "federation": text("country").str.to_uppercase(),
        "sex": pl.when(sex.is_in(["m", "f"])).then(sex),
        "birth_year": pl.when(year.is_between(FIRST_YEAR, LAST_YEAR)).then(year),
        "title": pl.coalesce(text("title"), text("w_title"))
        .str.to_uppercase()
        .replace(_OLD_TITLES),
        "is_inactive": text("flag").str.to_lowercase().is_in(["i", "wi"]).fill_null(False),
    }
    return batch.with_columns(**columns).select(PLAYERS.names()).drop_nulls("fide_id")
