"""Keeps users' text from becoming a formula, or from steering what shows it, in a table's file."""

import polars as pl

from ratingcore.printable import STEERING, harmless


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """Puts an apostrophe before each text cell that a spreadsheet would evaluate."""
    # Most columns have no such cell, and looking is much quicker than replacing.
    return frame.with_columns(
        column.str.replace(r"^([=+\-@\t\r])", "'$1")
        for column in frame
        if column.dtype == pl.String and column.str.contains(r"^[=+\-@\t\r]").any()
    )


def as_shown(frame: pl.DataFrame, keep: str = "") -> pl.DataFrame:
    """Writes escape and direction characters out. Not for a table that we read back."""
    shown = frame.with_columns(
        column.replace({text: harmless(text, keep) for text in odd})
        for column in frame
        if column.dtype == pl.String
        and (odd := column.filter(column.str.contains(STEERING)).unique().to_list())
    )
    return shown.rename(harmless)


def as_csv(frame: pl.DataFrame, for_excel: bool = False) -> bytes:
    """Excel takes a file for UTF-8 only by its mark, and in Switzerland parts cells at `;`."""
    # A heading can be a user's text too, as after a pivot.
    headings = pl.DataFrame([frame.columns], orient="row")
    text = "".join(
        as_text(part).write_csv(
            include_header=False,
            separator=";" if for_excel else ",",
            line_terminator="\r\n" if for_excel else "\n",
            datetime_format="%Y-%m-%d %H:%M:%S%.f",
        )
        for part in (headings, frame)
    )
    return text.encode("utf-8-sig" if for_excel else "utf-8")
