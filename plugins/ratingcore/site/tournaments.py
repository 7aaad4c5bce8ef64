"""A page for each tournament of a published list, with its verdict and games."""

from itertools import groupby
from operator import itemgetter

from ratingcore.progress import Progress
from ratingcore.site.writer import Writer, file_name
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

TOURNAMENTS_AT_ONCE = 500

_TOURNAMENTS = "from shown_tournaments order by end_date desc, tournament_id"

_GAMES = """
    select tournament_id, round, played_on, white_member_code, white_name, black_member_code,
        black_name, result, {has_colours} as has_colours
    from shown_games where tournament_id in (select unnest($ids))
    order by tournament_id, round, white_name, black_name, game_id
"""


def write_tournaments(connection: Connection, writer: Writer, progress: Progress) -> None:
    tournaments = database.records(connection, _TOURNAMENTS)
    writer.page("tournaments.html", "tournaments.html", tournaments=tournaments)
    writer.json("tournaments", tournaments)
    # A release of format 1 has no such column.
    is_told = "has_colours" in connection.table("shown_games").columns
    query = _GAMES.format(has_colours="has_colours" if is_told else "true")
    for first in range(0, len(tournaments), TOURNAMENTS_AT_ONCE):
        progress("Writing tournaments' pages", first, len(tournaments))
        batch = {each["tournament_id"]: each for each in tournaments[first:][:TOURNAMENTS_AT_ONCE]}
        rows = database.records(connection, query, ids=list(batch))
        games = {key: list(group) for key, group in groupby(rows, itemgetter("tournament_id"))}
        for tournament_id, described in batch.items():
            tournament = described | {"games": games.get(tournament_id, [])}
            address = f"tournaments/{file_name(tournament_id)}"
            writer.page(f"{address}.html", "tournament.html", tournament=tournament)
            writer.json(address, tournament)
