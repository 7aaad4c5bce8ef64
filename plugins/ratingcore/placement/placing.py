"""Chooses which results stand, and stores the list of every game for the stages that follow."""

from ratingcore.placement.replacement import choose
from ratingcore.warehouse import database, kept
from ratingcore.warehouse.database import Connection

# The reports of a league that are each of other rounds or matches have nothing to settle.
_RIVALS = """
    with parts as (
        select tournament_id, round, lower(match) as match,
            min(report_id) as first_report_id, max(report_id) as last_report_id
        from (select distinct report_id as raw_report_id, round, match from raw.games)
        inner join staging.stg_reports using (raw_report_id)
        semi join (from deliveries where has_rivals) using (report_id)
        group by all
    ),
    contested as (
        select tournament_id from deliveries where is_mostly_outside or is_by_round is not true
        union
        select tournament_id from parts group by tournament_id, round
        having bool_or(first_report_id != last_report_id)
            or bool_or(match is null) and min(first_report_id) != max(last_report_id)
    )
    select report_id from deliveries semi join contested using (tournament_id) where has_rivals
"""

_RIVAL_GAMES = """
    with entrants as (
        select entrant_id, person_key from matching.entrants semi join rivals using (report_id)
    )
    select
        games.row_id + reports.id_offset as row_id, reports.report_id, games.round,
        lower(games.match) as match, white.person_key as white, black.person_key as black,
        concat(games.result, games.is_to_be_rated) as result
    from raw.games as games
    inner join staging.stg_reports as reports on games.report_id = reports.raw_report_id
    semi join rivals on reports.report_id = rivals.report_id
    inner join entrants as white
        on games.white_entrant_id + reports.id_offset = white.entrant_id
    inner join entrants as black
        on games.black_entrant_id + reports.id_offset = black.entrant_id
"""


def choose_current_reports(connection: Connection) -> None:
    deliveries = database.frame(connection, "from placement.deliveries")
    rivals = deliveries.filter("has_rivals").select("report_id")
    if not rivals.is_empty():
        with database.registered(connection, "deliveries", deliveries):
            rivals = database.frame(connection, _RIVALS)
    with database.registered(connection, "rivals", rivals):
        choice = choose(deliveries, database.frame(connection, _RIVAL_GAMES))
    database.refill(connection, "working.report_verdicts", choice.verdicts)
    database.refill(connection, "working.replaced_games", choice.replaced_rows)
    database.refill(connection, "working.current_reports", choice.current_reports)


def keep_unchanged_games(connection: Connection) -> None:
    """Of what the last run placed, only the games of settled tournaments may stay."""
    kept.take_for_new(connection, "games", "from placement.unsettled_tournaments")
    database.empty(connection, "working.tournaments")


def place_games(connection: Connection) -> None:
    placed, inputs = "from placement.placed_games order by list_id", "placement.placement_inputs"
    kept.bring_up_to_date(connection, "working", "games", placed, inputs, "hash(tournament_id)")
    connection.execute(
        """
        insert into working.tournaments by name from placement.placed_tournaments;
        insert into working.pending by name from eligibility.pending_tournaments;
        update working.run set first_rated_list_id = (from placement.first_rated_list);
        """
    )


def find_second_thoughts(connection: Connection) -> None:
    """Needs the reports chosen."""
    database.empty(connection, "working.second_thoughts")
    connection.execute(
        "insert into working.second_thoughts by name from reconciliation.second_thoughts"
    )


def forget_placed_games(connection: Connection) -> None:
    """So that the next run matches and places everything again."""
    with database.transaction(connection):
        kept.forget(connection)
        database.empty(connection, "working.games", "working.tournaments")
