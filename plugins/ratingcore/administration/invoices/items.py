"""A list's fees (Art. 7) and fines (Art. 5.4), each with whom it is billed to."""

from ratingcore.warehouse.database import Connection

_FEES = """
    select
        list_id, fee_id, billed_to, tournament_id, player_games, amount_chf, corrects_list_id,
        null::varchar as decision_id
    from fees
"""

_FINES = """
    union all by name
    select
        list_id, 'fine ' || decision_id as fee_id, billed_to, tournament_id, 0 as player_games,
        amount_chf, decision_id
    from fines
"""

# A credit goes to whoever was billed, and the tournament may have been foreign only then.
_ITEMS = """
    select
        charges.fee_id, charges.billed_to,
        concat_ws(', ', players.last_name, players.first_name) as player, players.club,
        players.member_code is not null and (
            tournaments.kind = 'foreign' or charges.billed_to is distinct from tournaments.director
        ) as is_player,
        charges.tournament_id, tournaments.name as tournament, tournaments.end_date,
        charges.player_games, charges.amount_chf, charges.corrects_list_id, charges.decision_id,
        concat_ws(' ', players.first_name, players.last_name) as addressee
    from ({}) as charges
    left join (
        select distinct tournament_id, name, kind, end_date, director from tournaments
    ) as tournaments using (tournament_id)
    left join players on charges.billed_to = players.member_code
    where charges.list_id = $id order by charges.billed_to, charges.tournament_id, charges.fee_id
"""


def items_query(connection: Connection) -> str:
    """For the list `$id`. An older release has no table of fines."""
    has_fines = ("fines",) in connection.execute("show tables").fetchall()
    return _ITEMS.format(_FEES + _FINES if has_fines else _FEES)
