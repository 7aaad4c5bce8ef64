"""`ratingcore export` and `ratingcore invoices`: one list's files for the federation."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore import clock
from ratingcore.cli.console import counted, say, table
from ratingcore.cli.explain import Language
from ratingcore.cli.options import HomeOption, ListArgument, SeriesOption, list_of, output_path
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.series import FSE

if TYPE_CHECKING:
    from ratingcore.administration.invoices.invoice import Invoice

OutOption = Annotated[Path, typer.Option(metavar="PATH", dir_okay=False, help="The file to write.")]


class ExportFormat(StrEnum):
    CSV = "csv"
    EXCEL_CSV = "excel-csv"
    XLSX = "xlsx"
    PDF = "pdf"
    PARQUET = "parquet"
    JSON = "json"
    PAIRING = "pairing"


class Category(StrEnum):
    OVERALL = "overall"
    WOMEN = "women"
    JUNIORS = "juniors"
    SENIORS = "seniors"
    CLUB = "club"


def export(
    rating_list: ListArgument,
    out: OutOption,
    export_format: Annotated[
        ExportFormat | None,
        typer.Option("--format", help="Default: by the file's extension; csv for none or .txt."),
    ] = None,
    home: HomeOption = None,
    series: SeriesOption = None,
    club: Annotated[str | None, typer.Option(metavar="NAME", help="Only this club.")] = None,
    category: Annotated[
        Category | None, typer.Option(help="Only this top list. club ranks within each club.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the first N places, with ties.")
    ] = None,
    language: Annotated[
        Language | None, typer.Option(help="Of the headings in xlsx, excel-csv and pdf.")
    ] = None,
    draft: Annotated[
        str | None, typer.Option(metavar="ID", help="Export from the waiting draft with this id.")
    ] = None,
) -> None:
    """Write a list, or a part of it, as the public may see it."""
    from ratingcore.publish.handout import export_format_of, export_list
    from ratingcore.publish.reading import published_series

    place, chosen = Home.locate(home), export_format_of(out, export_format)
    list_id = list_of(published_series(place, series, draft), rating_list).id
    players = export_list(
        place,
        list_id,
        output_path(out, place),
        clock.now().date(),
        chosen,
        series,
        club=club,
        category=category.value if category else None,
        top=top,
        language=language.value if language else None,
        draft_id=draft,
    )
    what = f"list {list_id} of draft {draft}" if draft else f"list {list_id}"
    say(f"Wrote {what} with {counted(players.height, 'player')} to {out}")
    if draft and chosen == ExportFormat.PAIRING:
        say("Warning: A pairing table cannot say that it is a draft. Do not hand it out.", err=True)


def invoices(
    rating_list: ListArgument,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", dir_okay=False, help="The workbook to write, for the office."),
    ] = None,
    home: HomeOption = None,
    pdf: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="The folder for the invoices to send."),
    ] = None,
    language: Annotated[
        Language | None,
        typer.Option(help="Of the headings, and of invoices for which invoices.toml names none."),
    ] = None,
    dated: Annotated[
        datetime | None,
        typer.Option(
            "--date",
            metavar="DATE",
            formats=["%Y-%m-%d", "%d.%m.%Y"],
            help="The invoices' date. Default: the day the list came out.",
        ),
    ] = None,
) -> None:
    """Write a list's fees, fines and credits as a workbook, or as an invoice for each debtor."""
    from ratingcore.administration.invoices import write_invoices

    place, rating_list = Home.locate(home), list_of(FSE, rating_list)
    chosen = language.value if language else None
    if not (out or pdf):
        raise typer.BadParameter("Give --out for the workbook, --pdf for the invoices, or both.")
    if out:
        _write_workbook(place, rating_list, out, chosen)
    if pdf:
        day = dated.date() if dated else None
        # The folder may hold the home, as long as its files are none of the home's records.
        folder = output_path(pdf / "invoice.pdf", place).parent
        _report(write_invoices(place, rating_list, folder, chosen, day), pdf)


def _write_workbook(home: Home, rating_list: RatingList, out: Path, language: str | None) -> None:
    from ratingcore.administration.invoices import FINES, ITEMS, write_invoice_workbook

    if out.suffix.lower() not in ("", ".txt", ".xlsx"):
        raise RefusalError(
            f"--out writes a workbook, which {out.name} is not.\n"
            "End its name in .xlsx. For invoices as PDFs, name a folder with --pdf."
        )
    sheets = write_invoice_workbook(home, rating_list, output_path(out, home), language)
    say(
        f"Wrote {counted(sheets[ITEMS].height, 'item')} of CHF "
        f"{sheets[ITEMS]['amount_chf'].sum():,.2f} in all, and "
        f"{counted(sheets[FINES].height, 'report')} that may be fined, to {out}"
    )


def _report(written: list["Invoice"], folder: Path) -> None:
    rows = [(each.number, each.name, each.amount_chf, each.lacks) for each in written]
    if rows:
        say(table(("number", "to", "CHF", "lacks"), rows))
    credit_notes = sum(each.amount_chf < 0 for each in written)
    say(
        f"Wrote {counted(len(written) - credit_notes, 'invoice')} and "
        f"{counted(credit_notes, 'credit note')} to {folder}"
    )
    if any(each.lacks for each in written):
        say("The account and the addresses go into the home's invoices.toml.")
