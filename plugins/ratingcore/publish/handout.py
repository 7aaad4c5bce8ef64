"""A list as a file to hand out."""

from datetime import date
from pathlib import Path

import polars as pl

from ratingcore.home import Home
from ratingcore.publish import export
from ratingcore.publish.file_formats import format_of
from ratingcore.publish.public_list import public_list, with_inactivity
from ratingcore.publish.reading import published_series, published_tables, require_list
from ratingcore.publish.selection import Selection, select
from ratingcore.publish.words import require_language

FORMATS = (*export.WRITERS, "pdf")


def export_format_of(out: Path, export_format: str | None) -> str:
    return format_of(out, export_format, FORMATS, plain="csv")


def export_list(
    home: Home,
    list_id: str | None,
    out: Path,
    today: date,
    export_format: str | None = None,
    series: str | None = None,
    *,
    club: str | None = None,
    category: str | None = None,
    top: int | None = None,
    language: str | None = None,
    draft_id: str | None = None,
) -> pl.DataFrame:
    """Returns the rows that it wrote. Those of a draft have its id in a last column."""
    export_format, selection = export_format_of(out, export_format), Selection(club, category, top)
    require_language(language)
    own_series = published_series(home, series, draft_id)
    with published_tables(home, series, draft_id) as connection:
        list_id = require_list(connection, list_id)
        players = public_list(connection, list_id, today)
        if own_series.regulation == "fide":
            players = with_inactivity(connection, players, list_id)
        placed = select(connection, list_id, players, selection)
    players = placed.drop("place")
    if draft_id:
        players = players.with_columns(draft_id=pl.lit(draft_id))
    if export_format == "pdf":
        from ratingcore.publish.printed_list import write_pdf  # its library is slow to import

        write_pdf(placed, out, own_series, list_id, selection, language or "en", draft_id)
    elif export_format == "xlsx":
        export.write_xlsx(players, out, language)
    elif export_format == "excel-csv":
        export.write_excel_csv(players, out, language)
    else:
        export.WRITERS[export_format](players, out)
    return players
