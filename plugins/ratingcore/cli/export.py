"""`ratingcore export` and `ratingcore invoices`: one list's files for the federation."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ratingcore.api import open_home
from ratingcore.cli.console import counted, say
from ratingcore.cli.options import HomeOption, ListArgument, SeriesOption, list_of, output_path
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
    from ratingcore.publish.reading import published_series

    office = open_home(home)
    rating_list = list_of(published_series(office.home, series), rating_list)
    players = office.export(rating_list, output_path(out, office.home), export_format, series)
    say(f"Wrote list {rating_list.id} with {counted(players.height, 'player')} to {out}")


def invoices(rating_list: ListArgument, out: OutOption, home: HomeOption = None) -> None:
    """Write a list's fees and credits, and the reports that may be fined, as a workbook."""
    from ratingcore.administration.invoices import FINES, ITEMS

    office = open_home(home)
    sheets = office.invoices(list_of(FSE, rating_list), output_path(out, office.home))
    say(
        f"Wrote {counted(sheets[ITEMS].height, 'item')} of CHF "
        f"{sheets[ITEMS]['amount_chf'].sum():,.2f} in all, and "
        f"{counted(sheets[FINES].height, 'report')} that may be fined, to {out}"
    )
