"""The ratings that one series takes from another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.series import FIDE, FSE
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.run import Run

# In the standard series, a month's list includes those who entered as its period opened.
_LISTED = """
    select $series as series, list_id, member_code, rating from sealed.standings
    where status = 'listed'
    union all
    select $series, strftime((list_id || '-01')::date - 1, '%Y-%m'), member_code, opening_rating
    from sealed.standings
    where working.regulation() = 'fide' and opening_status = 'listed' and previous_rating is null
"""


@dataclass(frozen=True)
class Offered:
    last_list: str
    ratings: pl.DataFrame


def is_read(run: Run, published_through: Mapping[str, str]) -> bool:
    """Whether a series that is rated later needs this one's ratings."""
    return any(
        run.series in _needs(replace(run, series=name, published_through=last), None)
        for name, last in published_through.items()
    )


def offer(connection: Connection, run: Run, last_list: str) -> Offered:
    return Offered(last_list, database.frame(connection, _LISTED, series=run.series))


def take(
    connection: Connection, run: Run, through: RatingList | None, offers: Mapping[str, Offered]
) -> None:
    database.empty(connection, "working.other_ratings")
    for name, month in _needs(run, through).items():
        other, offered = parse_series(run.rulebook)[name], offers[name]
        if month and offered.last_list:
            needed = other.capped(other.series.lists.latest_by(month.year, month.month))
            if offered.last_list < needed.id:
                raise RefusalError(
                    f"The series {run.series} takes ratings from list {needed.id} of {name}, which "
                    "is not published.\nMake them together: leave out --series."
                )
        database.append(connection, "working.other_ratings", offered.ratings)


def _needs(run: Run, through: RatingList | None) -> dict[str, RatingList | None]:
    """Each series that this one reads, with the last month that its new lists need of it."""
    settings, needs = run.settings, {}
    is_adding = through is not None and through.id > run.published_through
    carried_in = settings.carry_over_list
    if carried_in and carried_in.id > run.published_through:
        needs[FSE.name] = carried_in.shifted(-1) if through and through >= carried_in else None
    if settings.series not in (FSE, FIDE) and FIDE.name in parse_series(run.rulebook):
        needs[FIDE.name] = through if is_adding else None
    return needs
