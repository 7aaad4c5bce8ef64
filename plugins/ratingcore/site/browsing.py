"""Pages that the browser fills in from data files: earlier lists, head-to-head and the calculator.

A page for each list in each language would be slow to build, and one for each pair impossible.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from ratingcore.rules import k_values
from ratingcore.site import arithmetic
from ratingcore.site.spelling import search_rules
from ratingcore.site.writer import Writer, file_name
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_ROWS_AT_ONCE = 500

_PLAYERS = """
    select member_code, players.name, players.fide_id, latest.club, rating, k, k_reason, peak
    from shown_players as players
    left join (from shown_ratings where list_id = getvariable('list_id')) as latest
        using (member_code)
    where member_code in (select member_code from shown_ratings)
    order by rating desc nulls last, players.name, member_code
"""

_LISTS = """
    select list_id, '[' || string_agg(
        json_array(member_code, place, club, rating, change, games, categories), ','
        order by rating desc, name, member_code
    ) || ']'
    from shown_history group by list_id
"""

_SEARCHED = """
    select name from shown_players union select club from shown_ratings where club is not null
    union select name from shown_tournaments union select name from shown_pending
"""

_TOURNAMENTS = "select tournament_id, name from shown_tournaments order by tournament_id"

_MEETINGS = """
    with events as (
        select tournament_id, is_abroad, row_number() over (order by tournament_id) - 1 as event
        from shown_tournaments
    ),
    played as (
        select *, list_position(['0-1', '1/2-1/2', '1-0'], result) - 1 as half_points
        from shown_games inner join events using (tournament_id)
        where half_points >= 0
            and white_member_code in (select member_code from shown_list)
            and black_member_code in (select member_code from shown_list)
        -- Two members who meet abroad each report the game.
        qualify row_number() over (
            partition by white_member_code, black_member_code, played_on, round, result,
                case when not is_abroad then game_id end
            order by event
        ) = 1
    ),
    sides as (
        select
            unnest([white_member_code, black_member_code]) as member_code,
            unnest([black_member_code, white_member_code]) as opponent,
            unnest([half_points, 2 - half_points]) as own_half_points,
            unnest(if({has_colours}, ['white', 'black'], ['', ''])) as colour,
            event, played_on, round, game_id
        from played
    )
    select member_code, '[' || coalesce(string_agg(
        json_array(opponent, event, played_on, colour, own_half_points), ','
        order by played_on desc, round desc, game_id
    ) filter (where opponent is not null), '') || ']'
    from shown_list left join sides using (member_code) group by member_code
"""


def write_browsing(connection: Connection, writer: Writer, lists: Sequence[dict[str, Any]]) -> None:
    rules = writer.shared["rules"]
    writer.page("lists.html", "lists.html", lists=lists)
    writer.page("list.html", "old_list.html", lists=lists)
    writer.page("head-to-head.html", "head_to_head.html")
    writer.page("calculator.html", "calculator.html", ks=k_values(rules))

    first_day = lists[0]["period_end"] + timedelta(days=1)
    writer.data("rules", arithmetic.calculator_tables(rules, first_day))
    writer.data("spelling", search_rules(text for (text,) in connection.sql(_SEARCHED).fetchall()))
    _write_players(connection, writer)
    _write_meetings(connection, writer)
    found = dict(connection.sql(_LISTS).fetchall())
    for row in lists:
        writer.data_from_json(f"lists/{row['list_id']}", found.get(row["list_id"], "[]"))


def _write_players(connection: Connection, writer: Writer) -> None:
    players = database.frame(connection, _PLAYERS)
    ks = arithmetic.next_ks(players, writer.shared["rules"])
    rows = players.select("member_code", "name", "fide_id", "club", "rating").rows()
    # Whoever is on the latest list has a page.
    writer.data(
        "players",
        [
            row if row[-1] is None else (*row, k, file_name(row[0]))
            for row, k in zip(rows, ks, strict=True)
        ],
    )


def _write_meetings(connection: Connection, writer: Writer) -> None:
    tournaments = connection.sql(_TOURNAMENTS).fetchall()
    writer.data("tournaments", [(name, file_name(key)) for key, name in tournaments])
    # A release of format 1 has no such column.
    is_told = "has_colours" in connection.table("shown_games").columns
    result = connection.execute(_MEETINGS.format(has_colours="has_colours" if is_told else "true"))
    while rows := result.fetchmany(_ROWS_AT_ONCE):
        for code, games in rows:
            writer.data_from_json(f"games/{file_name(code)}", games)
