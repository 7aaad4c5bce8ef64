"""Names in plain Latin letters, whatever their alphabet, for the matching models."""

import polars as pl
from anyascii import anyascii

from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_NAMES = """
    select distinct name from (
        select name from raw.entrants
        union all select concat_ws(' ', last_name, first_name) from raw.members
    )
    where strlen(name) != length(name)
"""


def romanise_names(connection: Connection) -> None:
    names = database.frame(connection, _NAMES)
    latin = pl.Series([anyascii(name) for name in names["name"]], dtype=pl.String)
    database.refill(connection, "working.latin_names", names.with_columns(latin=latin))
