"""`ratingcore sql`: a query on the published tables."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption, SeriesOption, output_path
from ratingcore.home import Home


class RowFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    EXCEL_CSV = "excel-csv"
    XLSX = "xlsx"
    PARQUET = "parquet"


def sql(
    query: Annotated[str, typer.Argument(help="DuckDB SQL. `show tables` names the tables.")],
    row_format: Annotated[
        RowFormat | None,
        typer.Option("--format", help="Default: by the extension of --out, else table."),
    ] = None,
    home: HomeOption = None,
    series: SeriesOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", dir_okay=False, help="Default: print the rows.")
    ] = None,
    draft: Annotated[
        str | None, typer.Option(metavar="ID", help="Query the waiting draft with this id.")
    ] = None,
) -> None:
    """Query the published database or a draft, read-only."""
    from ratingcore.publish import query_files
    from ratingcore.publish.reading import querying

    place = Home.locate(home)
    if out:
        query_files.row_format_of(out, row_format)
    elif row_format and row_format not in query_files.TEXT_FORMATS:
        raise typer.BadParameter(f"{row_format} is written to a file. Name one with --out.")
    with querying(place, series, draft) as connection:
        result = connection.sql(query)
        if result is None:
            if out:
                raise typer.BadParameter("The statement gives no rows to write.")
            return
        if out:
            query_files.write_rows(result, output_path(out, place), row_format, draft)
            say(f"Wrote the rows to {out}")
        else:
            typer.echo(query_files.as_lines(result, row_format or RowFormat.TABLE), nl=False)
    if draft:
        say(f"These rows are from draft {draft}, which is not published.", err=True)
