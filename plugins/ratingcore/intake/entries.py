"""A plain list of the players who enter a tournament: one a line, or a table with headings."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.intake import decoding, limits
from ratingcore.intake.footers import is_footer
from ratingcore.intake.packages import is_package
from ratingcore.intake.submission import Kind
from ratingcore.intake.tables import cells, xlsx_file
from ratingcore.intake.tables.findings import clipped
from ratingcore.intake.tables.headings import column_names

MAX_ENTRIES_BYTES = 10 * limits.MB
_ONE_A_LINE = 'Write one player a line: a member code, a FIDE id or a name, as in "Muster, Anna".'
_IDENTIFYING = {"member_code", "fide_id", "last_name"}
_TEXT = ("member_code", "fide_id", "last_name", "first_name", "birth_date")

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class EntryList:
    # `line`, and what is written of `code`, `fide_id`, `name` and `birth_year`
    players: pl.DataFrame
    warnings: list[str]


def read_entries(path: Path) -> pl.DataFrame:
    return read_entry_list(path).players


def read_entry_list(path: Path) -> EntryList:
    try:
        limits.require_size("The file", path.stat().st_size, MAX_ENTRIES_BYTES)
        lines = xlsx_file.first_sheet_lines(path) if is_package(path) else _text_lines(path)
    except limits.UnreadableError as error:
        raise RefusalError(error.problem.describe(path.name)) from error
    except (UnicodeError, csv.Error, BadZipFile) as error:
        raise RefusalError(f"{path.name} is neither text nor a workbook.\n{_ONE_A_LINE}") from error
    filled = [
        (line, [cell.strip() for cell in row])
        for line, row in lines
        if re.search(r"\w", "".join(row))
    ]
    rows = _under_headings(filled)
    if rows is None:
        rows = [{"line": line, **_by_form(row)} for line, row in filled]
    written = dict(filled)
    footers = {
        row["line"]
        for row in rows
        if is_footer(written[row["line"]]) or not any(map(row.get, _IDENTIFYING))
    }
    warnings = [
        f"Line {line}: '{clipped(' '.join(filter(None, written[line])))}' names no player, "
        "and is passed over."
        for line in sorted(footers)
    ]
    return EntryList(_players([row for row in rows if row["line"] not in footers], path), warnings)


def _players(rows: list[dict[str, Any]], path: Path) -> pl.DataFrame:
    if not rows:
        raise RefusalError(f"{path.name} names no player.\n{_ONE_A_LINE}")
    text = pl.DataFrame(rows, {"line": pl.Int32, **dict.fromkeys(_TEXT, pl.String)})
    name = pl.concat_str("last_name", "first_name", separator=", ", ignore_nulls=True)
    return text.with_columns(cells.trimmed(pl.col(name)).alias(name) for name in _TEXT).select(
        "line",
        code=cells.undressed_code(pl.col("member_code")),
        fide_id=cells.undressed_code(pl.col("fide_id"))
        .cast(pl.Int64, strict=False)
        .replace(0, None),
        name=pl.when(name != "").then(name),
        birth_year=pl.col("birth_date").str.extract(r"((?:19|20)\d\d)").cast(pl.Int32),
    )


def _text_lines(path: Path) -> list[Line]:
    text = decoding.as_text_file(path).read()
    if "\0" in text:
        raise UnicodeError
    # Names have commas too, so another sign goes first if it is on as many lines.
    lines = text.splitlines()
    separator = max(";\t|,", key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [(reader.line_num, row) for row in reader]


def _under_headings(lines: list[Line]) -> list[dict[str, Any]] | None:
    for position, (_, row) in enumerate(lines[: limits.MAX_TITLE_ROWS + 1]):
        names = column_names(Kind.MEMBERS, row)
        if _IDENTIFYING.intersection(names) and not is_footer(row):
            return [
                {
                    "line": line,
                    **{n: cell for n, cell in zip(names, below, strict=False) if n in _TEXT},
                }
                for line, below in lines[position + 1 :]
                if below != row  # each printed page repeats the header
            ]
    return None


def _by_form(row: list[str]) -> dict[str, str | None]:
    """With no headings, a number before the name is a code or FIDE id, and one after it a year."""
    text = ", ".join(filter(None, row))
    parts = re.fullmatch(r"(?s)(\S*\d\S*?(?=,|\s|$))?[,\s]*(.*?)[,\s]*((?:19|20)\d\d)?", text)
    number, name, year = parts.groups() if parts else (None, text, None)
    return {"member_code": number, "fide_id": number, "last_name": name, "birth_date": year}
