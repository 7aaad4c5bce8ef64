"""The rating step: seals each unpublished list up to the one asked for, as a draft."""

from datetime import date

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion.problems import refused_files
from ratingcore.lists import RatingList
from ratingcore.pages.run_report import write_run_report
from ratingcore.periods.all_lists import rate_lists
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.stages import access
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection


def rate(
    home: Home, run_id: str, through: RatingList | None, progress: Progress = silently
) -> list[str] | None:
    """The ids of the new lists, or None if there is nothing that a release could hold.

    With no `through`, no list is added: only the open period is looked ahead to.
    """
    with access.warehouse(home) as connection:
        current = run.resume(connection, run_id)
        parent = release.published(home)
        if current.parent_id != (parent.release_id if parent else None):
            raise RefusalError("A release was published since this run began.\nStart it again.")
        _require_readable_tables(home, connection, current)
        if through:
            require_begun(through, current.today)
        # The sealed rows of an earlier draft are about to go, so the draft goes first.
        release.prune(home)
        # Until the last step says how far it rated, all that is written here is a draft.
        connection.execute("update working.run set rated_through = null")
        last_id = rate_lists(connection, current, through, progress)
        if not last_id:
            run.end(connection)
            return None
        days = parent.publication_days() if parent else {}
        list_ids = _write_calendar(connection, days, current.today)
        connection.execute("update working.run set rated_through = ?", [last_id])
    return [list_id for list_id in list_ids if list_id > current.published_through]


def require_begun(through: RatingList, today: date) -> None:
    if through.period_start > today:
        raise RefusalError(
            f"The period of list {through.id} has not begun.\n"
            f"The latest list that can be previewed is {RatingList.holding(today).id}."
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


def _write_calendar(
    connection: Connection, published_on: dict[str, date], today: date
) -> list[str]:
    sealed = connection.execute("select distinct list_id from sealed.periods order by 1").fetchall()
    rows = [
        {
            "list_id": each.id,
            "label": each.label,
            "publication_date": each.publication_date,
            "published_on": published_on.get(each.id, each.published_on(today)),
            "period_start": each.period_start,
            "period_end": each.period_end,
        }
        for each in (RatingList.parse(list_id) for (list_id,) in sealed)
    ]
    database.refill(connection, "working.lists", pl.DataFrame(rows))
    return [list_id for (list_id,) in sealed]
