"""Dates in TRF and PGN files, whose programs agree neither on order nor on the year's digits."""

import re
import unicodedata
from contextlib import suppress
from datetime import date

# The orders of year, month and day, the likeliest first.
ORDERS = ("ymd", "dmy", "mdy", "ydm")

# How each month's name starts in English, German, French, Italian, Spanish and Dutch.
_MONTHS = (
    "jan|gen|ene", "feb|fev", "mar|maer|mrz|maa|mrt", "apr|avr|abr", "ma[yig]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "se[pt]", "o[ckt]t", "nov", "de[cz]|dic",
)  # fmt: skip
_WEEKDAY_LIKE_MARCH = re.compile(r"\bmar(di|tedi|tes)\b")
_TIME_OF_DAY = re.compile(r"t?\d\d?:\d\d(:\d\d(\.\d+)?)?\s*(z|[+-]\d\d:?\d\d)?")
_FIRST_TWO_DIGIT_YEAR = 1970


def date_readings(text: str) -> dict[str, date]:
    """The date by each order in which `text` is one. An unmistakable date fits every order."""
    plain = unicodedata.normalize("NFKD", text[:60].lower()).encode("ascii", "ignore").decode()
    plain = _TIME_OF_DAY.sub(" ", _WEEKDAY_LIKE_MARCH.sub(" ", plain)).strip()
    if compact := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)|(\d\d)(\d\d)(\d{4})", plain):
        plain = ".".join(part for part in compact.groups() if part)
    numbers = re.findall(r"\d+", plain)
    if len(numbers) == 2 and (month := _named_month(plain)):
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _in_every_order(_date(year, str(month), day))
    if len(numbers) != 3:
        return {}
    readings = {
        order: reading
        for order in ORDERS
        if (reading := _date(*(numbers[order.index(part)] for part in "ymd")))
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
        for number, start in enumerate(_MONTHS, start=1)
        if re.search(rf"(?<![a-z])({start})", plain)
    ]
    return months[0] if len(months) == 1 else None


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    full_year = int(year)
    if len(year) == 2:
        full_year = _FIRST_TWO_DIGIT_YEAR + (full_year - _FIRST_TWO_DIGIT_YEAR) % 100
    with suppress(ValueError):
        return date(full_year, int(month), int(day)) if full_year >= 1000 else None
    return None


def _in_every_order(reading: date | None) -> dict[str, date]:
    return dict.fromkeys(ORDERS, reading) if reading else {}
