"""The list of tournaments, and a page for each published one: verdict, crosstable and games."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from ratingcore.explanation import stories
from ratingcore.progress import Progress
from ratingcore.site.arithmetic import rules_of
from ratingcore.site.crosstable import MIN_PERFORMANCE_GAMES, Side, crosstable
from ratingcore.site.writer import Writer, file_name
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

TOURNAMENTS_AT_ONCE = 500

_TOURNAMENTS = "from shown_tournaments order by end_date desc, tournament_id"

_PENDING = """
    select tournament_id, name, start_date, end_date, status
    from shown_pending order by end_date desc, tournament_id
"""

_GAMES = """
    select tournament_id, round, played_on, white_member_code, white_name, black_member_code,
        black_name, result, {has_colours} as has_colours
    from shown_games where tournament_id in (select unnest($ids))
    order by tournament_id, round, white_name, black_name, game_id
"""

_SIDES = f"""
    select tournament_id, {", ".join(Side._fields)}
    from shown_sides order by tournament_id, round, game_id, is_white desc
"""


def write_tournament_list(connection: Connection, writer: Writer) -> None:
    tournaments = database.records(connection, _TOURNAMENTS)
    pending = database.records(connection, _PENDING)
    writer.json("tournaments", tournaments)
    writer.json("pending", pending)
    rows = [each | {"list_id": None} for each in pending]
    rows += [each | each["verdicts"][-1] for each in tournaments]
    rows.sort(key=itemgetter("end_date"), reverse=True)
    writer.page("tournaments.html", "tournaments.html", tournaments=rows)


def write_tournaments(
    connection: Connection, writer: Writer, progress: Progress, share: int = 0, shares: int = 1
) -> None:
    tournaments = database.records(connection, _TOURNAMENTS)[share::shares]
    # A release of format 1 has no such column.
    is_told = "has_colours" in connection.table("shown_games").columns
    query = _GAMES.format(has_colours="has_colours" if is_told else "true")
    for first in range(0, len(tournaments), TOURNAMENTS_AT_ONCE):
        progress("Writing tournaments' pages", first, len(tournaments))
        batch = {each["tournament_id"]: each for each in tournaments[first:][:TOURNAMENTS_AT_ONCE]}
        rows = database.records(connection, query, ids=list(batch))
        games = {key: list(group) for key, group in groupby(rows, itemgetter("tournament_id"))}
        sides = _sides(connection, list(batch))
        for key, described in batch.items():
            _write_tournament(writer, described | {"games": games.get(key, [])}, sides.get(key, []))


def _sides(connection: Connection, ids: list[str]) -> dict[str, list[Side]]:
    connection.execute("set variable tournament_ids = $1", [ids])
    grouped = groupby(connection.execute(_SIDES).fetchall(), itemgetter(0))
    return {key: [Side._make(row[1:]) for row in rows] for key, rows in grouped}


def _write_tournament(writer: Writer, tournament: dict[str, Any], sides: list[Side]) -> None:
    manifest = writer.shared["manifests"][tournament["verdicts"][-1]["list_id"]]
    lines = crosstable(sides, rules_of(writer.series, manifest))
    address = f"tournaments/{file_name(tournament['tournament_id'])}"
    writer.page(
        f"{address}.html",
        "tournament.html",
        tournament=tournament,
        lines=lines,
        rounds=sorted({side.round for side in sides}),
        has_colours=all(game["has_colours"] for game in tournament["games"]),
        min_games=MIN_PERFORMANCE_GAMES,
    )
    later = [
        stories.for_the_public(ruling) | {"corrects_list_id": verdict["list_id"]}
        for verdict in tournament["verdicts"]
        for ruling in writer.shared["rulings"].get(
            (verdict["list_id"], tournament["tournament_id"]), ()
        )
    ]
    lines_as_json = [line.as_json() for line in lines]
    writer.json(address, tournament | {"crosstable": lines_as_json, "verdict_changes": later})
