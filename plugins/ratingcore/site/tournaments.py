"""The list of tournaments, and a page for each published one: verdict, crosstable and games."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from ratingcore.explanation import stories
from ratingcore.progress import Progress
from ratingcore.site.arithmetic import rules_of
from ratingcore.site.crosstable import MIN_PERFORMANCE_GAMES, Side, crosstable
from ratingcore.site.pieces import Piece, key_of, share_of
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

_OUTLINES = """
    with played as (
        select shown.tournament_id, list(distinct shown.list_id) as list_ids, sum(hash(
            shown, games, shown.white_member_code in (from player_pages),
            shown.black_member_code in (from player_pages)
        )) as stamp
        from shown_games as shown inner join games using (game_id, list_id)
        group by all
    )
    select
        tournament_id,
        list_sort(list_distinct([each.list_id for each in verdicts] || coalesce(list_ids, []))),
        (hash(described), stamp::varchar)
    from shown_tournaments as described left join played using (tournament_id)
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
    keys = _keys(connection, writer, share, shares)
    tournaments = []
    for each in database.records(connection, _TOURNAMENTS):
        if (key := keys.get(each["tournament_id"])) and writer.pieces.has(key):
            _write(writer, each["tournament_id"], writer.kept(key))
        elif key:
            tournaments.append(each)
    # A release of format 1 has no such column.
    is_told = "has_colours" in connection.table("shown_games").columns
    query = _GAMES.format(has_colours="has_colours" if is_told else "true")
    for first in range(0, len(tournaments), TOURNAMENTS_AT_ONCE):
        progress("Writing tournaments' pages", first, len(tournaments))
        batch = {each["tournament_id"]: each for each in tournaments[first:][:TOURNAMENTS_AT_ONCE]}
        rows = database.records(connection, query, ids=list(batch))
        games = {its: list(group) for its, group in groupby(rows, itemgetter("tournament_id"))}
        sides = _sides(connection, list(batch))
        for its, described in batch.items():
            whole = described | {"games": games.get(its, [])}
            _write(writer, its, _told(writer, whole, sides.get(its, []), keys[its]))


def _keys(connection: Connection, writer: Writer, share: int, shares: int) -> dict[str, bytes]:
    """Of each tournament of the share: a hash of all that its page is made from."""
    return {
        tournament_id: key_of(
            stamp,
            [
                (writer.about_list(each), writer.about_tournament(each, tournament_id))
                for each in lists
            ],
        )
        for tournament_id, lists, stamp in connection.execute(_OUTLINES).fetchall()
        if share_of(tournament_id, shares) == share
    }


def _sides(connection: Connection, ids: list[str]) -> dict[str, list[Side]]:
    connection.execute("set variable tournament_ids = $1", [ids])
    grouped = groupby(connection.execute(_SIDES).fetchall(), itemgetter(0))
    return {key: [Side._make(row[1:]) for row in rows] for key, rows in grouped}


def _address(tournament_id: str) -> str:
    return f"tournaments/{file_name(tournament_id)}"


def _write(writer: Writer, tournament_id: str, piece: Piece) -> None:
    writer.rendered_page(f"{_address(tournament_id)}.html", piece.html)
    writer.json_from_text(_address(tournament_id), piece.json)


def _told(writer: Writer, tournament: dict[str, Any], sides: list[Side], key: bytes) -> Piece:
    manifest = writer.shared["manifests"][tournament["verdicts"][-1]["list_id"]]
    lines = crosstable(sides, rules_of(writer.series, manifest))
    html = writer.render(
        f"{_address(tournament['tournament_id'])}.html",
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
    return writer.keep(
        key, tournament | {"crosstable": lines_as_json, "verdict_changes": later}, html
    )
