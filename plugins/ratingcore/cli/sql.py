"""`ratingcore sql`: a query on the published tables."""

import csv
import json
import sys
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

import typer

from ratingcore.cli.console import say, table
from ratingcore.cli.options import HomeOption, SeriesOption
from ratingcore.home import Home


class RowFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def sql(
    query: Annotated[str, typer.Argument(help="DuckDB SQL. `show tables` names the tables.")],
    row_format: Annotated[RowFormat, typer.Option("--format")] = RowFormat.TABLE,
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Query the published database, read-only."""
    from ratingcore.publish.reading import querying

    with querying(Home.locate(home), series) as connection:
        result = connection.sql(query)
        if result is None:
            return
        header = result.columns
        if row_format == RowFormat.CSV:
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(header)
            writer.writerows(result.project("columns(*)::varchar").iter_rows())
        elif row_format == RowFormat.JSON:
            records = [dict(zip(header, row, strict=True)) for row in result.fetchall()]
            typer.echo(json.dumps(records, indent=2, ensure_ascii=False, default=_json_value))
        else:
            say(table(header, result.fetchall()))


def _json_value(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)
