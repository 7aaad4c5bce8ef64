"""What the models need that only Python can work out."""

import polars as pl

from ratingcore.intake.time_control import first_control_moves
from ratingcore.placement.latin_names import romanise_names
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection

_CONTROLS = pl.Schema({"time_control": pl.String, "first_control_moves": pl.Int32})


def prepare_models(connection: Connection) -> None:
    romanise_names(connection)
    if run.series(connection).regulation == "fide":
        query = "select distinct time_control from raw.tournaments where time_control is not null"
        rows = [(text, first_control_moves(text)) for (text,) in connection.sql(query).fetchall()]
        controls = pl.DataFrame(rows, _CONTROLS, orient="row")
        database.refill(connection, "working.time_controls", controls)
