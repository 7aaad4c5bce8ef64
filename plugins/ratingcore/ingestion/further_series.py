"""Files are read once, into the first series' warehouse. The others take their raw rows from it."""

from ratingcore.series import Series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_BY_FILE = (
    *("problems", "members", "opening", "tournaments", "decisions", "appeals", "reports"),
    *("foreign_ratings", "files"),
)
_KEYS = {
    **dict.fromkeys(("loads", "receipts", "paths"), "load_id"),
    **dict.fromkeys(_BY_FILE, "file_id"),
    **dict.fromkeys(("entrants", "games"), "report_id"),
}
_NUMBERED_IN = {"load_id": "loads", "file_id": "files", "report_id": "reports"}

# FIDE's series read its lists from raw.fide_players.
_NO_FIDE_LIST = "and file_id not in (select file_id from raw.files where format = 'fide_list')"

# Of the whole world, only members and those who have played here
_FIDE_PLAYERS = """
    from raw.fide_players
    where fide_id in (select fide_id from raw.members union select fide_id from raw.entrants)
        and (file_id > {} or fide_id not in (from copied_ids))
"""


def copy_raw_rows(first: Connection, further: Connection, series: Series) -> None:
    """Raw rows are only ever appended, so all that is missing has a higher id."""

    def last(key: str, table: str) -> int:
        return int(database.scalar(further, f"select coalesce(max({key}), 0) from raw.{table}"))

    copied = {key: last(key, table) for key, table in _NUMBERED_IN.items()}
    is_fide = series.regulation == "fide"
    with database.transaction(further):
        for table, key in _KEYS.items():
            less = _NO_FIDE_LIST if is_fide and table == "foreign_ratings" else ""
            query = f"from raw.{table} where {key} > {copied[key]} {less}"
            database.copy(first, query, further, f"raw.{table}")
        if is_fide:
            last_list = last("file_id", "fide_lists")
            ids = database.frame(further, "select distinct fide_id from raw.fide_players")
            with database.registered(first, "copied_ids", ids):
                database.copy(first, _FIDE_PLAYERS.format(last_list), further, "raw.fide_players")
            query = f"from raw.fide_lists where file_id > {last_list}"
            database.copy(first, query, further, "raw.fide_lists")
