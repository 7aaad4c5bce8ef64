"""The ways in which a cell may name a rating list."""

import re

from ratingcore.intake.dates import MONTHS, read_date
from ratingcore.intake.tables.words import folded
from ratingcore.lists import LIST_ID_PATTERN, RatingList

REMEDY = "Write the list's year and odd month, as in 2025-03, or its label, as in 1/2025."
AS_TEXT = "If that is wrong, format the column as text and type the list again."


def read_list_id(text: str) -> str | None:
    if label := re.fullmatch(r"([1-6]) ?/ ?(\d{4})", text):
        year, month = divmod(int(label[2]) * 12 + 2 * int(label[1]), 12)
        return _list_id(year, month + 1)
    if parts := re.fullmatch(r"(\d{4})[-/](\d\d?)", text):
        return _list_id(int(parts[1]), int(parts[2]))
    # 03/2025 is left out, as it may be March or the third list.
    if parts := re.fullmatch(r"(0?[79]|11)[/.](\d{4})", text):
        return _list_id(int(parts[2]), int(parts[1]))
    # The rest is what a spreadsheet makes of 2025-03: Mar-25, or the first of that month.
    if parts := re.fullmatch(r"([^\W\d_]+)[-. ]+(?:20)?(\d\d)", text):
        return _list_id(2000 + int(parts[2]), int(MONTHS.get(folded(parts[1]), "0")))
    named = {
        list_id
        for day in read_date(text)
        if day
        and (list_id := _list_id(day.year, day.month))
        and (day.day == 1 or day == RatingList.parse(list_id).publication_date)
    }
    return named.pop() if len(named) == 1 else None


def doubt_about(text: str) -> str | None:
    list_id = read_list_id(text)
    if list_id is None or re.fullmatch(r"[\d ]+[-/][\d ]+", text) or int(list_id[5:]) > 6:
        return None
    label = f"{int(list_id[5:])}/{list_id[:4]}"
    return f"list_id is a date, which is read as the list {list_id} and not as the label {label}."


def _list_id(year: int, month: int) -> str | None:
    list_id = f"{year}-{month:02}"
    return list_id if re.fullmatch(LIST_ID_PATTERN, list_id) else None
