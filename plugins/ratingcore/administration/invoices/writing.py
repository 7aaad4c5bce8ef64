"""A published list's invoices, as files in a folder."""

from datetime import date
from pathlib import Path

from ratingcore.administration.invoices.invoice import Invoice, gather
from ratingcore.administration.invoices.items import items_query
from ratingcore.administration.invoices.settings import read_settings
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.publish.reading import published_tables, require_list
from ratingcore.publish.words import require_language
from ratingcore.series import FSE
from ratingcore.warehouse import database


def write_invoices(
    home: Home,
    rating_list: RatingList,
    folder: Path,
    language: str | None = None,
    dated: date | None = None,
) -> list[Invoice]:
    """Each is written under its `file_name`, by default in English and with the list's date."""
    from ratingcore.administration.invoices.letter import letter  # its libraries are slow to import

    require_language(language)
    settings = read_settings(home)
    with published_tables(home, FSE.name) as connection:
        list_id = require_list(connection, rating_list.id)
        items = database.records(connection, items_query(connection), id=list_id)
        query = "select published_on from lists where list_id = $id"
        dated = dated or database.scalar(connection, query, id=list_id)
    invoices = gather(items, list_id, settings, language or "en", dated)
    folder.mkdir(parents=True, exist_ok=True)
    for invoice in invoices:
        (folder / invoice.file_name).write_bytes(letter(invoice, settings.creditor))
    return invoices
