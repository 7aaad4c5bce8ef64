"""One pass over a workbook's XML, for what the library that reads its values does not tell."""

from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from xml.parsers.expat import ExpatError
from zipfile import ZipFile

import numpy as np
import polars as pl
from defusedxml.ElementTree import DefusedXMLParser

from ratingcore.intake import dates, limits
from ratingcore.intake.packages import WORKBOOK_PART

_SHEET_PARTS = "xl/_rels/workbook.xml.rels"
_SHARED_TEXTS = "xl/sharedStrings.xml"
_TRUE = ("1", "true")

Attributes = dict[str, str]


@dataclass(frozen=True)
class Survey:
    """Of one sheet. A cell's place is its `line` and `column`, both counted from 1."""

    is_1904: bool
    # With their `number`: the cells that have a format, which may be a date's.
    formatted_numbers: pl.DataFrame
    unsaved_formulas: pl.DataFrame


def survey_sheets(package: ZipFile) -> dict[str, Survey]:
    """By the sheet's name. Refuses a workbook that would swell past a limit as it is read."""
    try:
        book = _elements(package, WORKBOOK_PART)
        targets = {
            found.get("Id"): found.get("Target", "").removeprefix("/").removeprefix("xl/")
            for _, found in _elements(package, _SHEET_PARTS)
        }
        scan = _Scan(
            _shared_text_sizes(package),
            is_1904=any(found.get("date1904") in _TRUE for _, found in book),
            is_uncalculated=any(found.get("fullCalcOnLoad") in _TRUE for _, found in book),
        )
        return {
            found.get("name", ""): scan.sheet(package, f"xl/{targets.get(found.get('id'))}")
            for tag, found in book
            if tag == "sheet"
        }
    except (ExpatError, ValueError, OverflowError, LookupError):
        raise damaged_workbook() from None


def survey_dates(grid: pl.DataFrame, first_column: int) -> Survey:
    """For XLS and ODS, whose cells with a date's format are known only by what they are read as."""
    moments = (
        grid.rename({name: str(first_column + at) for at, name in enumerate(grid.columns)})
        .with_row_index("line", 1)
        .unpivot(index="line", variable_name="column")
        .select(
            pl.col("line", "column").cast(pl.Int32),
            day=pl.col("value")
            .str.extract(r"^(\d{4}-\d\d-\d\d)(?:[ T]00:00:00)?$")
            .str.to_date("%F", strict=False),
        )
        .drop_nulls()
    )
    days = (pl.col("day") - dates.EXCEL_EPOCH).dt.total_days()
    # Before its 29 February 1900, the 1900 system counts a day less.
    numbers = moments.select("line", "column", number=(days - (days < 61)).cast(pl.Float64))
    return Survey(False, numbers.filter(pl.col("number") > 0), numbers.clear())


def damaged_workbook() -> limits.UnreadableError:
    return limits.UnreadableError(
        "The workbook is damaged.", "Open it in the spreadsheet program, and save it again."
    )


def require_area(cells: int, last_row: int) -> None:
    if cells > limits.MAX_WORKBOOK_CELLS:
        raise limits.UnreadableError(
            f"The workbook spans more than {limits.MAX_WORKBOOK_CELLS:,} cells, the limit.",
            "Delete any stray cell far below or beside the table, or save it as CSV.",
            last_row,
        )


@lru_cache(maxsize=1024)
def column_number(letters: bytes | str) -> int:
    codes = letters.upper().encode() if isinstance(letters, str) else letters.upper()
    return sum((code - 64) * 26**place for place, code in enumerate(codes[::-1]))


@dataclass
class _Scan:
    """The limits hold for all the sheets together."""

    shared_sizes: "array[int]"
    is_1904: bool
    is_uncalculated: bool
    area: int = 0
    text_bytes: int = 0

    def sheet(self, package: ZipFile, part: str) -> Survey:
        places, numbers, unsaved = array("i"), array("d"), array("i")
        line = column = last_line = last_column = 0
        cell: Attributes = {}
        text: list[str] = []
        value: str | None = None
        has_formula = False

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal line, column, cell, value, has_formula
            tag = _local_name(tag)
            if tag == "c":
                cell, value, has_formula = attributes, None, False
                # A cell or row that does not state its place follows the one before.
                if place := attributes.get("r"):
                    letters = place.rstrip("0123456789")
                    line, column = int(place[len(letters) :]), column_number(letters)
                else:
                    column += 1
            elif tag == "row":
                line, column = int(attributes.get("r", line + 1)), 0
            text.clear()

        def end(tag: str) -> None:
            nonlocal value, has_formula, last_line, last_column
            tag = _local_name(tag)
            if tag in ("v", "is"):
                value = "".join(text)
            elif tag == "f":
                has_formula = True
            elif tag == "c":
                kind = cell.get("t", "n")
                if has_formula and self._is_unsaved(value, kind):
                    unsaved.extend((line, column))
                elif value and kind == "s":
                    self._count_text(int(value), line)
                elif value and kind == "n" and cell.get("s", "0") != "0":
                    with suppress(ValueError):
                        numbers.append(float(value))
                        places.extend((line, column))
                is_filled = value or (value is not None and kind != "n")
                if is_filled and (line > last_line or column > last_column):
                    last_line, last_column = max(line, last_line), max(column, last_column)
                    require_area(self.area + last_line * last_column, last_line)

        _parse(package, part, start, end, text.append)
        self.area += last_line * last_column
        formatted = _places(places).with_columns(number=pl.Series(np.asarray(numbers)))
        return Survey(self.is_1904, formatted, _places(unsaved))

    def _is_unsaved(self, value: str | None, kind: str) -> bool:
        # Libraries that cannot calculate save nothing, or save 0 and ask for a calculation.
        if not value:
            return value is None or kind == "n"
        return value == "0" and kind == "n" and self.is_uncalculated

    def _count_text(self, index: int, line: int) -> None:
        self.text_bytes += self.shared_sizes[index]
        if self.text_bytes > limits.MAX_WORKBOOK_TEXT_BYTES:
            raise limits.UnreadableError(
                f"The workbook's cells hold more than "
                f"{limits.MAX_WORKBOOK_TEXT_BYTES // limits.MB} MB of text, the limit.",
                "Remove any long text that is repeated in many cells, or save it as CSV.",
                line,
            )


def _places(pairs: "array[int]") -> pl.DataFrame:
    flat = np.asarray(pairs)
    return pl.DataFrame({"line": flat[::2], "column": flat[1::2]})


def _shared_text_sizes(package: ZipFile) -> "array[int]":
    sizes = array("q")

    def start(tag: str, _: Attributes) -> None:
        if _local_name(tag) == "si":
            sizes.append(0)

    def count(text: str) -> None:
        if sizes:
            sizes[-1] += len(text.encode())

    _parse(package, _SHARED_TEXTS, start, None, count)
    return sizes


def _elements(package: ZipFile, part: str) -> list[tuple[str, Attributes]]:
    elements: list[tuple[str, Attributes]] = []

    def start(tag: str, attributes: Attributes) -> None:
        named = {_local_name(name): value for name, value in attributes.items()}
        elements.append((_local_name(tag), named))

    _parse(package, part, start, None, None)
    return elements


@lru_cache(maxsize=256)
def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _parse(
    package: ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None,
    text: Callable[[str], None] | None,
) -> None:
    """Drives the guarded parser's expat directly, as building elements is far slower."""
    for name in package.namelist():
        if name.replace("\\", "/").lower() == part.lower():
            expat = DefusedXMLParser(forbid_dtd=True).parser
            expat.ordered_attributes = False
            expat.DefaultHandlerExpand = expat.CommentHandler = None
            expat.ProcessingInstructionHandler = None
            expat.StartElementHandler, expat.EndElementHandler = start, end
            expat.CharacterDataHandler = text
            with package.open(name) as stream:
                expat.ParseFile(stream)
