"""Chooses which results stand, and stores the list of every game for the stages that follow."""

from ratingcore.placement.replacement import choose
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_RIVAL_GAMES = """
    select
        games.row_id + reports.id_offset as row_id, reports.report_id, games.round,
        lower(games.match) as match, white.person_key as white, black.person_key as black,
        concat(games.result, games.is_to_be_rated) as result
    from raw.games as games
    inner join staging.stg_reports as reports on games.report_id = reports.raw_report_id
    inner join matching.entrants as white
        on games.white_entrant_id + reports.id_offset = white.entrant_id
    inner join matching.entrants as black
        on games.black_entrant_id + reports.id_offset = black.entrant_id
    where reports.report_id in (select unnest($report_ids))
"""


def choose_current_reports(connection: Connection) -> None:
    deliveries = database.frame(connection, "from placement.deliveries")
    rivals = deliveries.filter("has_rivals")["report_id"].to_list()
    choice = choose(deliveries, database.frame(connection, _RIVAL_GAMES, report_ids=rivals))
    database.refill(connection, "working.report_verdicts", choice.verdicts)
    database.refill(connection, "working.replaced_games", choice.replaced_rows)
    database.refill(connection, "working.current_reports", choice.current_reports)


def keep_unchanged_games(connection: Connection) -> None:
    """Of what the last run placed, leaves only the games that would be placed the same again."""
    connection.execute(
        """
        insert into working.kept_reports from placement.unchanged_reports;
        delete from working.games where report_id not in (from working.kept_reports);
        """
    )
    database.empty(connection, "working.tournaments")


def place_games(connection: Connection) -> None:
    connection.execute(
        """
        insert into working.games by name from placement.placed_games order by list_id;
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
    """So that the next run keeps none from the last."""
    with database.transaction(connection):
        database.empty(connection, "working.games", "working.tournaments")
