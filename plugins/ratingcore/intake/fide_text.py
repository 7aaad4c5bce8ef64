"""Cuts the lines of a FIDE list in fixed-width text. Long names and titles push its columns."""

import re
from collections.abc import Iterator
from typing import IO

import polars as pl

from ratingcore.intake import decoding, limits
from ratingcore.intake.behaviour import since
from ratingcore.intake.fide_head import RATING_HEADING
from ratingcore.intake.limits import UnreadableError
from ratingcore.series import FIDE_BLITZ, FIDE_RAPID

_LATER_HEADINGS = {FIDE_RAPID.name: "rrtng", FIDE_BLITZ.name: "brtng"}
_TEXT, _SHIFT = pl.col("text"), pl.col("shift")
_ID = _TEXT.str.extract(r"(\S+)")
# Titles that overflow end in the rating's place, and it follows them at once or after a blank.
_FIRST_RATING = r"^(?:\D?[A-Z,]*[ ]?|\D {1,2})(\d\S*)"
_GAMES_AND_K = r"(?: {1,4}(\d{1,3})\b(?: {1,4}(\d{1,3})\b)?)?"
_SERIES_WIDTH = len("SRtng SGm SK ")


def rating_batches(stream: IO[bytes], header: str, block_size: int) -> Iterator[pl.DataFrame]:
    """Each player's line, id and first rating, as text."""
    rating_at = _rating_at(header)
    written = _TEXT.str.slice(rating_at + _name_shift(header) - 1).str.extract(_FIRST_RATING)
    is_cut_short = _TEXT.str.len_chars() < rating_at + 4
    rating = pl.when(is_cut_short).then(pl.lit("cut off")).otherwise(written.fill_null(""))
    for lines in _lines(stream, block_size):
        yield lines.select("line", fide_id=_ID, rating=rating)


def later_series(header: str) -> list[str]:
    """Those whose columns follow the standard ones."""
    return [series for series, heading in _LATER_HEADINGS.items() if heading in header.lower()]


def player_batches(stream: IO[bytes], header: str, block_size: int) -> Iterator[pl.DataFrame]:
    """All of each player's fields as text, under the tags that FIDE's XML has for them."""
    headings, rating_at = header.lower(), _rating_at(header)
    name_at, federation_at = headings.index("name"), headings.index("fed")
    birth_at = found.start() if (found := re.search("b-?day", headings)) else None
    # From here on, a line is as if its name had fitted.
    rest, first = pl.col("rest"), pl.col("first")

    def place(at: int | pl.Expr, width: int | None = None) -> pl.Expr:
        return rest.str.slice(at - federation_at, width)

    def field(heading: str) -> pl.Expr:
        found = re.search(rf"\b{heading}\b", headings)
        return place(found.start(), 3) if found else pl.lit(None, pl.String)

    def numbers(cells: pl.Expr, pattern: str, prefix: str = "") -> pl.Expr:
        names = [f"{prefix}{name}" for name in ("rating", "games", "k")]
        return cells.str.extract_groups(pattern + _GAMES_AND_K).struct.rename_fields(names)

    # The birth year ends a line but for the flag, so its place shows how far titles have pushed.
    tail = place(birth_at).str.strip_chars_end(" \twiWI") if birth_at else pl.lit(None, pl.String)
    birth = pl.col("tail").str.extract(r"(?:^| )(\d{4})$")
    overflow = pl.coalesce(
        pl.when(pl.col("birthday").is_not_null()).then(pl.col("tail").str.len_chars() - 4),
        first.str.extract(r"^.([A-Z,]* ?)\d").str.len_chars(),
        first.str.extract(r"^.([A-Z,]*)").str.len_chars(),
    ).cast(pl.Int64)
    later = {
        series: numbers(
            place(pl.col("overflow") + headings.index(_LATER_HEADINGS[series]), _SERIES_WIDTH),
            r"^ {0,2}(\d{3,4})\b",
            series.removeprefix("fide_") + "_",
        )
        for series in later_series(header)
    }
    for lines in _lines(stream, block_size):
        batch = (
            lines.with_columns(shift=_name_shift(header))
            .with_columns(rest=_TEXT.str.slice(federation_at + _SHIFT))
            .with_columns(first=place(rating_at - 1), tail=tail)
            .with_columns(birthday=birth)
            .with_columns(overflow=overflow)
            .select(
                "line",
                "birthday",
                fideid=_ID,
                name=_TEXT.str.slice(name_at, federation_at - name_at + _SHIFT),
                country=field("fed"),
                sex=field("sex"),
                title=field("tit"),
                w_title=field("wtit"),
                flag=first.str.strip_chars_end().str.tail(3).str.extract(r"(?i)[ \d](w?i)$"),
                first=numbers(first, _FIRST_RATING),
                **later,
            )
            .unnest("first", *later)
        )
        yield batch.with_columns(_decoded(batch["name"]))


def _lines(stream: IO[bytes], block_size: int) -> Iterator[pl.DataFrame]:
    line = 1
    for block in decoding.whole_lines(iter(lambda: stream.read(block_size), b"")):
        decoding.require_short_lines(block, line)
        # One character a byte, whatever the encoding of the names.
        rows = pl.DataFrame({"text": block.decode("latin_1").removesuffix("\n").split("\n")})
        limits.require_row_count(line + rows.height - 2)
        yield rows.with_columns(line=pl.int_range(line, line + pl.len(), dtype=pl.Int32)).filter(
            _TEXT.str.contains(r"^\s*[0-9]|^\s+\w")
        )
        line += rows.height


def _rating_at(header: str) -> int:
    heading = RATING_HEADING.search(header)
    if heading is None:
        raise UnreadableError(
            "This FIDE list has no column of standard ratings, and only those count.",
            "Download the standard list from FIDE again.",
            line=1,
        )
    return heading.start()


def _name_shift(header: str) -> pl.Expr:
    """Two bytes for an accent, or a long name, move the federation and all that follows it."""
    after_name = _TEXT.str.slice(header.lower().index("fed") - 1)
    in_place = r"^ ([A-Za-z]{3}|   ) "
    if since(2):
        # Blanks stand for no federation, unless one follows them: a name has many accents then.
        in_place = r"^ [A-Za-z]{3} |^ {5,}(?:[^A-Za-z ]|[A-Za-z]{1,2}\b|[A-Za-z]{3}(?:\S|  )|$)"
    moved = pl.when(~after_name.str.contains(in_place)).then(after_name)
    overflow = moved.str.extract(r"^(.*?)[A-Za-z]{3} [MFmf ]  ").str.len_chars()
    return (overflow.cast(pl.Int64) - 1).clip(lower_bound=0).fill_null(0)


def _decoded(names: pl.Series) -> pl.Series:
    """Few names go beyond ASCII, and FIDE has written those in either encoding."""
    places = (names.str.len_bytes() != names.str.len_chars()).arg_true()
    if places.is_empty():
        return names
    decoded = []
    for name in names.gather(places):
        try:
            decoded.append(name.encode("latin_1").decode())
        except UnicodeDecodeError:
            decoded.append(name.encode("latin_1").decode("cp1252", "replace"))
    return names.scatter(places, decoded)
