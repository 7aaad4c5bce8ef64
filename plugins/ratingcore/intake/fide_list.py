"""FIDE's monthly rating list, as fixed-width text or XML, read as a stream."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import PurePath
from typing import IO
from xml.parsers.expat import ExpatError

import polars as pl
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from ratingcore.intake import decoding, limits
from ratingcore.intake.behaviour import since
from ratingcore.intake.dates import MONTHS
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.submission import SCHEMAS, Kind, Problem, Submission
from ratingcore.intake.tables import cells, forms
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.keys import keep_last, repeated
from ratingcore.intake.tables.words import folded

HEAD_BYTES = 4096
MAX_XML_DEPTH = 10_000
BLOCK_SIZE = 4 * limits.MB
# Until then, only the rapid and blitz lists had that K.
FIRST_STANDARD_K_OF_20 = date(2014, 7, 1)
_TEXT_HEADER = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*ID[ _]?Number {2,}Name {2,}.*Fed", re.IGNORECASE)
_XML_ROOT = re.compile(rb"<playerslist[\s>]")
_RATING_HEADING = re.compile(r"\b(SRtng|([a-z]{3})(\d\d))\b", re.IGNORECASE)
_RAW = pl.Schema({"line": pl.Int32, "fide_id": pl.String, "rating": pl.String})
_DOWNLOAD_AGAIN = "Download the standard list from FIDE again."
# FIDE ships its current combined list so.
_NO_MONTH = Problem(
    "warning",
    None,
    "Neither this FIDE list nor its name gives a month, so it holds from the month of its loading.",
    "For an older list, put the month in the name before you load it, as in players_list_2025-03.",
)


def looks_like_fide_list(head: bytes) -> bool:
    return bool(_TEXT_HEADER.match(head)) or _is_xml(head)


def _is_xml(head: bytes) -> bool:
    return head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and bool(_XML_ROOT.search(head))


def read_fide_list(stream: IO[bytes], names: Sequence[str], size: int) -> Submission:
    """`names` are the file's own and that of the ZIP around it, if any."""
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    names = [PurePath(name).name for name in names]
    found = Findings()
    try:
        limits.require_size("Unpacked, the list", size, limits.MAX_UNPACKED_BYTES)
        header = (
            "" if _is_xml(head) else head.decode("utf_8_sig", "replace").lstrip().splitlines()[0]
        )
        is_combined = "srtng" in header.lower() or b"<rapid_rating" in head
        if not is_combined:
            _require_standard_name(names)
        month = _month(header, names)
        if month is None:
            found.add(_NO_MONTH)
        elif header and not is_combined and month < FIRST_STANDARD_K_OF_20:
            _require_standard_k(header, head)
        batches = _text_batches(stream, header) if header else _xml_batches(stream)
        rows, unrated = _players(batches, found)
    except UnreadableError as error:
        found.add(error.problem)
    else:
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


def _require_standard_name(names: Sequence[str]) -> None:
    """FIDE's three single lists have the same columns."""
    for name in names:
        if speed := re.search("rapid|blitz", name.lower()):
            raise _not_standard(f"By its name this is FIDE's {speed[0]} list")


def _require_standard_k(header: str, head: bytes) -> None:
    at = header.find(" K ") + 1
    factors = {line[at : at + 2] for line in head.lstrip().splitlines()[1:-1]}
    if at and factors == {b"20"}:
        raise _not_standard("With K = 20 throughout, this is FIDE's rapid or blitz list")


def _not_standard(evidence: str) -> UnreadableError:
    return UnreadableError(
        f"{evidence}, and only standard ratings count.",
        "Take it out of the inbox, and send the standard list.",
    )


def _month(header: str, names: Sequence[str]) -> date | None:
    heading = _RATING_HEADING.search(header)
    for text in (heading[0] if heading else "", *names):
        for word, year in re.findall(r"([^\W\d_]{3,})[-_ ]?(?:20)?(\d\d)(?!\d)", text):
            if month := MONTHS.get(folded(word)) or MONTHS.get(
                folded(word).removeprefix("standard")
            ):
                return date(2000 + int(year), int(month), 1)
        if parts := re.search(r"(?<!\d)(20\d\d)[-_.]?(0[1-9]|1[0-2])(?:[0-3]\d)?(?!\d)", text):
            return date(int(parts[1]), int(parts[2]), 1)
    return None


def _players(batches: Iterator[pl.DataFrame], found: Findings) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rated and the unrated. A fault in an unrated player's id refuses nothing."""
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
        found.flag_cells(lines, ids, is_missing, Complaint("A player has no id.", _DOWNLOAD_AGAIN))
        fide_ids = cells.read_numbers(lines, ids, forms.FIDE_ID, found)
        ratings = cells.read_numbers(lines, batch["rating"], forms.RATING, found)
        rated.append(pl.DataFrame([lines, fide_ids, ratings]).drop_nulls())
    if not sum(map(len, rated)):
        raise UnreadableError("The list holds no player with a standard rating.", _DOWNLOAD_AGAIN)
    rows = pl.concat(rated)
    repeats = repeated(rows, [pl.col("fide_id")])
    cause = "The FIDE id {fide_id} comes again in line {last_line}, whose rating is taken."
    rows = keep_last(rows, repeats, found, Complaint(cause, _DOWNLOAD_AGAIN, "warning"))
    fide_id = pl.col("fide_id")
    others = pl.concat(unrated).filter(
        fide_id > 0, fide_id.is_last_distinct(), ~fide_id.is_in(rows["fide_id"].implode())
    )
    return rows, others.with_columns(rating=pl.lit(None, pl.Int32))


def _text_batches(stream: IO[bytes], header: str) -> Iterator[pl.DataFrame]:
    rating = _rating_in_line(header)
    line = 1
    for block in decoding.whole_lines(iter(lambda: stream.read(BLOCK_SIZE), b"")):
        decoding.require_short_lines(block, line)
        # One character a byte, whatever the encoding of the names.
        rows = pl.DataFrame({"text": block.decode("latin_1").removesuffix("\n").split("\n")})
        limits.require_row_count(line + rows.height - 2)
        yield (
            rows.with_columns(line=pl.int_range(line, line + pl.len(), dtype=pl.Int32))
            .filter(pl.col("text").str.contains(r"^\s*[0-9]|^\s+\w"))
            .select("line", fide_id=pl.col("text").str.extract(r"(\S+)"), rating=rating)
        )
        line += rows.height


def _rating_in_line(header: str) -> pl.Expr:
    """The rating of a line, even where a long name or list of titles pushes it to the right."""
    heading = _RATING_HEADING.search(header)
    if heading is None:
        raise UnreadableError(
            "This FIDE list has no column of standard ratings, and only those count.",
            _DOWNLOAD_AGAIN,
            line=1,
        )
    text = pl.col("text")
    federation_at = header.lower().index("fed")
    # Two bytes for an accent, or a long name, move the federation and all that follows it.
    name_overflow = (
        text.str.slice(federation_at - 1)
        .str.extract(r"^(.*?)[A-Za-z]{3} [MFmf ]  ")
        .str.len_chars()
    )
    shift = (name_overflow.cast(pl.Int64) - 1).clip(lower_bound=0).fill_null(0)
    is_in_place = text.str.slice(federation_at - 1, 5).str.contains(r"^ ([A-Za-z]{3}|   ) $")
    start = heading.start() + pl.when(is_in_place).then(0).otherwise(shift)
    # Titles that overflow end in the rating's place, and it follows them at once or after a blank.
    written = text.str.slice(start - 1).str.extract(r"^(?:\D?[A-Z,]*[ ]?|\D {1,2})(\d\S*)")
    is_cut_short = text.str.len_chars() < heading.start() + 4
    return pl.when(is_cut_short).then(pl.lit("cut off")).otherwise(written.fill_null(""))


def _xml_batches(stream: IO[bytes]) -> Iterator[pl.DataFrame]:
    """Drives the guarded parser's expat directly, as building elements is far slower."""
    expat = DefusedXMLParser(forbid_dtd=True).parser
    players: list[tuple[int, str, str]] = []
    fields: dict[str, str] = {}
    text: list[str] = []
    line = count = depth = 0

    def close_element(tag: str) -> None:
        nonlocal line
        if tag in ("fideid", "rating"):
            fields[tag] = "".join(text).strip()
            line = line or expat.CurrentLineNumber
        elif tag == "player":
            players.append((line, fields.pop("fideid", ""), fields.pop("rating", "")))
            line = 0
        text.clear()

    expat.StartElementHandler = expat.DefaultHandlerExpand = expat.CommentHandler = None
    expat.ProcessingInstructionHandler = None
    expat.CharacterDataHandler = text.append
    expat.EndElementHandler = close_element
    try:
        while block := stream.read(BLOCK_SIZE):
            depth += block.count(b"<") - 2 * block.count(b"</") - block.count(b"/>")
            if depth > MAX_XML_DEPTH:
                raise UnreadableError("The XML is nested too deeply.", _DOWNLOAD_AGAIN)
            expat.Parse(block, False)
            if len(block) == BLOCK_SIZE and not players:
                raise UnreadableError("The XML goes on with no player in it.", _DOWNLOAD_AGAIN)
            limits.require_row_count(count := count + len(players))
            yield pl.DataFrame(players, schema=_RAW, orient="row")
            players.clear()
        expat.Parse(b"", True)
        yield pl.DataFrame(players, schema=_RAW, orient="row")
    except DefusedXmlException:
        cause = "The XML declares a document type or entities, which FIDE's lists do not."
        raise UnreadableError(cause, _DOWNLOAD_AGAIN) from None
    except (ExpatError, LookupError, ValueError):
        cause = "The XML is damaged or cut off."
        raise UnreadableError(cause, _DOWNLOAD_AGAIN, expat.ErrorLineNumber) from None
