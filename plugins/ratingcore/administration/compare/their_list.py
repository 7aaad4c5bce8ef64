"""The other list, and the one of ours that it is compared with."""

from dataclasses import dataclass, field

import polars as pl

from ratingcore.administration.compare.loaded_lists import (
    LoadedList,
    figures,
)
from ratingcore.errors import RefusalError
from ratingcore.intake.fide_players import FideList
from ratingcore.intake.rating_table import RatingTable
from ratingcore.publish.reading import require_list
from ratingcore.publish.release import Release
from ratingcore.series import SERIES, Series
from ratingcore.warehouse.database import Connection


@dataclass(frozen=True)
class TheirList:
    source: str
    list_id: str
    rows: pl.DataFrame
    is_fides: bool = False
    loaded: dict[str, LoadedList] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def fide_series(ours: Release, named: str | None, read: FideList | None) -> Series:
    """With none named, the first series that FIDE's list can be compared with."""
    names = [named] if named else list(ours.parts)
    names = [name for name in names if SERIES[name].regulation == "fide"]
    if not names:
        raise RefusalError(
            f"The series {named or ours.first_series} is not FIDE's, so FIDE has no list of it.\n"
            "Name a table of codes and ratings to compare with, or one of FIDE's series."
        )
    if read is None:
        return SERIES[names[0]]
    if covered := [name for name in names if name in read.series]:
        return SERIES[covered[0]]
    raise RefusalError(
        f"This FIDE list has the ratings of {' and '.join(read.series)}, and none of "
        f"{' or '.join(names)}.\nName the list of that series, or the combined one."
    )


def from_table(
    connection: Connection, name: str, table: RatingTable, asked: str | None
) -> TheirList:
    named = table.rows["list_id"].drop_nulls().unique().sort().to_list()
    list_id = require_list(connection, asked or max(named, default=None))
    rows, warnings = table.rows, table.warnings
    if len(named) > 1:
        if list_id not in named:
            raise RefusalError(f"{name} has no list {list_id}.\nIt has {', '.join(named)}.")
        rows = rows.filter(list_id=list_id)
    elif named and named != [list_id]:
        warnings += (f"{name} is of list {named[0]}, and is compared with our {list_id}.",)
    return TheirList(name, list_id, rows, warnings=warnings)


def from_fide_file(
    connection: Connection,
    name: str,
    read: FideList,
    asked: str | None,
    series: Series,
    loaded: dict[str, LoadedList],
) -> TheirList:
    month = f"{read.month:%Y-%m}" if read.month else None
    list_id = require_list(connection, asked or month)
    warnings: tuple[str, ...] = ()
    if month != list_id and (month or not asked):
        says = f"is FIDE's list of {month}" if month else "names no month"
        warnings = (f"{name} {says}, and is compared with our {list_id}.",)
    return TheirList(name, list_id, figures(read.players, series), True, loaded, warnings)


def from_loaded(
    connection: Connection, loaded: dict[str, LoadedList], asked: str | None, series: Series
) -> TheirList:
    last = require_list(connection, asked)
    months = sorted(month for month in loaded if month == last or (month < last and not asked))
    if not months:
        there = f" Loaded are {', '.join(sorted(loaded))}." if loaded else ""
        raise RefusalError(
            f"No FIDE list of {series.name} is loaded for {'' if asked else 'our lists up to '}"
            f"{last}.{there}\nPut it into the inbox and load it, or name its file."
        )
    list_id = require_list(connection, months[-1])
    warnings = tuple(
        f"FIDE's list of {month} is loaded too, but we have no list of that month yet."
        for month in sorted(loaded)
        if month > last and not asked
    )
    return TheirList(loaded[list_id].name, list_id, loaded[list_id].players, True, loaded, warnings)
