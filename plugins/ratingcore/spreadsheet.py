"""Keeps users' text from becoming a formula when a CSV file is opened in a spreadsheet."""

import polars as pl


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """Puts an apostrophe before each text cell that a spreadsheet would evaluate."""
    # Most columns have no such cell, and looking is much quicker than replacing.
    return frame.with_columns(
        column.str.replace(r"^([=+\-@\t\r])", "'$1")
        for column in frame
        if column.dtype == pl.String and column.str.contains(r"^[=+\-@\t\r]").any()
    )
