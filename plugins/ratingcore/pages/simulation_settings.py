"""What a tried rulebook changes in one series, and which of its lines came to nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from ratingcore.lists import RatingList
from ratingcore.pages.simulation_scopes import scope_of
from ratingcore.rulebook import LIST_SETTINGS, OFFICE_SETTINGS, laid_over, read_layers, top_settings
from ratingcore.rules import Rules
from ratingcore.series import FSE, SERIES
from ratingcore.series_settings import parse_series

# The replayed lists, oldest first, each with the rulebook text that it was published under.
History = Mapping[RatingList, str]


@dataclass(frozen=True)
class SettingChange:
    name: str
    present: str
    tried: str
    since: date | None
    applies_to: str
    # The lists that were published with another value than the tried one, and those values
    lists: list[str]
    published: list[str]


@dataclass(frozen=True)
class _Line:
    series: str
    since: date
    name: str
    value: Any


def setting_changes(
    tried: str, series: str, history: History, present: str, today: date
) -> list[SettingChange]:
    lines = [line for line in _lines(tried, series) if line.series == series]
    rulebook = parse_series(laid_over(present, tried))[series].rulebook
    changes = []
    for line in lines:
        now = _value(present, series, line.name, today)
        governed = _governed(line, lines, history)
        then = {
            each.id: _value(history[each], series, line.name, each.period_start)
            for each in governed
        }
        differing = {list_id: value for list_id, value in then.items() if value != line.value}
        if differing or now != line.value:
            rules = rulebook.on(governed[-1].period_start if governed else line.since)
            changes.append(
                SettingChange(
                    line.name,
                    _shown(now, beside=line.value),
                    _shown(line.value, beside=now),
                    None if line.since == date.min else line.since,
                    scope_of(line.name, rules),
                    list(differing),
                    list(dict.fromkeys(_shown(each, line.value) for each in differing.values())),
                )
            )
    return changes


def setting_warnings(tried: str, series: str, history: History) -> list[str]:
    if not history:
        return []
    lines = list(_lines(tried, series))
    own = [line for line in lines if line.series == series]
    last = max(history)
    unused: dict[date, list[str]] = {}
    for line in own:
        if line.since != date.min and not _governed(line, own, history):
            unused.setdefault(line.since, []).append(line.name)
    warnings = [
        f"[from.{since}] never applied to any replayed list ({', '.join(names)}). "
        + (
            f"The last period, that of list {last.id}, starts on {last.period_start}. "
            "To try it on the past, give an earlier date or none."
            if since > last.period_start
            else "Another line of the file takes its place on every list."
        )
        for since, names in sorted(unused.items())
    ]
    gains = [line for line in own if line.name.startswith("one_off_gain_")]
    if any(_governed(line, own, history) for line in gains):
        warnings += _unbooked_gain(tried, history)
    for other in dict.fromkeys(line.series for line in lines if line.series != series):
        names = ", ".join(dict.fromkeys(line.name for line in lines if line.series == other))
        warnings.append(
            f"The file sets {names} for the series {other}, but this report is on {series}, "
            f"whose settings go under the heading [{series}]."
        )
    return warnings


def _lines(text: str, series: str) -> Iterator[_Line]:
    """In the order in which they are laid over each other. The text has been validated."""
    for table in read_layers(text, ""):
        top = top_settings(table)
        for heading, values in [(None, top), *((name, table[name]) for name in SERIES)]:
            dated = {
                date.fromisoformat(day): of for day, of in dict(values.get("from", {})).items()
            }
            undated = {name: value for name, value in values.items() if name != "from"}
            for since, settings in sorted(({date.min: undated} | dated).items()):
                for name, value in dict(settings).items():
                    owner = heading or (series if name.startswith(OFFICE_SETTINGS) else FSE.name)
                    yield _Line(owner, since, name, value)


def _governed(line: _Line, lines: list[_Line], history: History) -> list[RatingList]:
    """The lists on which this line has the last word."""
    rivals = [each for each in reversed(lines) if each.name == line.name]
    return [
        each
        for each in history
        if next((rival for rival in rivals if rival.since <= each.period_start), None) is line
    ]


def _unbooked_gain(tried: str, history: History) -> list[str]:
    """The gain has a day of its own, which can miss the history while its heading does not."""
    days = set()
    for each, published in history.items():
        rulebook = parse_series(laid_over(published, tried))[FSE.name].rulebook
        rules: Rules = rulebook.on(each.period_start)
        if rules.one_off_gain_share:
            if RatingList.holding(rules.one_off_gain_on) == each:
                return []
            days.add(rules.one_off_gain_on)
    return [
        f"The one-off gain of {day} was never booked: no replayed period under it holds that day."
        for day in sorted(days)
    ]


def _value(rulebook: str, series: str, name: str, day: date) -> Any:
    settings = parse_series(rulebook)[series]
    if name in LIST_SETTINGS:
        named = getattr(settings, name)
        return named.id if named else None
    return getattr(settings.rulebook.on(day), name)


def _shown(value: Any, beside: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], int) and value != beside:
        # Of a table of fifty numbers, only those that differ can be taken in.
        places = enumerate(zip(value, beside, strict=True), start=1)
        return ", ".join(f"{own} in place {at}" for at, (own, other) in places if own != other)
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    return str(value).removesuffix(".0")
