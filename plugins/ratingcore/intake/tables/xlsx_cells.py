"""Mends or names the cells of a sheet that do not hold what they seem to.

A date is a number with a format, so a year or a code in a cell of that format looks like a date.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta

import polars as pl
from xlsxwriter.utility import xl_col_to_name

from ratingcore.intake import dates
from ratingcore.intake.behaviour import home_series
from ratingcore.intake.tables import forms, list_ids
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.layouts import Column
from ratingcore.intake.tables.xlsx_survey import Survey
from ratingcore.series import SERIES

_DAYS_TO_1904 = 1462
# The day numbers of 1927 to 2100. Outside them, nobody has typed a date.
_FIRST_DAY, _LAST_DAY = 10_000, 73_415
_AS_NUMBER = Complaint(
    "Cell {cell} is formatted as a date, and is read as {number}, the number that it holds.",
    "Check it, and give the cell the format General.",
    "warning",
)
_DATE_OR_NUMBER = Complaint(
    "Cell {cell} is formatted as a date, so {name} may be the number {number}, or something "
    "else that the spreadsheet took for a date.",
    "Give the cell the format Text, and type its value again.",
)
_DATE_AS_TEXT = Complaint(
    "Cell {cell} is formatted as a date, so {name} is read as '{text}'.",
    "If no date is meant, give the cell the format Text, and type its value again.",
    "warning",
)
_YEAR_AS_DATE = Complaint(
    "Cell {cell} is formatted as a date, but holds only the number {number}.",
    "Type the whole date. For a birth, the year will do, with all four digits.",
)
_UNSAVED = Complaint(
    "The formula in cell {cell} has no saved value.",
    "Open the workbook in a spreadsheet program, let it calculate and save it, or type the value.",
)
_COMPLAINTS = (_AS_NUMBER, _DATE_OR_NUMBER, _DATE_AS_TEXT, _YEAR_AS_DATE)


def mend_cells(
    grid: pl.DataFrame,
    survey: Survey,
    first_column: int,
    header_line: int,
    columns: Mapping[int, Column],
    found: Findings,
) -> pl.DataFrame:
    """`columns` are those that are read, by their position in the grid."""
    read = [first_column + position for position in columns]
    forgiven = [first_column + position for position, one in columns.items() if one.is_forgiving]
    line = pl.col("line")
    unsaved = survey.unsaved_formulas.filter(
        (line == header_line) | ((line > header_line) & pl.col("column").is_in(read))
    )
    is_forgiven = (line > header_line) & pl.col("column").is_in(forgiven)
    found.flag(_named(unsaved.filter(~is_forgiven)), _UNSAVED)
    found.forgiving().flag(_named(unsaved.filter(is_forgiven)), _UNSAVED)
    for position, column in columns.items():
        cells = grid.to_series(position)
        numbers = survey.formatted_numbers.filter(
            pl.col("column") == first_column + position,
            line.is_between(header_line + 1, grid.height),
        )
        # The library gives these as dates, or as nothing if they are beyond its calendar.
        dated = numbers.filter(_as_number(cells.gather(numbers["line"] - 1)).is_null())
        if survey.is_1904 and isinstance(column.form, forms.Day):
            cells = _with_days_from_1900(cells)
        if not dated.is_empty():
            dated = _read_dated(dated, column, survey.is_1904, found.forgiving(column.is_forgiving))
            cells = cells.scatter(dated["line"] - 1, dated["text"])
        grid = grid.with_columns(cells)
    return grid


def flag_unsaved_formulas(survey: Survey, found: Findings) -> None:
    """For a sheet in which any cell may matter: a spreadsheet takes a pasted =W21 for a formula."""
    found.flag(_named(survey.unsaved_formulas), _UNSAVED)


def _as_number(cells: pl.Series) -> pl.Series:
    return cells.cast(pl.Float64, strict=False)


def _with_days_from_1900(cells: pl.Series) -> pl.Series:
    """Day numbers that have lost their format count from 1904 as well."""
    day = _as_number(cells.str.extract(r"^\s*(\d{5})(?:[.,]\d+)?\s*$"))
    moved = (day + _DAYS_TO_1904).cast(pl.Int64).cast(pl.String)
    return moved.fill_null(cells)


def _read_dated(
    dated: pl.DataFrame, column: Column, is_1904: bool, found: Findings
) -> pl.DataFrame:
    readings = []
    for number in dated["number"].unique():
        text, complaint = _reading(number, column, is_1904)
        readings.append((number, text, complaint and _COMPLAINTS.index(complaint)))
    schema = {"number": pl.Float64, "text": pl.String, "complaint": pl.Int8}
    dated = dated.join(
        pl.DataFrame(readings, schema, orient="row"), on="number", maintain_order="left"
    )
    for (index,), cells in dated.drop_nulls().group_by("complaint", maintain_order=True):
        number = pl.col("number").cast(pl.String).str.strip_suffix(".0")
        found.flag(_named(cells).with_columns(number, name=pl.lit(column.name)), _COMPLAINTS[index])
    return dated


def _reading(number: float, column: Column, is_1904: bool) -> tuple[str, Complaint | None]:
    """The text to go on with, and what to say of it."""
    form, digits = column.form, f"{number:.15g}"
    if not 0 <= number <= _LAST_DAY:
        return (digits, _AS_NUMBER)
    moment = _moment(number, is_1904)
    if isinstance(form, forms.Day):
        is_year = dates.FIRST_YEAR <= number <= dates.LAST_YEAR
        if number == 0 or (is_year and form.is_birth):
            return digits, _AS_NUMBER
        # 1 and 2 are the 1 January 1900 that programs write for an unknown day.
        return moment, _YEAR_AS_DATE if is_year or 3 <= number <= 99 else None
    if form in (forms.RESULT, forms.LIST_ID) and not 1 <= number < _FIRST_DAY:
        return moment, None
    is_numeric = isinstance(form, forms.Number | forms.Code)
    is_time_of_day = 0 < number < 1 and not is_numeric
    if number < _FIRST_DAY and not is_time_of_day:
        return digits, _AS_NUMBER
    if is_numeric:
        return digits, _DATE_OR_NUMBER
    is_list = column.name == "value" and any(
        list_ids.read_list_id(moment, SERIES[name].lists) for name in home_series()
    )
    return moment, None if is_list else _DATE_AS_TEXT


def _moment(number: float, is_1904: bool) -> str:
    # The 1900 system counts a 29 February 1900, and a time of day alone has no system.
    days = number + (_DAYS_TO_1904 if is_1904 and number >= 1 else number < 60)
    epoch = datetime.combine(dates.EXCEL_EPOCH, datetime.min.time())
    return str(epoch + timedelta(seconds=round(days * 24 * 60 * 60)))


def _named(cells: pl.DataFrame) -> pl.DataFrame:
    letters = {column: xl_col_to_name(column - 1) for column in cells["column"].unique()}
    column = pl.col("column").replace_strict(letters, return_dtype=pl.String)
    return cells.with_columns(cell=pl.concat_str(column, "line"))
