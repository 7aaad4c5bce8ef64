"""The calendar of rating lists (Art. 2)."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

LIST_ID_PATTERN = r"(19|20|21)\d\d-(0[13579]|11)"


@dataclass(frozen=True, order=True)
class RatingList:
    """A list, named by its publication month."""

    year: int
    month: int

    @classmethod
    def parse(cls, list_id: str) -> Self:
        if not re.fullmatch(LIST_ID_PATTERN, list_id):
            raise ValueError(
                f"{list_id!r} is not a list. Name it by its year and odd month, as in 2025-03."
            )
        return cls(int(list_id[:4]), int(list_id[5:]))

    @classmethod
    def holding(cls, day: date) -> Self:
        """The list whose period holds the day."""
        return cls(day.year, day.month - (day.month + 1) % 2).shifted(1)

    @classmethod
    def latest_due(cls, today: date) -> Self:
        """The last list whose publication date has come."""
        ended = cls.holding(today).shifted(-1)
        return ended if ended.publication_date <= today else ended.shifted(-1)

    def shifted(self, lists: int) -> Self:
        year, month = divmod(self.year * 12 + self.month - 1 + 2 * lists, 12)
        return type(self)(year, month + 1)

    def through(self, last: Self) -> Iterator[Self]:
        current = self
        while current <= last:
            yield current
            current = current.shifted(1)

    @property
    def id(self) -> str:
        return f"{self.year}-{self.month:02}"

    @property
    def label(self) -> str:
        return f"{self.period_end.month // 2}/{self.period_end.year}"

    @property
    def period_start(self) -> date:
        before = self.shifted(-1)
        return date(before.year, before.month, 1)

    @property
    def period_end(self) -> date:
        return date(self.year, self.month, 1) - timedelta(days=1)

    @property
    def publication_date(self) -> date:
        """The month's second Saturday (Art. 2.1)."""
        eighth = date(self.year, self.month, 8)
        return eighth + timedelta(days=(calendar.SATURDAY - eighth.weekday()) % 7)

    def published_on(self, real_day: date) -> date:
        """The day from which appeals count (Art. 9.1): the real one only if it is a little late."""
        is_late = self.publication_date < real_day < self.shifted(1).publication_date
        return real_day if is_late else self.publication_date
