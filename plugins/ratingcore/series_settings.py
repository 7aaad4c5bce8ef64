"""What a home's rulebook says of each of its series."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.rulebook import (
    LIST_SETTINGS,
    Rulebook,
    parse_fide_rulebook,
    parse_rulebook,
    read_layers,
)
from ratingcore.series import FSE, SERIES, Series


@dataclass(frozen=True)
class SeriesSettings:
    series: Series
    rulebook: Rulebook[Any]
    opening_list: RatingList | None = None
    carry_over_list: RatingList | None = None
    last_list: RatingList | None = None

    def capped(self, rating_list: RatingList) -> RatingList:
        return min(rating_list, self.last_list or rating_list)

    def has_ended_by(self, list_id: str) -> bool:
        return self.last_list is not None and self.last_list.id <= list_id


@lru_cache(maxsize=16)
def parse_series(overrides: str, file_name: str = "rulebook.toml") -> Mapping[str, SeriesSettings]:
    """By name, with the first series first. Settings of the others are checked too."""
    layers = list(read_layers(overrides, file_name))
    names = series_names(overrides, file_name)
    settings = {}
    for name, series in SERIES.items():
        own = {key: value for layer in layers for key, value in layer[name].items()}
        lists = {
            key: _list(series, key, own[key], file_name) for key in LIST_SETTINGS if key in own
        }
        if series is FSE:
            settings[name] = SeriesSettings(series, parse_rulebook(overrides, file_name), **lists)
        elif own or name in names:
            rulebook = parse_fide_rulebook(name, overrides, file_name)
            settings[name] = SeriesSettings(series, rulebook, **lists)
        if name in names and "carry_over_list" in lists and FSE.name not in names:
            raise RefusalError(
                f"{file_name}, [{name}]: carry_over_list takes players from the series fse, which "
                "this home does not have.\nAdd fse to `series`, or remove the setting."
            )
    return {name: settings[name] for name in names}


def series_names(overrides: str, file_name: str = "rulebook.toml") -> tuple[str, ...]:
    given = [layer["series"] for layer in read_layers(overrides, file_name) if "series" in layer]
    names = given[-1] if given else [FSE.name]
    names = [str(each).strip().lower() for each in (names if isinstance(names, list) else [names])]
    if not names or set(names) - set(SERIES) or len(set(names)) < len(names):
        raise RefusalError(
            f"{file_name}: series is {given[-1]!r}.\nName one or more of {', '.join(SERIES)}, "
            'each once, as in series = ["fse", "fide"].'
        )
    return tuple(names)


def _list(series: Series, setting: str, value: object, file_name: str) -> RatingList:
    where = f"{file_name}, [{series.name}]"
    if series is FSE and setting != "last_list":
        raise RefusalError(f"{where}: {setting} is only for FIDE's series.\nRemove it.")
    try:
        return series.lists.parse(str(value))
    except ValueError as error:
        raise RefusalError(f"{where}: {setting}: {error}") from error
