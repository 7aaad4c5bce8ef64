"""Rates every unpublished list up to a given one, and looks ahead to the open period."""

from concurrent.futures import ThreadPoolExecutor

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.periods import reopening, sealed
from ratingcore.periods.late_changes import late_changes
from ratingcore.periods.regulation import regulation_of
from ratingcore.periods.unmerging import Unmerged, undo_merges
from ratingcore.progress import Progress
from ratingcore.rating.standings import with_register
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.run import Run, create_period_tables

_LIVE_RATINGS = """
    insert into working.live_ratings
    select list_id, member_code, rating, sum(period_games) over (partition by member_code)
    from sealed.standings where list_id > $after
    qualify list_id = $last and status = 'listed'
"""

_LIVE_TOURNAMENTS = """
    insert into working.live_tournaments
    select list_id, tournament_id, status, reason from sealed.tournaments where list_id > $after
"""


def rate_lists(
    connection: Connection, run: Run, through: RatingList | None, progress: Progress
) -> str:
    """Seals the lists up to `through` as drafts, and returns the id of the last one sealed."""
    sealed.discard_after(connection, run.published_through)
    create_period_tables(connection, run)
    settings, last_sealed = run.settings, run.published_through
    if run.first_rated_list_id is None or settings.has_ended_by(last_sealed):
        return last_sealed
    regulation, rulebook, lists = (
        regulation_of(connection),
        settings.rulebook,
        settings.series.lists,
    )
    members = register(connection)
    first = lists.parse(run.first_rated_list_id)
    standings = sealed.standings_on(connection, last_sealed, regulation.standing)
    if last_sealed:
        first = lists.parse(last_sealed).shifted(1)
    elif has_opening(connection):
        _require_registered_opening(connection)
        _require_loaded_opening(connection, run)
        opening_list = first.shifted(-1)
        if through is None or through < opening_list:
            return last_sealed
        standings = regulation.seal_opening_list(
            connection, opening_list, rulebook.on(opening_list.period_start)
        )
        last_sealed = opening_list.id
    if through and through >= first:
        last_sealed = through.id
    if not last_sealed:
        return last_sealed

    # Between a period's end and its list, two periods are open.
    last_open = lists.parse(last_sealed).shifted(1)
    if last_open.period_end < run.today <= last_open.shifted(1).period_end:
        last_open = last_open.shifted(1)
    last_open = settings.capped(last_open)

    unmerged = Unmerged()
    if run.format_version >= 2:
        # With the whole register, as a correction may give a member their first game.
        standings = sealed.with_previous_rating(with_register(standings, members))
        standings, unmerged = undo_merges(connection, standings, first)
    reruns = reopening.rerun_changed_periods(connection, members, first, unmerged.reopened)
    standings = reopening.correct_history(connection, standings, reruns)
    unrated = list(first.through(last_open))
    # Each list is written, on a connection of its own, while the next is rated.
    with connection.cursor() as writing, ThreadPoolExecutor(1) as writer:
        written = writer.submit(lambda: None)
        for done, rating_list in enumerate(unrated):
            progress(f"Rating {rating_list.id}", done, len(unrated))
            rules = rulebook.on(rating_list.period_start)
            if regulation.reads_earlier_lists:
                written.result()
            rated = regulation.rate_list(
                connection, rating_list, rules, standings, members, reruns, unmerged
            )
            written.result()
            written = writer.submit(sealed.seal_rated, writing, rated)
            standings = rated.standings.select(*{**members.schema, **regulation.standing})
            reruns, unmerged = [], Unmerged()
        written.result()

    database.empty(connection, "working.live_ratings", "working.live_tournaments")
    connection.execute(_LIVE_TOURNAMENTS, {"after": last_sealed})
    connection.execute(_LIVE_RATINGS, {"after": last_sealed, "last": last_open.id})
    sealed.discard_after(connection, last_sealed)
    sealed.seal_games(connection, after=run.published_through)
    if last_sealed > run.published_through and run.format_version >= 2:
        sealed.seal_reconciliation(connection, last_sealed, not run.published_through)
    database.refill(
        connection, "working.notices", late_changes(connection, rulebook, run.published_through)
    )
    return last_sealed


def register(connection: Connection) -> pl.DataFrame:
    query = "select member_code, birth_date, member_from from staging.stg_members"
    return database.frame(connection, query)


def has_opening(connection: Connection) -> bool:
    return database.scalar(connection, "from placement.opening_list") is not None


def _require_loaded_opening(connection: Connection, run: Run) -> None:
    named, source = run.settings.opening_list, run.settings.series.official_source
    if named is None:
        return
    query = """
        select count(*) from (
            select list_id from staging.stg_opening
            union all select list_id from staging.stg_fide_lists
            where source = $source and not exists (from staging.stg_opening)
        ) where list_id = $id
    """
    if not database.scalar(connection, query, source=source, id=named.id):
        raise RefusalError(
            f"The rulebook opens the series {run.series} from FIDE's list {named.id}, which is not "
            "loaded, or the opening table names another list.\n"
            "Put that list into the inbox, or change opening_list."
        )


def _require_registered_opening(connection: Connection) -> None:
    strangers = database.records(
        connection,
        "select path, line, member_code from staging.stg_opening "
        "inner join raw.files using (file_id) where not is_registered order by file_id, line",
    )
    if strangers:
        first = strangers[0]
        raise RefusalError(
            f"{first['path']}, line {first['line']}: member {first['member_code']} of the opening "
            f"list is not in the register ({len(strangers)} such in all).\n"
            "Add them to the members table, or mend the opening list."
        )
