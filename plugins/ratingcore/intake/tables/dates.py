"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from ratingcore.intake.tables.words import folded, vocabulary

# A date read day first and month first. The two differ only for forms like 01/02/2024.
Readings = tuple[date | None, date | None]
DAY_FIRST, MONTH_FIRST = 0, 1
UNREADABLE: Readings = (None, None)

FIRST_YEAR, LAST_YEAR = 1900, 2100
EXCEL_EPOCH = date(1899, 12, 30)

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
_WORD = r"([^\W\d_]+)\.?"
_TIME = re.compile(r"(t|,? +)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)")
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)")
_DASHED = re.compile(r"(\d\d?)-(\d\d?)-(\d{4})")
_DAY_AND_NAME = re.compile(rf"(\d\d?)(?:\.|er|st|nd|rd|th)?[ -]?{_WORD}[ ,-]*(\d{{4}}|\d\d)")
_NAME_AND_DAY = re.compile(rf"{_WORD} (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}})")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_YEAR_ALONE = re.compile(r"(\d{4})(?:[.,]0+|[-/.](?:00|\?\?)[-/.](?:00|\?\?))?")


def read_date(text: str, *, is_birth: bool = False) -> Readings:
    text = _TIME.sub("", " ".join(text.lower().split()))
    if parts := _SLASHED.fullmatch(text) or _DASHED.fullmatch(text):
        first, second, year = parts.groups()
        return _date(year, second, first, is_birth), _date(year, first, second, is_birth)
    day = _read_plain_date(text, is_birth)
    return day, day


def _read_plain_date(text: str, is_birth: bool) -> date | None:
    if parts := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        if day := _date(parts[1], parts[2], parts[3], is_birth):
            return day
    elif parts := _DOTTED.fullmatch(text):
        return _date(parts[3], parts[2], parts[1], is_birth)
    elif parts := _DAY_AND_NAME.fullmatch(text):
        return _date(parts[3], MONTHS.get(folded(parts[2]), "0"), parts[1], is_birth)
    elif parts := _NAME_AND_DAY.fullmatch(text):
        return _date(parts[3], MONTHS.get(folded(parts[1]), "0"), parts[2], is_birth)
    elif parts := _SERIAL.fullmatch(text):
        day = EXCEL_EPOCH + timedelta(days=int(parts[1]))
        return day if day.year <= LAST_YEAR else None
    if is_birth and (parts := _YEAR_ALONE.fullmatch(text)):
        return _date(parts[1], "12", "31", is_birth)  # Art. 10.4
    return None


def _date(year: str, month: str, day: str, is_birth: bool) -> date | None:
    full_year = int(year) if len(year) == 4 else _with_century(int(year), is_birth)
    if full_year is None or not FIRST_YEAR <= full_year <= LAST_YEAR:
        return None
    try:
        return date(full_year, int(month), int(day))
    except ValueError:
        return None


def _with_century(year: int, is_birth: bool) -> int | None:
    if not is_birth:
        return year + (2000 if year < 50 else 1900)
    # Born in '25 may be a junior or a veteran, and K hangs on which.
    return None if 20 <= year < 35 else year + (2000 if year < 20 else 1900)


def possible_orders(file_dates: Iterable[Readings]) -> tuple[int, ...]:
    """The orders of day and month that a file's dates allow: none if they contradict each other."""
    telling = [readings for readings in file_dates if readings[0] != readings[1]]
    if not telling:
        return (DAY_FIRST,)
    return tuple(
        order for order in (DAY_FIRST, MONTH_FIRST) if all(days[order] for days in telling)
    )
