"""Reads columns of text into their types, and complains of the cells that do not fit."""

from collections.abc import Mapping, Sequence
from datetime import date

import polars as pl

from ratingcore.intake import dates
from ratingcore.intake.limits import MAX_SPELLINGS, UnreadableError
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.forms import RESULT, Day, Number, Spelled
from ratingcore.intake.tables.words import PLACEHOLDERS

_BLANKS = " \t\n\r\x1a\u00a0\u2009\u202f\u3000\u200b\ufeff"
_GROUPING = r"['’`´\s]"  # noqa: RUF001
_NO_DATE = PLACEHOLDERS | {"0", "0000", "0000-00-00", "00.00.0000", "????.??.??"}
ISO_REMEDY = "Write dates as in 2024-12-31 or 31.12.2024."


def trimmed(cells: pl.Expr) -> pl.Expr:
    text = cells.str.strip_chars(_BLANKS)
    # No-break spaces, loose accents and guarded formulas are rare, and mending them is slow.
    odd = pl.when(text.str.contains("[\u00a0\u0300-\u036f]") | text.str.starts_with("'")).then(text)
    unguarded = odd.str.replace(r"^'([=+\-@])", "$1")
    mended = unguarded.str.replace_all("\u00a0", " ", literal=True).str.normalize("NFC")
    return pl.coalesce(mended, pl.when(text != "").then(text))


def is_placeholder(cells: pl.Expr) -> pl.Expr:
    return cells.str.to_lowercase().is_in(sorted(PLACEHOLDERS))


def as_plain_integers(cells: pl.Series) -> pl.Series | None:
    """Nearly every column of numbers is clean, and then one cast is all that it needs."""
    numbers = cells.cast(pl.Int64, strict=False)
    return numbers if numbers.null_count() == cells.null_count() else None


def undressed_code(cells: pl.Expr) -> pl.Expr:
    """723 for 723.0, 25046 for 25'046, and 0723 for the ="0723" that keeps a zero in Excel."""
    text = cells.str.replace(r"""^(?:="(.*)"|'(.+))$""", "${1}${2}")
    digits = text.str.replace(r"[.,]0{1,2}$", "").str.replace_all(r"\D", "")
    is_dressed = text.str.contains(rf"^(\d+|\d{{1,3}}(({_GROUPING}|,)\d{{3}})+)([.,]0{{1,2}})?$")
    return pl.when(is_dressed).then(digits).when(~is_placeholder(text)).then(text)


def number_in(cells: pl.Expr, form: Number) -> pl.Expr:
    """The number that a cell spells, else null."""
    text = cells.str.replace_all(_GROUPING, "")
    if form.decoration:
        text = text.str.replace_all(form.decoration, "")
    if form.has_halves:
        text = text.str.replace(r"^(\d*)½$", "0${1}.5")
    else:
        # In a whole number, 1.850 and 1,850 can only have a separator of thousands.
        grouped = r"^[1-9]\d{0,2}((\.\d{3})+(,0+)?|(,\d{3})+(\.0+)?)$"
        digits = text.str.replace(r"[.,]0{1,2}$", "").str.replace_all("[.,]", "")
        text = pl.when(text.str.contains(grouped)).then(digits).otherwise(text)
    # No exponent: 1.3E+06 is an id whose last digits a spreadsheet has dropped.
    decimal = text.str.extract(r"^\+?(\d*[.,]?\d+)$").str.replace(",", ".", literal=True)
    return decimal.cast(pl.Float64, strict=False)


def as_plain_numbers(cells: pl.Series, form: Number) -> pl.Series | None:
    plain = as_plain_integers(cells)
    return plain.cast(form.dtype) if plain is not None and _is_within(plain, form) else None


def read_numbers(lines: pl.Series, cells: pl.Series, form: Number, found: Findings) -> pl.Series:
    if (plain := as_plain_numbers(cells, form)) is not None:
        return plain
    text, number = pl.col("text"), pl.col("number")
    is_empty = text.is_null() | is_placeholder(text) | ((number == 0) & form.is_zero_empty)
    steps = number * (2 if form.has_halves else 1)
    is_valid = number.is_between(form.lowest, form.highest) & (steps == steps.floor())
    spellings = (
        cells.unique()
        .to_frame("cell")
        .with_columns(text=trimmed(pl.col("cell")))
        .with_columns(number=number_in(text, form))
        .select(
            "cell",
            value=pl.when(is_valid).then(number).cast(form.dtype),
            is_faulty=~(is_empty.fill_null(False) | is_valid.fill_null(False)),
        )
    )
    read = cells.to_frame("cell").join(spellings, on="cell", how="left", maintain_order="left")
    unit = "a number" if form.has_halves else "a whole number"
    complaint = Complaint(
        f"{cells.name} is '{{cell}}', which is not {form.what}.",
        f"Write {unit} from {form.lowest} to {form.highest}, with all its digits.",
    )
    found.flag_cells(lines, cells, read["is_faulty"], complaint)
    return read["value"].alias(cells.name)


def _is_within(numbers: pl.Series, form: Number) -> bool:
    ends = (numbers.min(), numbers.max())
    return all(form.lowest <= end <= form.highest for end in ends if isinstance(end, int))


def read_spelled(lines: pl.Series, cells: pl.Series, form: Spelled, found: Findings) -> pl.Series:
    meanings = {text: form.read(text) for text in _spellings(cells)}
    unread = [
        text
        for text, meaning in meanings.items()
        if meaning is None and (form is RESULT or text.lower() not in PLACEHOLDERS)
    ]
    cause = f"{cells.name} is '{{cell}}', which is not {form.what}."
    _flag(lines, cells, unread, Complaint(cause, form.remedy), found)
    return _translated(cells, meanings, form.dtype)


def read_dates(
    lines: pl.Series,
    columns: Sequence[tuple[pl.Series, Day]],
    found: Findings,
    *,
    open_column: str | None = None,
) -> list[pl.Series]:
    """All of a file's date columns, since a date in one may settle the order of day and month.

    Where nothing settles it, `open_column` is read day first and also given as `date_readings`.
    """
    readings = {
        cells.name: {
            text: dates.read_date(text, is_birth=form.is_birth)
            for text in _spellings(cells)
            if text.lower() not in _NO_DATE
        }
        for cells, form in columns
    }
    orders = dates.possible_orders(days for read in readings.values() for days in read.values())
    typed = []
    for cells, form in columns:
        read = readings[cells.name]
        unread = [text for text, days in read.items() if days == dates.UNREADABLE]
        _flag(lines, cells, unread, _unreadable_date(cells.name, form), found)
        by_order = [
            _translated(cells, {text: days[order] for text, days in read.items()}, pl.Date)
            for order in orders or (dates.DAY_FIRST,)
        ]
        unclear = [text for text, days in read.items() if days[0] != days[1]]
        if len(orders) == 2 and cells.name == open_column and unclear:
            both = pl.when(by_order[0].is_not_null()).then(pl.concat_list(by_order))
            typed.append(pl.select(date_readings=both).to_series())
        # Of a player in a results table only the year is kept, which both orders agree on.
        elif len(orders) != 1 and not (open_column and form.is_birth and orders):
            _flag(lines, cells, unclear, _unclear_date(cells.name, orders), found)
        typed.append(by_order[0])
    return typed


def _unreadable_date(name: str, form: Day) -> Complaint:
    return Complaint(
        f"{name} is '{{cell}}', which is not a clear date from {dates.FIRST_YEAR} to "
        f"{dates.LAST_YEAR}.",
        ISO_REMEDY + " A year alone will do, with all four digits." * form.is_birth,
    )


def _unclear_date(name: str, orders: tuple[int, ...]) -> Complaint:
    why = (
        "nothing in the file tells whether the day or the month comes first"
        if orders
        else "the file puts the day first in some dates and the month in others"
    )
    return Complaint(f"{name} is '{{cell}}', and {why}.", ISO_REMEDY)


def _spellings(cells: pl.Series) -> list[str]:
    distinct = cells.unique()
    if len(distinct) > MAX_SPELLINGS:
        raise UnreadableError(
            f"The column {cells.name} has over {MAX_SPELLINGS:,} different values, the limit.",
            "Check that its heading is the right one, and leave times of day out of dates.",
        )
    return [text for text in distinct.to_list() if text is not None]


def _translated(
    cells: pl.Series, meanings: Mapping[str, str | bool | date | None], dtype: type[pl.DataType]
) -> pl.Series:
    if cells.null_count() == len(cells) or not meanings:
        return pl.Series(cells.name, dtype=dtype).clear(len(cells))
    if dtype == pl.String and all(text == meaning for text, meaning in meanings.items()):
        return cells
    values = pl.Series(list(meanings.values()), dtype=dtype)
    return cells.replace_strict(pl.Series(list(meanings)), values, default=None, return_dtype=dtype)


def _flag(
    lines: pl.Series, cells: pl.Series, faulty: list[str], complaint: Complaint, found: Findings
) -> None:
    if faulty:
        found.flag_cells(lines, cells, cells.is_in(faulty), complaint)
