"""A public list in each of the formats that it is handed out in."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from ratingcore import spreadsheet
from ratingcore.publish.words import headed, word
from ratingcore.publish.workbook import write_workbook


def write_csv(players: pl.DataFrame, path: Path) -> None:
    """With names as they are: a release's file is hashed, and must replay byte for byte."""
    spreadsheet.as_text(players).write_csv(path)


def write_parquet(players: pl.DataFrame, path: Path) -> None:
    """With names as they are, as `write_csv`."""
    players.rechunk().write_parquet(path)


def write_json(players: pl.DataFrame, path: Path) -> None:
    spreadsheet.as_shown(players).write_json(path)


def write_excel_csv(players: pl.DataFrame, path: Path, language: str | None = None) -> None:
    rows = headed(spreadsheet.as_shown(players), language)
    path.write_bytes(spreadsheet.as_csv(rows, for_excel=True))


def write_xlsx(players: pl.DataFrame, path: Path, language: str | None = None) -> None:
    name = word(language or "en", "draft" if "draft_id" in players.columns else "rating_list")
    write_workbook(path, {name: headed(spreadsheet.as_shown(players), language)})


def write_pairing(players: pl.DataFrame, path: Path) -> None:
    rows = players.select(
        pl.col("member_code").alias("code"),
        full_name(),
        *("sex", "club", "birth_year", "rating", "fide_id"),
    )
    path.write_bytes(pairing_table(rows).encode())


def full_name() -> pl.Expr:
    name = pl.concat_str("last_name", "first_name", separator=", ", ignore_nulls=True)
    return pl.when(name != "").then(name).alias("name")


def pairing_table(rows: pl.DataFrame) -> str:
    cells = spreadsheet.as_text(spreadsheet.as_shown(rows))
    return cells.write_csv(separator=";", line_terminator="\r\n")


# Each of these shows escape and direction characters harmlessly.
WRITERS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    "csv": lambda players, path: write_csv(spreadsheet.as_shown(players), path),
    "excel-csv": write_excel_csv,
    "xlsx": write_xlsx,
    "parquet": lambda players, path: write_parquet(spreadsheet.as_shown(players), path),
    "json": write_json,
    "pairing": write_pairing,
}
