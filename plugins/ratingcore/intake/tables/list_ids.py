"""The ways in which a cell may name a rating list."""

import re

from ratingcore.intake.dates import MONTHS, read_date
from ratingcore.intake.tables.words import folded
from ratingcore.lists import RatingList

Calendar = type[RatingList]

AS_TEXT = "If that is wrong, format the column as text and type the list again."


def _example(calendar: Calendar) -> RatingList:
    return calendar(2025, 1).shifted(1)


def _labels_a_year(calendar: Calendar) -> int:
    """0 if the lists have no name but their month."""
    example = _example(calendar)
    return 0 if example.label == example.id else 12 // calendar.MONTHS


def remedy(calendar: Calendar) -> str:
    label = f", or its label, as in {_example(calendar).label}" if _labels_a_year(calendar) else ""
    return f"Write the list's {calendar.NAMED_BY}{label}."


REMEDY = remedy(RatingList)


def read_list_id(text: str, calendar: Calendar = RatingList) -> str | None:
    # Beside another calendar a Swiss label is more likely a slip than a month.
    if (label := re.fullmatch(r"([1-9]) ?/ ?(\d{4})", text)) and (
        labelled := _labelled(int(label[1]), int(label[2]))
    ):
        return labelled if calendar is RatingList else None
    if parts := re.fullmatch(r"(\d{4})[-/](\d\d?)", text):
        return _list_id(calendar, int(parts[1]), int(parts[2]))
    if parts := re.fullmatch(r"([0-9]{1,2})[/.](\d{4})", text):
        # Where lists have labels, 03/2025 may be March or the third list.
        is_month = int(parts[1]) > _labels_a_year(calendar)
        return _list_id(calendar, int(parts[2]), int(parts[1])) if is_month else None
    # The rest is what a spreadsheet makes of 2025-03: Mar-25, or the first of that month.
    if parts := re.fullmatch(r"([^\W\d_]+)[-. ]+(?:20)?(\d\d)", text):
        return _list_id(calendar, 2000 + int(parts[2]), int(MONTHS.get(folded(parts[1]), "0")))
    named = {
        list_id
        for day in read_date(text)
        if day
        and (list_id := _list_id(calendar, day.year, day.month))
        and (day.day == 1 or day == calendar.parse(list_id).publication_date)
    }
    return named.pop() if len(named) == 1 else None


def doubt_about(text: str, calendar: Calendar = RatingList) -> str | None:
    list_id = read_list_id(text, calendar)
    if list_id is None or re.fullmatch(r"[\d ]+[-/][\d ]+", text):
        return None
    named = calendar.parse(list_id)
    if named.month > _labels_a_year(calendar):
        return None
    label = f"{named.month}/{named.year}"
    return f"list_id is a date, which is read as the list {list_id} and not as the label {label}."


def _labelled(number: int, year: int) -> str | None:
    """A year's last list comes out in the next."""
    ids = (_list_id(RatingList, one, month) for one in (year, year + 1) for month in range(1, 13))
    label = f"{number}/{year}"
    return next((one for one in ids if one and RatingList.parse(one).label == label), None)


def _list_id(calendar: Calendar, year: int, month: int) -> str | None:
    list_id = f"{year}-{month:02}"
    return list_id if re.fullmatch(calendar.ID_PATTERN, list_id) else None
