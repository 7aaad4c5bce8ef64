"""A list as a file to hand out."""

from datetime import date
from pathlib import Path

import polars as pl

from ratingcore.home import Home
from ratingcore.publish.export import WRITERS
from ratingcore.publish.public_list import public_list, with_inactivity
from ratingcore.publish.reading import published_series, published_tables, require_list


def export_list(
    home: Home,
    list_id: str | None,
    out: Path,
    today: date,
    export_format: str | None = None,
    series: str | None = None,
) -> pl.DataFrame:
    """Returns the rows that it wrote."""
    with published_tables(home, series) as connection:
        list_id = require_list(connection, list_id)
        players = public_list(connection, list_id, today)
        if published_series(home, series).regulation == "fide":
            players = with_inactivity(connection, players, list_id)
    WRITERS.get(export_format or out.suffix.lower().lstrip("."), WRITERS["csv"])(players, out)
    return players
