"""`ratingcore export` and `ratingcore invoices`: one list's files for the federation."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ratingcore import clock
from ratingcore.cli.console import counted, say
from ratingcore.cli.options import HomeOption, ListArgument, SeriesOption, list_of, output_path
from ratingcore.home import Home
from ratingcore.series import FSE

OutOption = Annotated[Path, typer.Option(metavar="PATH", dir_okay=False, help="The file to write.")]


class ExportFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    PARQUET = "parquet"
    JSON = "json"
    PAIRING = "pairing"


def export(
    rating_list: ListArgument,
    out: OutOption,
    export_format: Annotated[
        ExportFormat | None,
        typer.Option("--format", help="Default: by the file's extension, else csv."),
    ] = None,
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Write a published list as the public may see it."""
    from ratingcore.publish.export import WRITERS
    from ratingcore.publish.public_list import public_list, with_inactivity
    from ratingcore.publish.reading import published_series, published_tables, require_list

    place = Home.locate(home)
    own = published_series(place, series)
    with published_tables(place, series) as connection:
        require_list(connection, list_of(own, rating_list).id)
        players = public_list(connection, rating_list.id, clock.now().date())
        if own.regulation == "fide":
            players = with_inactivity(connection, players, rating_list.id)
    write = WRITERS.get(export_format or out.suffix.lower().lstrip("."), WRITERS["csv"])
    write(players, output_path(out, place))
    say(f"Wrote list {rating_list.id} with {counted(players.height, 'player')} to {out}")


def invoices(rating_list: ListArgument, out: OutOption, home: HomeOption = None) -> None:
    """Write a list's fees and credits, and the reports that may be fined, as a workbook."""
    from ratingcore.administration.invoices import FINES, ITEMS, invoice_sheets
    from ratingcore.publish.reading import published_series, published_tables, require_list
    from ratingcore.publish.workbook import write_workbook

    place = Home.locate(home)
    # Only the Swiss series bills fees.
    rating_list = list_of(published_series(place, FSE.name), rating_list)
    with published_tables(place, FSE.name) as connection:
        require_list(connection, rating_list.id)
        sheets = invoice_sheets(connection, rating_list)
    write_workbook(output_path(out, place), sheets)
    say(
        f"Wrote {counted(sheets[ITEMS].height, 'item')} of CHF "
        f"{sheets[ITEMS]['amount_chf'].sum():,.2f} in all, and "
        f"{counted(sheets[FINES].height, 'report')} that may be fined, to {out}"
    )
