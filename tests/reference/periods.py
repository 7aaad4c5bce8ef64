"""Lists and their periods (Art. 2). A list is its id, as in "2025-03", which sorts by time."""

from datetime import date, timedelta

SATURDAY = 5


def shift(list_id, lists):
    months = int(list_id[:4]) * 12 + int(list_id[5:]) - 1 + 2 * lists
    return f"{months // 12}-{months % 12 + 1:02}"


def lists_between(first, last):
    list_ids = []
    while first <= last:
        list_ids.append(first)
        first = shift(first, 1)
    return list_ids


def list_holding(day):
    odd_month = day.month if day.month % 2 else day.month - 1
    return shift(f"{day.year}-{odd_month:02}", 1)


def first_day(list_id):
    return date.fromisoformat(f"{shift(list_id, -1)}-01")


def last_day(list_id):
    return date.fromisoformat(f"{list_id}-01") - timedelta(days=1)


def publication_date(list_id):
    days = [last_day(list_id) + timedelta(days=n) for n in range(1, 15)]
    return [day for day in days if day.weekday() == SATURDAY][1]


def add_years(day, years):
    try:
        return day.replace(year=day.year + years)
    except ValueError:
        return date(day.year + years, 2, 28)
