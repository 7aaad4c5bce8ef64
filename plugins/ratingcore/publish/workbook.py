"""Frames as the sheets of an Excel workbook."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl
from xlsxwriter import Workbook

from ratingcore.errors import RefusalError

MAX_SHEET_ROWS = 1_048_575


def write_workbook(path: Path, sheets: Mapping[str, pl.DataFrame]) -> None:
    """Cells keep their types, and text stays text even where it looks like a formula or link."""
    if any(rows.height > MAX_SHEET_ROWS for rows in sheets.values()):
        raise RefusalError(f"A sheet holds {MAX_SHEET_ROWS:,} rows at most.\nUse CSV or Parquet.")
    with path.open("wb") as file, Workbook(file, {"nan_inf_to_errors": True}) as workbook:
        heading = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#F2F2F2"})
        day = workbook.add_format({"num_format": "yyyy-mm-dd"})
        moment = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for position, column in enumerate(rows):
                write = sheet.write_string if column.dtype == pl.String else sheet.write
                style = {pl.Date: day, pl.Datetime: moment}.get(column.dtype.base_type())
                if isinstance(column.dtype, pl.Decimal):
                    places = "0" * column.dtype.scale
                    style = workbook.add_format({"num_format": f"#,##0.{places}".rstrip(".")})
                sheet.write_string(0, position, column.name, heading)
                for line, value in enumerate(column, start=1):
                    if value is not None:
                        write(line, position, value, style)
                sheet.set_column(position, position, _width(column))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, rows.height, rows.width - 1)
            sheet.repeat_rows(0)
            sheet.fit_to_pages(1, 0)


def _width(column: pl.Series) -> int:
    lengths: list[int] = column.cast(pl.String).str.len_chars().drop_nulls().to_list()
    # A filter's arrow takes the room of three letters.
    return min(60, max([len(column.name) + 3, *lengths]) + 2)
