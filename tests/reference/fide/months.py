"""A list is named by its month, as in "2025-02", and comes out on that month's first day."""

from datetime import date


def month_of(day):
    return f"{day:%Y-%m}"


def day_of(month, day=1):
    return date.fromisoformat(f"{month}-{day:02}")


def shift(month, count):
    year, index = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + count, 12)
    return f"{year}-{index + 1:02}"


def months_between(first, last):
    months = []
    while first <= last:
        months.append(first)
        first = shift(first, 1)
    return months
