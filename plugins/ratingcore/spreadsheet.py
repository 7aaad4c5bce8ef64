"""Keeps users' text from becoming a formula when a CSV file is opened in a spreadsheet."""

import polars as pl


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """Puts an apostrophe before each text cell that a spreadsheet would evaluate."""
    return frame.with_columns(pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1"))
