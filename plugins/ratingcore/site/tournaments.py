"""A page for each tournament of a published list, with its verdict and games."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from ratingcore.progress import Progress
from ratingcore.site.writer import Writer, file_name
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

TOURNAMENTS_AT_ONCE = 500

# A foreign tournament is one member's affair, and is as private as they are.
_TOURNAMENTS = """
    select tournament_id, name, start_date, end_date, list({
        'list_id': list_id, 'status': status, 'reason': reason, 'failed_tests': failed_tests,
        'participants': participants, 'rated_participants': rated_participants
    } order by list_id) as verdicts
    from tournaments
    where list_id is not null and reason is distinct from 'before_opening'
        and (kind != 'foreign' or member_code in (select member_code from shown_players))
    group by all order by end_date desc, tournament_id
"""

_GAMES = """
    select tournament_id, round, played_on, white_member_code, white_name, black_member_code,
        black_name, result
    from shown_games where tournament_id in (select unnest($ids))
    order by tournament_id, round, white_name, black_name, game_id
"""


def public_tournaments(connection: Connection) -> list[dict[str, Any]]:
    return database.records(connection, _TOURNAMENTS)


def write_tournaments(connection: Connection, writer: Writer, progress: Progress) -> None:
    tournaments = public_tournaments(connection)
    writer.page("tournaments.html", "tournaments.html", tournaments=tournaments)
    writer.json("tournaments", tournaments)
    for first in range(0, len(tournaments), TOURNAMENTS_AT_ONCE):
        progress("Writing tournaments' pages", first, len(tournaments))
        batch = {each["tournament_id"]: each for each in tournaments[first:][:TOURNAMENTS_AT_ONCE]}
        rows = database.records(connection, _GAMES, ids=list(batch))
        games = {key: list(group) for key, group in groupby(rows, itemgetter("tournament_id"))}
        for tournament_id, described in batch.items():
            tournament = described | {"games": games.get(tournament_id, [])}
            address = f"tournaments/{file_name(tournament_id)}"
            writer.page(f"{address}.html", "tournament.html", tournament=tournament)
            writer.json(address, tournament)
