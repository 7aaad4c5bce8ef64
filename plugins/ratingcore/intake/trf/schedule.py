"""The start, end and round dates. They are read together, as each helps to settle the others."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, product

from ratingcore.intake.dates import ORDERS, date_readings, is_left_open
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.trf.columns import FIRST_ROUND, ROUND_WIDTH
from ratingcore.intake.trf.records import Record, Records, first_filled

# Days taken for years make a tournament last a year or more, which no season does.
_LONGEST_SEASON_DAYS = 360
_ROUND_DATE = re.compile(
    r"\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-] ?\d\d?[./-] ?(?:\d{4}(?![./-])|\d\d)|\S+", re.ASCII
)
_DATE_REMEDY = "Write dates as year/month/day: 2025/03/01 in 042 and 052, and 25/03/01 in 132."

Readings = dict[str, date]


@dataclass(frozen=True)
class Schedule:
    start: date | None
    end: date | None
    # Each round's date by every reading that the file leaves open, the likeliest first.
    rounds: dict[int, tuple[date, ...]]


@dataclass(frozen=True)
class _Reading:
    start: date | None
    end: date | None
    rounds: tuple[date | None, ...]

    @property
    def round_dates(self) -> list[date]:
        return [day for day in self.rounds if day]

    @property
    def span_days(self) -> int:
        days = [day for day in (self.start, self.end) if day]
        days = days if len(days) == 2 else days + self.round_dates
        return (max(days) - min(days)).days if days else 0

    @property
    def is_backwards(self) -> bool:
        return bool(self.start and self.end and self.end < self.start)

    def is_outside(self, day: date) -> bool:
        return not (self.start or day) <= day <= (self.end or day)

    def faults(self) -> tuple[int, ...]:
        """What speaks against this reading, the gravest first."""
        return (
            (self.start, self.end, *self.rounds).count(None),
            self.is_backwards,
            self.span_days > _LONGEST_SEASON_DAYS,
            sum(self.is_outside(day) for day in self.round_dates),
            sum(later < earlier for earlier, later in pairwise(self.round_dates)),
        )


def read_schedule(records: Records, log: ProblemLog) -> Schedule:
    start, end, rounds = (first_filled(records, kind) for kind in ("042", "052", "132"))
    starts, ends = (_readings(one.value, one.line, log) if one else {} for one in (start, end))
    by_round = {
        number: _readings(text, rounds.line, log)
        for number, text in (_split_rounds(rounds) if rounds else {}).items()
        if rounds
    }
    # People write 01.03.25 with the day first, and programs 25/03/01 with the year first.
    is_day_first = start is not None and "." in start.value
    header_orders = sorted(ORDERS, key=lambda order: not (is_day_first and order == "dmy"))
    readings = _best_readings(header_orders, starts, ends, list(by_round.values()))
    best = readings[0]
    _report(readings, start or end or rounds, rounds, list(by_round), log)
    # Readings that differ in the header alone give the games the same dates.
    round_readings = dict.fromkeys(reading.rounds for reading in readings)
    dated = {
        number: tuple(day for day in days if day)
        for number, days in zip(by_round, zip(*round_readings, strict=True), strict=True)
        if all(days)
    }
    return Schedule(
        best.start or min(best.round_dates, default=None),
        best.end or max(best.round_dates, default=None),
        dated,
    )


def _readings(text: str, line: int, log: ProblemLog) -> Readings:
    readings = date_readings(text)
    if not readings and not is_left_open(text):
        log.warn(line, f"The date {quoted(text)} cannot be read, and is left out.", _DATE_REMEDY)
    return readings


def _split_rounds(record: Record) -> dict[int, str]:
    """By their columns where the dates keep to them, as a round may have none; else in order."""
    dates = list(_ROUND_DATE.finditer(record.text.expandtabs(), 3))
    numbers = [round((match.start() - FIRST_ROUND) / ROUND_WIDTH) + 1 for match in dates]
    if any(later <= earlier for earlier, later in pairwise([0, *numbers])):
        numbers = list(range(1, len(dates) + 1))
    return {number: match[0] for number, match in zip(numbers, dates, strict=True)}


def _best_readings(
    header_orders: list[str], starts: Readings, ends: Readings, rounds: list[Readings]
) -> list[_Reading]:
    """The readings with the fewest faults. The header and the rounds may differ in order."""
    # Year, day, month is so rare that it counts only where nothing else fits as well.
    is_rare: dict[_Reading, bool] = {}
    for header_order, round_order in product(header_orders, ORDERS):
        reading = _Reading(
            starts.get(header_order),
            ends.get(header_order),
            tuple(readings.get(round_order) for readings in rounds),
        )
        is_rare[reading] = is_rare.get(reading, True) and "ydm" in (header_order, round_order)
    ranks = {reading: (*reading.faults(), rare) for reading, rare in is_rare.items()}
    fewest = min(ranks.values())
    best = [reading for reading, rank in ranks.items() if rank == fewest]
    return sorted(best, key=lambda reading: reading.span_days)


def _report(
    readings: list[_Reading],
    first: Record | None,
    rounds: Record | None,
    round_numbers: list[int],
    log: ProblemLog,
) -> None:
    best = readings[0]
    line = first.line if first else None
    if len(readings) > 1:
        one, other = next(
            pair
            for pair in zip(
                *((reading.start, reading.end, *reading.rounds) for reading in readings[:2]),
                strict=True,
            )
            if pair[0] != pair[1]
        )
        log.warn(
            line,
            f"The dates can be read in several ways: {one} could also be {other}.",
            f"The announced dates will settle it. {_DATE_REMEDY}",
        )
    if best.is_backwards:
        log.warn(
            line,
            f"The tournament ends on {best.end}, before it starts on {best.start}.",
            "Correct the date in 042 or 052.",
        )
        return
    for number, day in zip(round_numbers, best.rounds, strict=True):
        if rounds and day and best.is_outside(day):
            log.warn(
                rounds.line,
                f"Round {number} is dated {day}, outside the tournament's dates "
                f"({best.start or '?'} to {best.end or '?'}).",
                "Correct the round's date in 132, or the tournament's in 042 and 052.",
            )
