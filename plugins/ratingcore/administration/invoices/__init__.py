"""What a list bills and credits: a workbook for the office, and an invoice for each debtor."""

from ratingcore.administration.invoices.invoice import Invoice
from ratingcore.administration.invoices.sheets import (
    FINES,
    ITEMS,
    invoice_sheets,
    write_invoice_workbook,
)
from ratingcore.administration.invoices.writing import write_invoices

__all__ = [
    "FINES",
    "ITEMS",
    "Invoice",
    "invoice_sheets",
    "write_invoice_workbook",
    "write_invoices",
]
