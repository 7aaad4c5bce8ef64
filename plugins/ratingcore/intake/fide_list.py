"""Judges FIDE's monthly rating list, and reads its standard ratings as foreign ratings."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import IO
from zipfile import ZipFile, ZipInfo

import polars as pl

from ratingcore.intake import fide_text, limits
from ratingcore.intake.behaviour import has_fide_series, home_series, since
from ratingcore.intake.fide_head import HEAD_BYTES as HEAD_BYTES
from ratingcore.intake.fide_head import SPEEDS, Head, is_xml, read_head
from ratingcore.intake.fide_xml import MAX_XML_DEPTH as MAX_XML_DEPTH
from ratingcore.intake.fide_xml import xml_batches
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.submission import SCHEMAS, Kind, Problem, Submission
from ratingcore.intake.tables import cells, forms
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.keys import keep_last, repeated
from ratingcore.series import FIDE

BLOCK_SIZE = 4 * limits.MB
# Until then, only the rapid and blitz lists had that K.
FIRST_STANDARD_K_OF_20 = date(2014, 7, 1)
_TEXT_HEADER = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*ID[ _]?Number {2,}Name {2,}.*Fed", re.IGNORECASE)
_NAME_IT = (
    "Put one of standard, rapid and blitz in the file's name, as in rapid_mar25frl.txt, "
    "or send the combined list."
)
# FIDE ships its current combined list so.
_NO_MONTH = Problem(
    "warning",
    None,
    "Neither this FIDE list nor its name gives a month, so it holds from the month of its loading.",
    "For an older list, put the month in the name before you load it, as in players_list_2025-03.",
)


def looks_like_fide_list(head: bytes) -> bool:
    return bool(_TEXT_HEADER.match(head)) or is_xml(head)


def packed_list(package: ZipFile) -> ZipInfo | None:
    """The ZIP's only file, if that is a FIDE list."""
    parts = [
        part
        for part in package.infolist()
        if not part.is_dir() and not part.filename.startswith("__MACOSX/")
    ]
    if len(parts) != 1:
        return None
    with package.open(parts[0]) as stream:
        return parts[0] if looks_like_fide_list(stream.read(HEAD_BYTES)) else None


def read_fide_list(stream: IO[bytes], names: Sequence[str], size: int) -> Submission:
    """`names` are the file's own and that of the ZIP around it, if any."""
    head = read_head(stream, names)
    found = Findings()
    try:
        limits.require_size("Unpacked, the list", size, limits.MAX_UNPACKED_BYTES)
        series = FIDE.name if head.is_combined else _single_series(head)
        month = head.month
        if month is None:
            found.add(_NO_MONTH)
        elif series == FIDE.name and not head.is_combined and month < FIRST_STANDARD_K_OF_20:
            _require_standard_k(head)
        rows, unrated = _players(_batches(stream, head, SPEEDS[series]), SPEEDS[series], found)
    except UnreadableError as error:
        found.add(error.problem)
    else:
        if series != FIDE.name:
            # They must never pass for standard ratings. `fide_players` reads them.
            rows, unrated = rows.clear(), unrated.clear()
        if not found.has_errors:
            return Submission(
                Kind.FOREIGN_RATINGS,
                "fide_list",
                _as_ratings(rows, month),
                found.problems(),
                unrated=_as_ratings(unrated, month) if since(2) else pl.DataFrame(),
            )
    return Submission(Kind.FOREIGN_RATINGS, "fide_list", problems=found.problems())


def _as_ratings(players: pl.DataFrame, month: date | None) -> pl.DataFrame:
    return players.with_columns(
        member_code=pl.lit(None, pl.String),
        source=pl.lit("FIDE"),
        valid_from=pl.lit(month, pl.Date),
    ).select(SCHEMAS[Kind.FOREIGN_RATINGS].names())


def _single_series(head: Head) -> str:
    """The series of a list that is not the combined one, if the home has a use for it."""
    if has_fide_series() and len(named := head.named_series) != 1:
        cause = "Neither the content nor the name of this FIDE list says whether it is standard, "
        cause += "rapid or blitz."
        if named:
            cause = f"By its name this FIDE list is {' and '.join(SPEEDS[one] for one in named)}"
            cause += ", but it holds only one kind of rating."
        raise UnreadableError(cause, _NAME_IT)
    speed = re.search("rapid|blitz", " ".join(head.names).lower())
    if speed is None:
        return FIDE.name
    series = next(one for one in SPEEDS if SPEEDS[one] == speed[0])
    if series not in home_series():
        add_it = f"To keep such ratings, add {series} to `series` in rulebook.toml."
        raise _unwanted(f"By its name this is FIDE's {speed[0]} list", add_it, series)
    return series


def _require_standard_k(head: Head) -> None:
    at = head.header.find(" K ") + 1
    factors = {line[at : at + 2] for line in head.start.lstrip().splitlines()[1:-1]}
    if at and factors == {b"20"}:
        evidence = "With K = 20 throughout, this is FIDE's rapid or blitz list"
        if has_fide_series():
            raise UnreadableError(f"{evidence}, though its name says standard.", _NAME_IT)
        raise _unwanted(evidence, "To keep such ratings, add their series to rulebook.toml.")


def _unwanted(evidence: str, add_it: str, series: str = "") -> UnreadableError:
    if has_fide_series():
        cause = f"{evidence}, and the home has no series {series}."
        return UnreadableError(cause, f"Take it out of the inbox. {add_it}")
    remedy = "Take it out of the inbox, and send the standard list."
    return UnreadableError(
        f"{evidence}, and only standard ratings count.",
        f"{remedy} {add_it}" if since(2) else remedy,
    )


def _download_again(speed: str) -> str:
    return f"Download the {speed} list from FIDE again."


def _batches(stream: IO[bytes], head: Head, speed: str) -> Iterator[pl.DataFrame]:
    if head.header:
        return fide_text.rating_batches(stream, head.header, BLOCK_SIZE)
    batches = xml_batches(stream, ("fideid", "rating"), BLOCK_SIZE, _download_again(speed))
    return (batch.rename({"fideid": "fide_id"}) for batch in batches)


def _players(
    batches: Iterator[pl.DataFrame], speed: str, found: Findings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rated and the unrated. A fault in an unrated player's id refuses nothing."""
    again = _download_again(speed)
    rated, unrated = [], []
    for batch in batches:
        unrated.append(
            batch.filter(pl.col("rating").str.contains("^0*$")).select(
                "line", pl.col("fide_id").cast(pl.Int64, strict=False)
            )
        )
        batch = batch.filter(~pl.col("rating").is_in(["", "0"]))
        lines, ids = batch["line"], batch["fide_id"]
        is_missing = ids.is_in(["", "0"])
        found.flag_cells(lines, ids, is_missing, Complaint("A player has no id.", again))
        fide_ids = cells.read_numbers(lines, ids, forms.FIDE_ID, found)
        ratings = cells.read_numbers(lines, batch["rating"], forms.RATING, found)
        rated.append(pl.DataFrame([lines, fide_ids, ratings]).drop_nulls())
    if not sum(map(len, rated)):
        raise UnreadableError(f"The list holds no player with a {speed} rating.", again)
    rows = pl.concat(rated)
    repeats = repeated(rows, [pl.col("fide_id")])
    cause = "The FIDE id {fide_id} comes again in line {last_line}, whose rating is taken."
    rows = keep_last(rows, repeats, found, Complaint(cause, again, "warning"))
    fide_id = pl.col("fide_id")
    others = pl.concat(unrated).filter(
        fide_id > 0, fide_id.is_last_distinct(), ~fide_id.is_in(rows["fide_id"].implode())
    )
    return rows, others.with_columns(rating=pl.lit(None, pl.Int32))
