"""Somebody else's rating list: FIDE's, or any table of codes or FIDE ids and ratings."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.intake import decoding, fide_list, limits
from ratingcore.intake.behaviour import NEWEST_FORMAT, reading_as
from ratingcore.intake.fide_players import FideList, read_fide_players
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.packages import ZIP_FAULTS, is_package
from ratingcore.intake.read import SAVE_AS_XLSX, read_file
from ratingcore.intake.submission import Kind, Problem
from ratingcore.intake.tables import cells, forms, words, xlsx_file
from ratingcore.intake.tables.csv_header import SEPARATORS
from ratingcore.intake.tables.findings import Complaint, Findings, clipped
from ratingcore.intake.tables.headings import column_names
from ratingcore.intake.tables.keys import as_key, keep_last, repeated
from ratingcore.intake.tables.layouts import COLUMNS
from ratingcore.series import FIDE, SERIES

MAX_TABLE_BYTES = 100 * limits.MB
_NUMBERS = {
    "fide_id": forms.FIDE_ID,
    "rating": forms.RATING,
    "previous_rating": forms.RATING,
    "games": forms.GAME_COUNT,
}
_VITAL = ("fide_id", "rating")
_TEXT = ("member_code", "last_name", "first_name", "list_id", "series")
_RATING_WORDS = ["rating", "rtg", *COLUMNS[Kind.OPENING]["rating"].other_headings.split()]
_NAME_THEM = "Give it a header with a column member_code or fide_id, and a column rating."

Line = tuple[int, list[str]]


def _beside_rating(qualifiers: str) -> set[str]:
    pairs = ((word, other) for word in _RATING_WORDS for other in qualifiers.split())
    return {words.folded(each) for a, b in pairs for each in (f"{a} {b}", f"{b} {a}")}


_PREVIOUS = _beside_rating(
    "previous old before alt alte bisher vorher ancien ancienne précédent vecchio precedente"
)
_NEW = _beside_rating("new current neu neue aktuell nouveau nouvel actuel nuovo attuale")
_PLAIN = set(map(words.folded, _RATING_WORDS))
# Beside a proper heading for the code, these number the rows.
_VAGUE_CODES = set(map(words.folded, ("id", "nr", "no", "nummer", "numéro", "player_id")))
_UNRATED = {"unrated", "unr.", "ungewertet", "non classé", "nc", "n.c."}
_TOTALS = r"(?i)^(totale?|summe?|somm[ea]|gesamt|average|(durch)?schnitt|moyenne|media)\b"


@dataclass(frozen=True)
class RatingTable:
    # `line`, `member_code`, `fide_id`, `name`, `rating`, `previous_rating`, `games` and `list_id`
    rows: pl.DataFrame
    warnings: tuple[str, ...]


def read_ratings(path: Path, series: str, home_series: tuple[str, ...]) -> FideList | RatingTable:
    """Of a table with several series, only the rows or the column of that one."""
    if _is_fide_list(path):
        _refuse_errors(path, read_file(path, series=tuple(SERIES)).problems)
        return read_fide_players(path, path.name)
    found = Findings()
    try:
        limits.require_size("The file", path.stat().st_size, MAX_TABLE_BYTES)
        with reading_as(NEWEST_FORMAT, home_series):
            rows = _settled(_text_rows(path, series), series, found)
    except UnreadableError as error:
        raise RefusalError(error.problem.describe(path.name)) from None
    _refuse_errors(path, found.problems())
    return RatingTable(rows, tuple(each.describe(path.name) for each in found.problems()))


def _refuse_errors(path: Path, problems: Sequence[Problem]) -> None:
    if errors := [each.describe(path.name) for each in problems if each.severity == "error"]:
        raise RefusalError("\n".join(errors))


def _is_fide_list(path: Path) -> bool:
    with path.open("rb") as stream:
        if fide_list.looks_like_fide_list(stream.read(fide_list.HEAD_BYTES)):
            return True
    try:
        with ZipFile(path) as package:
            return fide_list.packed_list(package) is not None
    except ZIP_FAULTS:
        return False


def _text_rows(path: Path, series: str) -> pl.DataFrame:
    for lines in _readings(path):
        for header_line, header in islice(lines, limits.MAX_TITLE_ROWS + 1):
            if positions := _positions(header_line, header, series):
                return _below(header, positions, lines)
    raise UnreadableError("The file has no columns of players and their ratings.", _NAME_THEM)


def _readings(path: Path) -> Iterator[Iterator[Line]]:
    """A text is tried with each separator, since titles and names mislead a sniffer."""
    no_table = UnreadableError("The file is no CSV or XLSX table, or is damaged.", SAVE_AS_XLSX)
    if is_package(path):
        try:
            yield from map(iter, xlsx_file.visible_sheets_lines(path))
        except (*ZIP_FAULTS, KeyError):
            raise no_table from None
        return
    file = decoding.as_text_file(path)
    if "\0" in file.read(fide_list.HEAD_BYTES, errors="replace"):
        raise no_table
    try:
        text = file.read()
    except UnicodeError:
        raise decoding.unknown_encoding() from None
    for separator in SEPARATORS:
        yield _csv_lines(text, separator)


def _csv_lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise limits.line_too_long(line) from None


def _positions(line: int, header: list[str], series: str) -> dict[str, int] | None:
    """Where each of our columns is, if this row is the header."""
    spellings = [words.folded(heading) for heading in header[: limits.MAX_COLUMNS]]
    known = zip(
        column_names(Kind.OPENING, spellings), column_names(Kind.MEMBERS, spellings), strict=True
    )
    names = [opening or member for opening, member in known]

    def having(wanted: set[str]) -> list[int]:
        return [at for at, spelling in enumerate(spellings) if spelling in wanted]

    places = {
        name: [at for at, it in enumerate(names) if it == name] for name in (*_TEXT, *_NUMBERS)
    }
    places["previous_rating"] = having(_PREVIOUS)
    places["rating"] = having(_headings_of(series)) or having(_NEW) or having(_PLAIN)
    if not places["member_code"] and not places["fide_id"]:
        places["member_code"] = having(_VAGUE_CODES)
    if not places["rating"] or not (places["member_code"] or places["fide_id"]):
        return None
    for name in ("member_code", "fide_id", "rating"):
        if len(places[name]) > 1:
            twins = " and ".join(f"'{clipped(header[at])}'" for at in places[name])
            cause = f"The columns {twins} both mean {name}."
            raise UnreadableError(cause, "Remove or rename one.", line)
    return {name: at[0] for name, at in places.items() if at}


def _headings_of(series: str) -> set[str]:
    """As in "Elo rapid". A bare "FIDE" heads ids as often as ratings, and "SSB" codes."""
    names = [word for word, meant in words.SERIES_NAMES.items() if meant == series]
    alone = set(names) - {FIDE.name} if SERIES[series].regulation == "fide" else set()
    return alone | _beside_rating(" ".join(names))


def _below(header: list[str], positions: dict[str, int], lines: Iterator[Line]) -> pl.DataFrame:
    kept = []
    for line, row in lines:
        if _swallows(row, header):
            cause = "A quotation mark in this row is not closed where its cell ends."
            raise UnreadableError(cause, "Close the quotation mark.", line)
        if left_over := "".join(row[len(header) :]).strip():
            raise UnreadableError(
                f"The row has more cells than the header: '{clipped(left_over)}' is left over.",
                'Put quotation marks around a cell that holds the separator, as in "Muster, Anna".',
                line,
            )
        if row != header:
            kept.append([line, *(row[at] if at < len(row) else None for at in positions.values())])
    schema = {"line": pl.Int32, **dict.fromkeys(positions, pl.String)}
    absent = {name: pl.lit(None, pl.String) for name in (*_TEXT, *_NUMBERS) if name not in schema}
    rows = pl.DataFrame(kept, schema, orient="row")
    return rows.with_columns(
        (cells.trimmed(pl.col(name)).alias(name) for name in positions), **absent
    )


def _swallows(row: list[str], header: list[str]) -> bool:
    """An open quotation mark takes the rest of its row, and the rows after it, into one cell."""
    return 0 < len(row) < len(header) and "\n" in row[-1]


def _settled(rows: pl.DataFrame, series: str, found: Findings) -> pl.DataFrame:
    code, fide_id, rating = pl.col("member_code"), pl.col("fide_id"), pl.col("rating")
    # A remark has words where the player should be.
    is_remark = pl.coalesce(code, fide_id).str.contains(r"^#|^\D+$|\p{L}.*\s") & rating.is_null()
    is_total = pl.coalesce(code, fide_id, "last_name").str.contains(_TOTALS)
    rows = rows.filter(~(is_remark | is_total).fill_null(False)).with_columns(
        member_code=cells.undressed_code(code),
        rating=pl.when(~rating.str.to_lowercase().is_in(sorted(_UNRATED))).then(rating),
    )
    named = cells.read_spelled(rows["line"], rows["series"], forms.SERIES_NAME, found)
    rows = rows.filter(named.is_null() | (named == series))
    lines = rows["line"]
    list_form = forms.list_id(SERIES[series].lists)
    rows = rows.with_columns(
        *(
            cells.read_numbers(lines, rows[name], form, found.forgiving(name not in _VITAL))
            for name, form in _NUMBERS.items()
        ),
        cells.read_spelled(lines, rows["list_id"], list_form, found),
        name=pl.concat_str("last_name", "first_name", separator=", ", ignore_nulls=True),
    )
    is_nobody = code.is_null() & fide_id.is_null()
    found.flag(
        rows.filter(is_nobody, rating.is_not_null(), found.is_sound(["fide_id"])),
        Complaint("The row has no code or FIDE id, and is left out.", "Fill it in.", "warning"),
    )
    rows = rows.filter(~is_nobody).select(
        "line", "member_code", pl.col("name").replace("", None), "list_id", *_NUMBERS
    )
    if rows["rating"].null_count() == rows.height and not found.has_errors:
        raise UnreadableError(
            f"The table has no player with a rating in the series {series}.",
            "Check that it is the right file, or name another series with --series.",
        )
    player = pl.coalesce(as_key("member_code"), "FIDE " + fide_id.cast(pl.String))
    twice = Complaint("The player comes again in line {last_line}.", "Keep one of the rows.")
    return keep_last(rows, repeated(rows, [player, pl.col("list_id")]), found, twice)
