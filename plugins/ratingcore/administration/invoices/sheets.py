"""The workbook of what a list bills and credits, and of the reports that may be fined."""

from pathlib import Path

import polars as pl

from ratingcore import spreadsheet
from ratingcore.administration.invoices.items import items_query
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.publish.reading import published_tables, require_list
from ratingcore.publish.words import headed, require_language, word
from ratingcore.publish.workbook import write_workbook
from ratingcore.series import FSE
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

ITEMS = "Items"
FINES = "Possible fines"

_TOTALS = """
    count(distinct tournament_id) as tournaments, sum(player_games)::bigint as player_games,
    sum(greatest(amount_chf, 0)) as billed_chf, sum(least(amount_chf, 0)) as credited_chf,
    sum(amount_chf) as amount_chf
"""

# A report belongs to the list that rated or corrected it or, with none, to that of its last day.
_FINES = """
    select distinct
        case when kind = 'foreign' then member_code else director end as responsible,
        tournament_id, name as tournament, end_date, reported_on,
        is_reported_late and coalesce(list_id, $id) = $id as is_late,
        refused_reports, corrected_reports
    from tournaments
    where (is_late or refused_reports > 0 or corrected_reports > 0) and (
        list_id = $id
        or list_id is null and end_date between $start and $end
        or corrected_reports > 0 and tournament_id in (
            select tournament_id from games where corrected_in_list_id = $id
            union select tournament_id from rating_ledger
            where list_id = $id and kind = 'correction'
        )
    )
    qualify is_late = max(is_late) over (partition by tournament_id)
    order by all
"""


def invoice_sheets(connection: Connection, rating_list: RatingList) -> dict[str, pl.DataFrame]:
    items = items_query(connection)

    def of_items(query: str) -> pl.DataFrame:
        return database.frame(connection, f"with items as ({items}) {query}", id=rating_list.id)

    return {
        "Directors": of_items(
            f"select coalesce(billed_to, '(no director announced)') as director, {_TOTALS} "
            "from items where not is_player group by all order by 1"
        ),
        "Players": of_items(
            f"select billed_to as member_code, player, club, {_TOTALS} "
            "from items where is_player group by all order by 1"
        ),
        ITEMS: of_items(
            "select * exclude (player, club, is_player, decision_id, addressee) from items"
        ),
        FINES: database.frame(
            connection,
            _FINES,
            id=rating_list.id,
            start=rating_list.period_start,
            end=rating_list.period_end,
        ),
    }


def write_invoice_workbook(
    home: Home, rating_list: RatingList, out: Path, language: str | None = None
) -> dict[str, pl.DataFrame]:
    """Returns the sheets, with the names that programs know."""
    require_language(language)
    # Only the Swiss series bills fees.
    with published_tables(home, FSE.name) as connection:
        require_list(connection, rating_list.id)
        sheets = invoice_sheets(connection, rating_list)
    shown = {
        word(language or "en", name): headed(spreadsheet.as_shown(rows), language)
        for name, rows in sheets.items()
    }
    write_workbook(out, shown)
    return sheets
