"""The other list, and the one of ours that it is compared with."""

from dataclasses import dataclass, field

import polars as pl

from ratingcore.administration.compare.loaded_lists import Loaded, LoadedList, figures
from ratingcore.errors import RefusalError
from ratingcore.intake.fide_players import FideList
from ratingcore.intake.rating_table import RatingTable
from ratingcore.publish.reading import require_list
from ratingcore.publish.release import Release
from ratingcore.series import SERIES, Series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_DRAFT_IT = "For a coming list, make a draft and give --draft."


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
    list_id = _our_list(connection, asked or max(named, default=None))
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
    list_id = _our_list(connection, asked or month)
    warnings: tuple[str, ...] = ()
    if month != list_id and (month or not asked):
        says = f"is FIDE's list of {month}" if month else "names no month"
        warnings = (f"{name} {says}, and is compared with our {list_id}.",)
    return TheirList(name, list_id, figures(read.players, series), True, loaded, warnings)


def from_loaded(
    connection: Connection, loaded: Loaded, asked: str | None, series: Series
) -> TheirList:
    last, months = _our_list(connection, asked), loaded.months
    refused = tuple(
        f"{path} in the inbox is refused, and left out. `ratingcore status` says why."
        for path in loaded.refused
    )
    fitting = [month for month in months if month == last or (month < last and not asked)]
    if not fitting:
        there = f" Loaded are {', '.join(sorted(months))}." if months else ""
        wanted = last if asked else f"our lists up to {last}"
        cause = f"No FIDE list of {series.name} is loaded for {wanted}.{there}"
        raise RefusalError("\n".join((cause, *refused, "Put it into the inbox, or name its file.")))
    list_id = _our_list(connection, max(fitting))
    later = tuple(
        f"FIDE's list of {month} is loaded too, but we have no list of that month yet. {_DRAFT_IT}"
        for month in sorted(months)
        if month > last and not asked
    )
    copy = months[list_id]
    return TheirList(copy.name, list_id, copy.players, True, months, refused + later)


def _our_list(connection: Connection, list_id: str | None) -> str:
    try:
        return require_list(connection, list_id)
    except RefusalError as missing:
        raise RefusalError(f"{missing} Name one with --list. {_DRAFT_IT}") from None


def better_fit(
    connection: Connection, ours: Release, theirs: pl.DataFrame, equal: int, asked: str | None
) -> tuple[str, ...]:
    """A table seldom says its month or its series, so a wrong one is an easy mistake."""
    with database.registered(connection, "theirs", theirs.select("member_code", "rating")):
        fits = [
            (players, list_id, series)
            for series in ours.parts
            for list_id, players in connection.execute(
                f"select list_id, count(*) from {ours.schema_of(series)}.rating_history "
                "semi join theirs using (member_code, rating) group by list_id"
            ).fetchall()
            if players > equal and asked in (None, list_id)
        ]
    if not fits:
        return ()
    players, list_id, series = max(fits)
    return (
        f"The file fits another of our lists better, with {players:,} equal. "
        f"If it is meant for that one, give --series {series} --list {list_id}.",
    )
