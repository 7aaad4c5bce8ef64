"""What a candidate release changes, for the person who runs or approves it."""

from typing import Any

from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_LISTS = """
    select
        lists.list_id, lists.is_opening, lists.players,
        coalesce(games.counted, 0) as games_counted,
        coalesce(games.total - games.counted, 0) as games_not_counted,
        coalesce(ledger.entries, 0) as entries,
        coalesce(ledger.strikes, 0) as strikes,
        coalesce(ledger.corrections, 0) as corrections
    from candidate.lists as lists
    left join (
        select list_id, sum(games)::bigint as total, sum(counted_games)::bigint as counted
        from candidate.tournaments where list_id > $after group by list_id
    ) as games using (list_id)
    left join (
        select
            list_id,
            count(*) filter (kind in ('entry', 'reinstatement')) as entries,
            count(*) filter (kind = 'struck') as strikes,
            count(*) filter (kind = 'correction') as corrections
        from candidate.rating_ledger where list_id > $after group by list_id
    ) as ledger using (list_id)
    where lists.list_id > $after order by list_id
"""

_HELD = "select tournament_id, reason from candidate.tournaments where status = 'held' order by all"

_COUNTS = """
    select
        (select count(*) from candidate.tournaments
         where status = 'awaiting_results' and end_date < (select today from working.run)
            and coalesce(ruling, 'accept') = 'accept') as awaited,
        (select count(*) from candidate.review_items where is_open) as open_review_items
"""


def summarise(connection: Connection, published_through: str) -> dict[str, Any]:
    return {
        "lists": database.records(connection, _LISTS, after=published_through),
        "held": database.records(connection, _HELD),
        **database.records(connection, _COUNTS)[0],
    }
