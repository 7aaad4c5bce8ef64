"""How far a run goes in each series."""

from collections.abc import Mapping
from datetime import date

from ratingcore.errors import RefusalError
from ratingcore.lists import MonthlyList, RatingList
from ratingcore.series_settings import SeriesSettings, parse_series

# One list stands for its month in every series. None adds no list, and neither does a series
# that a mapping leaves out.
Through = RatingList | Mapping[str, RatingList] | None


def last_lists(rulebook: str, through: Through) -> dict[str, RatingList]:
    """Each series' last list up to that month, and none past the series' end."""
    found = {}
    for name, settings in parse_series(rulebook).items():
        asked = through.get(name) if isinstance(through, Mapping) else through
        if asked:
            found[name] = settings.capped(settings.series.lists.latest_by(asked.year, asked.month))
    return found


def asked_for(
    rulebook: str, today: date, list_id: str | None = None, series: str | None = None
) -> dict[str, RatingList]:
    """By default every list that is due. A month in which no list comes out is a ValueError."""
    chosen = [settings_of(rulebook, series)] if series else parse_series(rulebook).values()
    calendars = {each.series.name: each.series.lists for each in chosen}
    if list_id is None:
        return last_lists(
            rulebook, {name: own.latest_due(today) for name, own in calendars.items()}
        )
    finest = MonthlyList if MonthlyList in calendars.values() else RatingList
    return last_lists(rulebook, dict.fromkeys(calendars, finest.parse(list_id)))


def settings_of(rulebook: str, series: str | None) -> SeriesSettings:
    """By default the first series."""
    settings = parse_series(rulebook)
    if series and series not in settings:
        raise RefusalError(
            f"This home has no series {series}.\n"
            f"Name one of {', '.join(settings)}, or add it to `series` in rulebook.toml."
        )
    return settings[series or next(iter(settings))]
