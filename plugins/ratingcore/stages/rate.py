"""The rating step: seals each unpublished list up to the one asked for, as a draft."""

from datetime import date

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion.problems import refused_files
from ratingcore.lists import RatingList
from ratingcore.pages.run_report import write_run_report
from ratingcore.periods import other_series
from ratingcore.periods.all_lists import rate_lists
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.series import SERIES
from ratingcore.series_settings import parse_series
from ratingcore.stages import access
from ratingcore.through import Through, last_lists
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.stage_log import logged

_RATED = "update working.run set rated_through = ?"


@logged(lambda lists: {"new_lists": len(lists or ())})
def rate(
    home: Home, run_id: str, through: Through, progress: Progress = silently
) -> list[str] | None:
    """The new lists, or None if there is nothing that a release could hold.

    With no `through`, no list is added: only the open period is looked ahead to.
    """
    with access.warehouse(home) as first:
        current = run.resume(first, run_id)
        parent = release.published(home)
        if current.parent_id != (parent.release_id if parent else None):
            raise RefusalError("A release was published since this run began.\nStart it again.")
        _require_readable_tables(home, first, current)
        last = last_lists(current.rulebook, through)
        for rating_list in last.values():
            require_begun(rating_list, current.today)
        # The sealed rows of an earlier draft are about to go, so the draft goes first.
        release.prune(home)
        # Until the last step says how far it rated, all that is written here is a draft.
        first.execute("update working.run set rated_through = null")
        published = {
            name: parent.last_list_of(name) if parent else ""
            for name in SERIES
            if name in parse_series(current.rulebook)
        }
        offers: dict[str, other_series.Offered] = {}
        rated, new_lists = {}, []
        for name in published:
            with access.series_warehouse(home, first, current.series, name) as connection:
                own = run.resume(connection, run_id)
                other_series.take(connection, own, last.get(name), offers)
                rated[name] = rate_lists(connection, own, last.get(name), progress)
                if other_series.is_read(own, published):
                    offers[name] = other_series.offer(connection, own, rated[name])
                prefix = "" if connection is first else f"{name} "
                new_lists += [prefix + each for each in _write_calendar(connection, own, parent)]
                if connection is not first:
                    connection.execute(_RATED, [rated[name]])
        if not any(rated.values()):
            run.end(first)
            return None
        first.execute(_RATED, [rated[current.series]])
    return new_lists


def require_begun(through: RatingList, today: date) -> None:
    if through.period_start > today:
        raise RefusalError(
            f"The period of list {through.id} has not begun.\n"
            f"The latest list that can be previewed is {through.holding(today).id}."
        )


def _require_readable_tables(home: Home, connection: Connection, current: run.Run) -> None:
    blocking = [file for file in refused_files(connection) if file.blocks_publication]
    if blocking:
        raise RefusalError(
            f"Nothing is published while {', '.join(file.path for file in blocking)} cannot be "
            "read. Mend it, or remove it from the inbox, or withdraw it.\n"
            + "\n".join(file.message for file in blocking)
            + f"\nThe report is {write_run_report(home, connection, current)}"
        )


def _write_calendar(connection: Connection, own: run.Run, parent: Release | None) -> list[str]:
    """Returns the new lists."""
    published_on = (
        parent.parts[own.series].publication_days() if parent and own.published_through else {}
    )
    published_on = {
        each: day for each, day in published_on.items() if each <= own.published_through
    }
    sealed = connection.execute("select distinct list_id from sealed.periods order by 1").fetchall()
    rows = [
        {
            "list_id": each.id,
            "label": each.label,
            "publication_date": each.publication_date,
            "published_on": published_on.get(each.id, each.published_on(own.today)),
            "period_start": each.period_start,
            "period_end": each.period_end,
        }
        for each in (own.settings.series.lists.parse(list_id) for (list_id,) in sealed)
    ]
    database.refill(connection, "working.lists", pl.DataFrame(rows))
    return [list_id for (list_id,) in sealed if list_id > own.published_through]
