"""The calendars of rating lists. SQL, the readers and the DAGs' schedule all go by these."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import ClassVar, Self

LIST_ID_PATTERN = r"(19|20|21)\d\d-(0[13579]|11)"


@dataclass(frozen=True, order=True)
class RatingList:
    """A list, named by its publication month. This class has the Swiss calendar (Art. 2)."""

    MONTHS: ClassVar[int] = 2  # in a period; the first of a year begins in January
    ID_PATTERN: ClassVar[str] = LIST_ID_PATTERN
    NAMED_BY: ClassVar[str] = "year and odd month, as in 2025-03"
    CRON: ClassVar[str] = "0 6 * 1-11/2 6#2"  # six in the morning of `publication_date`

    year: int
    month: int

    @classmethod
    def parse(cls, list_id: str) -> Self:
        if not re.fullmatch(cls.ID_PATTERN, list_id):
            raise ValueError(f"{list_id!r} is not a list. Name it by its {cls.NAMED_BY}.")
        return cls(int(list_id[:4]), int(list_id[5:]))

    @classmethod
    def latest_by(cls, year: int, month: int) -> Self:
        """The last list that comes out in or before that month."""
        return cls(year, month - (month - 1) % cls.MONTHS)

    @classmethod
    def holding(cls, day: date) -> Self:
        """The list whose period holds the day."""
        return cls.latest_by(day.year, day.month).shifted(1)

    @classmethod
    def latest_due(cls, today: date) -> Self:
        """The last list whose publication date has come."""
        ended = cls.holding(today).shifted(-1)
        return ended if ended.publication_date <= today else ended.shifted(-1)

    def shifted(self, lists: int) -> Self:
        year, month = divmod(self.year * 12 + self.month - 1 + self.MONTHS * lists, 12)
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
        return f"{self.period_end.month // self.MONTHS}/{self.period_end.year}"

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


class MonthlyList(RatingList):
    """FIDE's calendar (7.1). Any series' list can be named as one of these."""

    MONTHS = 1
    ID_PATTERN = r"(19|20|21)\d\d-(0[1-9]|1[0-2])"
    NAMED_BY = "year and month, as in 2025-02"
    CRON = "0 6 1 * *"

    @property
    def label(self) -> str:
        return self.id

    @property
    def publication_date(self) -> date:
        return date(self.year, self.month, 1)

    def published_on(self, real_day: date) -> date:
        """The list holds from its date, whenever the office gets to it."""
        return self.publication_date
