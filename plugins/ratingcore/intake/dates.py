"""Dates as people, spreadsheets and pairing programs write them.

A table's cell must have a known form, as its author can mend it. A date in a TRF or PGN file is
taken in any form, as their programs agree neither on order nor on the year's digits.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ratingcore.intake.behaviour import since
from ratingcore.intake.tables.words import folded, vocabulary

# The orders of year, month and day, the likeliest first.
ORDERS = ("ymd", "dmy", "mdy", "ydm")

# A date read day first and month first. The two differ only for forms like 01/02/2024.
Readings = tuple[date | None, date | None]
DAY_FIRST, MONTH_FIRST = 0, 1
UNREADABLE: Readings = (None, None)

FIRST_YEAR, LAST_YEAR = 1900, 2100
EXCEL_EPOCH = date(1899, 12, 30)


@dataclass(frozen=True)
class _Years:
    """The years that may be written with four digits, and with two."""

    long: range
    short: range


_REPORT_YEARS = _Years(range(1000, 10_000), range(1970, 2070))
_CELL_YEARS = _Years(range(FIRST_YEAR, LAST_YEAR + 1), range(1950, 2050))
# Born in '25 may be a junior or a veteran, and K hangs on which.
_BIRTH_YEARS = _Years(_CELL_YEARS.long, range(1935, 2020))

MONTHS = vocabulary(
    {
        "1": "jan january januar janv janvier gen gennaio",
        "2": "feb february februar fév févr février febbraio",
        "3": "mar march märz mrz mars marzo",
        "4": "apr april avr avril aprile",
        "5": "may mai mag maggio",
        "6": "jun june juni juin giu giugno",
        "7": "jul july juli juil juill juillet lug luglio",
        "8": "aug august août ago agosto",
        "9": "sep sept september septembre set settembre",
        "10": "oct october okt oktober octobre ott ottobre",
        "11": "nov november novembre",
        "12": "dec december dez dezember décembre dic dicembre",
    }
)
# How each month's name starts in English, German, French, Italian, Spanish and Dutch.
_MONTH_STARTS = (
    "jan|gen|ene", "feb|fev", "mar|maer|mrz|maa|mrt", "apr|avr|abr", "ma[yig]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "se[pt]", "o[ckt]t", "nov", "de[cz]|dic",
)  # fmt: skip
_WEEKDAY_LIKE_MARCH = re.compile(r"\bmar(di|tedi|tes)\b")
_REPORT_TIME = re.compile(r"t?\d\d?:\d\d(:\d\d(\.\d+)?)?\s*(z|[+-]\d\d:?\d\d)?")

_CELL_TIME = re.compile(r"(t|,? +)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_WORD = r"([^\W\d_]+)\.?"
# Each form with its order if the day comes first in the file, and if the month does.
_CELL_FORMS = {
    re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"): ("ymd", "ymd"),
    re.compile(r"(\d{4})(\d\d)(\d\d)"): ("ymd", "ymd"),
    re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)"): ("dmy", "dmy"),
    re.compile(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)"): ("dmy", "mdy"),
    re.compile(r"(\d\d?)-(\d\d?)-(\d{4})"): ("dmy", "mdy"),
    re.compile(rf"(\d\d?)(?:\.|er|st|nd|rd|th)?[ -]?{_WORD}[ ,-]*(\d{{4}}|\d\d)"): ("dmy", "dmy"),
    re.compile(rf"{_WORD} (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}})"): ("mdy", "mdy"),
}
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_YEAR_ALONE = re.compile(r"(\d{4})(?:[.,]0+|[-/.](?:00|\?\?)[-/.](?:00|\?\?))?")
_NO_DAY_BEFORE_YEAR = re.compile(r"^00\.00\.")


def read_date(text: str, *, is_birth: bool = False) -> Readings:
    """A table's cell."""
    text = _CELL_TIME.sub("", " ".join(text.lower().split()))
    years = _BIRTH_YEARS if is_birth else _CELL_YEARS
    if is_birth and since(2):
        text = _NO_DAY_BEFORE_YEAR.sub("", text)
    if is_birth and (parts := _YEAR_ALONE.fullmatch(text)):
        day = _date((parts[1], "12", "31"), "ymd", years)  # Art. 10.4
        return day, day
    if parts := _SERIAL.fullmatch(text):
        day = EXCEL_EPOCH + timedelta(days=int(parts[1]))
        return (day, day) if day.year <= LAST_YEAR else UNREADABLE
    for form, (day_first, month_first) in _CELL_FORMS.items():
        if parts := form.fullmatch(text):
            numbers = [
                part if part.isdecimal() else MONTHS.get(folded(part), "0")
                for part in parts.groups()
            ]
            return _date(numbers, day_first, years), _date(numbers, month_first, years)
    return UNREADABLE


def possible_orders(file_dates: Iterable[Readings]) -> tuple[int, ...]:
    """The orders of day and month that a file's dates allow: none if they contradict each other."""
    telling = [readings for readings in file_dates if readings[0] != readings[1]]
    if not telling:
        return (DAY_FIRST,)
    return tuple(
        order for order in (DAY_FIRST, MONTH_FIRST) if all(days[order] for days in telling)
    )


def date_readings(text: str) -> dict[str, date]:
    """A report's date by each order in which it is one. An unmistakable date fits every order."""
    plain = unicodedata.normalize("NFKD", text[:60].lower()).encode("ascii", "ignore").decode()
    plain = _REPORT_TIME.sub(" ", _WEEKDAY_LIKE_MARCH.sub(" ", plain)).strip()
    if compact := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)|(\d\d)(\d\d)(\d{4})", plain):
        plain = ".".join(part for part in compact.groups() if part)
    numbers = re.findall(r"\d+", plain)
    if len(numbers) == 2 and (month := _named_month(plain)):
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _in_every_order(_date((year, str(month), day), "ymd", _REPORT_YEARS))
    if len(numbers) != 3:
        return {}
    readings = {
        order: reading for order in ORDERS if (reading := _date(numbers, order, _REPORT_YEARS))
    }
    if len(numbers[0]) == 4:
        return _in_every_order(readings.get("ymd") or readings.get("ydm"))
    # The month comes first only in American dates, which have no full stops.
    if "." in plain and "dmy" in readings:
        if len(numbers[2]) == 4:
            return _in_every_order(readings["dmy"])
        readings.pop("mdy", None)
    return readings


def is_left_open(text: str) -> bool:
    """Whether the date is blank or a placeholder, such as 1953.??.?? or 0000/00/00."""
    return "?" in text or re.fullmatch(r"[\W0]*", text) is not None


def _named_month(plain: str) -> int | None:
    months = [
        number
        for number, start in enumerate(_MONTH_STARTS, start=1)
        if re.search(rf"(?<![a-z])({start})", plain)
    ]
    return months[0] if len(months) == 1 else None


def _date(numbers: Sequence[str], order: str, years: _Years) -> date | None:
    year, month, day = (numbers[order.index(part)] for part in "ymd")
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    allowed = years.long if len(year) == 4 else years.short
    full_year = int(year) if len(year) == 4 else allowed.start + (int(year) - allowed.start) % 100
    try:
        return date(full_year, int(month), int(day)) if full_year in allowed else None
    except ValueError:
        return None


def _in_every_order(reading: date | None) -> dict[str, date]:
    return dict.fromkeys(ORDERS, reading) if reading else {}
