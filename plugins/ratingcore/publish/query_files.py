"""The rows of a user's own query, as text or as a file."""

import csv
import io
import json
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

from ratingcore.errors import RefusalError
from ratingcore.printable import harmless, harmless_json
from ratingcore.publish.file_formats import format_of
from ratingcore.text_table import table

if TYPE_CHECKING:
    import polars as pl

TEXT_FORMATS = ("table", "csv", "json")
FORMATS = (*TEXT_FORMATS, "excel-csv", "xlsx", "parquet")
# A message may have several lines, and CSV and a cell both hold them.
_LAYOUT = "\n\t"
_MOST_CELL_CHARACTERS = 32_767
_MOST_CELL_DIGITS = 15
_INTEGERS = ("tinyint", "smallint", "integer", "bigint", "hugeint")
_NOT_IN_POLARS = r"\b(INTERVAL|UNION|VARIANT)\b"
_CELL_TYPES = ("boolean", "float", "double", "decimal", "date", "timestamp")


def row_format_of(out: Path, row_format: str | None) -> str:
    return format_of(out, row_format, FORMATS, plain="table")


def as_lines(result: DuckDBPyRelation, row_format: str) -> str:
    """In one of the TEXT_FORMATS."""
    header = result.columns
    if row_format == "csv":
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(result.project("columns(*)::varchar").iter_rows())
        return harmless(text.getvalue(), keep=_LAYOUT)
    if row_format == "json":
        records = [dict(zip(header, row, strict=True)) for row in result.fetchall()]
        written = json.dumps(records, indent=2, ensure_ascii=False, default=_json_value)
        return harmless_json(written) + "\n"
    return table(header, result.fetchall()) + "\n"


def _json_value(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


def write_rows(
    result: DuckDBPyRelation, out: Path, row_format: str | None = None, draft_id: str | None = None
) -> None:
    """A workbook and a Parquet file say so if their rows are a draft's."""
    # Only here, so that a query that prints does not wait for polars.
    from ratingcore import spreadsheet

    row_format = row_format_of(out, row_format)
    if row_format == "parquet":
        rows = _frame(result, lambda kind: not re.search(_NOT_IN_POLARS, str(kind)))
        rows.write_parquet(out, metadata={"draft_id": draft_id} if draft_id else None)
    elif row_format == "xlsx":
        _write_sheet(_cells(result), out, f"DRAFT {draft_id}" if draft_id else "Query")
    elif row_format in ("csv", "excel-csv"):
        out.write_bytes(spreadsheet.as_csv(_cells(result), for_excel=row_format == "excel-csv"))
    else:
        out.write_text(as_lines(result, row_format), encoding="utf-8")


def _cells(result: DuckDBPyRelation) -> "pl.DataFrame":
    """What a cell has no type for, such as a list or an interval, becomes DuckDB's text of it."""
    from ratingcore import spreadsheet

    rows = _frame(result, lambda kind: kind.id in _CELL_TYPES or kind.id.endswith(_INTEGERS))
    return spreadsheet.as_shown(rows, keep=_LAYOUT)


def _frame(result: DuckDBPyRelation, keeps_type: Callable[[DuckDBPyType], bool]) -> "pl.DataFrame":
    """By position, since a query may give two columns one name."""
    columns = []
    for position, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1):
        alias = name.replace('"', '""')
        columns.append(f'#{position}{"" if keeps_type(kind) else "::varchar"} as "{alias}"')
    rows: pl.DataFrame = result.project(", ".join(columns)).pl()
    return rows


def _write_sheet(rows: "pl.DataFrame", out: Path, name: str) -> None:
    import polars as pl
    import polars.selectors as cs

    from ratingcore.publish.workbook import write_workbook

    if any(
        (text.str.len_chars() > _MOST_CELL_CHARACTERS).any() for text in rows.select(cs.string())
    ):
        raise RefusalError(
            f"A cell holds {_MOST_CELL_CHARACTERS:,} characters at most.\nUse CSV or Parquet."
        )
    # A spreadsheet would round a long number, such as a hash.
    long_numbers = (
        column.cast(pl.String)
        for column in rows.select(cs.integer() | cs.decimal())
        if (column.cast(pl.Float64).abs() >= 10.0**_MOST_CELL_DIGITS).any()
    )
    write_workbook(out, {name: rows.with_columns(long_numbers)})
