"""A public list in each of the formats that it is handed out in."""

from pathlib import Path

import polars as pl

from ratingcore import spreadsheet
from ratingcore.publish.workbook import write_workbook


def write_csv(players: pl.DataFrame, path: Path) -> None:
    spreadsheet.as_text(players).write_csv(path)


def write_parquet(players: pl.DataFrame, path: Path) -> None:
    players.rechunk().write_parquet(path)


def write_json(players: pl.DataFrame, path: Path) -> None:
    players.write_json(path)


def write_xlsx(players: pl.DataFrame, path: Path) -> None:
    write_workbook(path, {"Rating list": players})


def write_pairing(players: pl.DataFrame, path: Path) -> None:
    name = pl.concat_str("last_name", "first_name", separator=", ", ignore_nulls=True)
    rows = players.select(
        pl.col("member_code").alias("code"),
        pl.when(name != "").then(name).alias("name"),
        *("sex", "club", "birth_year", "rating", "fide_id"),
    )
    path.write_bytes(pairing_table(rows).encode())


def pairing_table(rows: pl.DataFrame) -> str:
    return spreadsheet.as_text(rows).write_csv(separator=";", line_terminator="\r\n")


WRITERS = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "parquet": write_parquet,
    "json": write_json,
    "pairing": write_pairing,
}
