"""One invoice or credit note as a PDF, for an envelope with its window on the right."""

from decimal import Decimal

from fpdf import FontFace

from ratingcore.administration.invoices.invoice import Invoice, Item
from ratingcore.administration.invoices.qr_bill import HEIGHT_MM, qr_bill
from ratingcore.administration.invoices.settings import Creditor
from ratingcore.publish.paper import BOLD_FONT, Paper
from ratingcore.publish.words import day_name, list_name, word

WINDOW_MM = (120, 50)
TITLE_MM = 88
LINE_MM = 5
# Each column's heading, its width in millimetres, and its alignment.
COLUMNS = (
    ("tournament", 56, "L"),
    ("end_date", 23, "L"),
    ("charge", 50, "L"),
    ("player_games", 21, "R"),
    ("amount_chf", 24, "R"),
)


def letter(invoice: Invoice, creditor: Creditor | None) -> bytes:
    language = invoice.language
    paper = Paper(invoice.title, language, invoice.dated)
    paper.add_page()
    paper.plain(10)
    _lines(paper, [creditor.name, *creditor.lines] if creditor else [word(language, "federation")])
    paper.set_xy(*WINDOW_MM)
    _lines(paper, [invoice.name, *invoice.debtor.lines])

    paper.set_y(max(paper.y + LINE_MM, TITLE_MM))
    paper.bold(14)
    paper.cell(0, 9, invoice.title, new_x="LMARGIN", new_y="NEXT")
    paper.plain(10)
    subject = f"{word(language, 'rating_list')} {list_name(language, invoice.list_id)}"
    _lines(paper, [subject, word(language, "dated", day_name(language, invoice.dated))])
    paper.ln(LINE_MM)
    _table(paper, invoice)
    paper.ln(LINE_MM)
    paper.plain(10)
    _lines(paper, [_request(invoice)])

    if invoice.iban and creditor and invoice.amount_chf > 0:
        top = paper.h - HEIGHT_MM
        if paper.y > top - LINE_MM:
            paper.add_page()
            _lines(paper, [invoice.title])
        paper.set_auto_page_break(False)
        paper.image(qr_bill(invoice, invoice.iban, creditor), 0, top, paper.w, HEIGHT_MM)
    return bytes(paper.output())


def _lines(paper: Paper, lines: list[str]) -> None:
    text = "\n".join(map(paper.legible, lines))
    paper.multi_cell(0, LINE_MM, text, align="L", new_x="LMARGIN")


def _table(paper: Paper, invoice: Invoice) -> None:
    language, bold = invoice.language, FontFace(BOLD_FONT, "B")
    paper.plain(9)
    paper.set_draw_color(170)
    with paper.table(
        col_widths=[width for _, width, _ in COLUMNS],
        text_align=[alignment for _, _, alignment in COLUMNS],
        v_align="TOP",
        headings_style=bold,
        borders_layout="HORIZONTAL_LINES",
        line_height=4,
        padding=(1.2, 1),
    ) as table:
        table.row([word(language, heading) for heading, _, _ in COLUMNS])
        for item in invoice.items:
            table.row([paper.legible(cell) for cell in _cells(item, language)])
        table.row([word(language, "total"), "", "", "", _francs(invoice.amount_chf)], style=bold)
    paper.set_draw_color(0)


def _cells(item: Item, language: str) -> list[str]:
    if item["decision_id"] is not None:
        kind = "fine_revoked" if item["amount_chf"] < 0 else "fine"
        charge = word(language, kind, item["decision_id"])
    elif item["corrects_list_id"]:
        charge = word(language, "correction", list_name(language, item["corrects_list_id"]))
    else:
        charge = word(language, "fee")
    return [
        # A row must fit on a page.
        (item["tournament"] or item["tournament_id"] or "")[:300],
        day_name(language, item["end_date"]) if item["end_date"] else "",
        charge,
        str(item["player_games"] or ""),
        _francs(item["amount_chf"]),
    ]


def _request(invoice: Invoice) -> str:
    language, amount = invoice.language, invoice.amount_chf
    if amount > 0:
        return word(language, "pay_by", _francs(amount), day_name(language, invoice.due_on))
    return word(language, "in_your_favour" if amount else "nothing_to_pay", _francs(-amount))


def _francs(amount: Decimal) -> str:
    return f"{amount:,.2f}".replace(",", "’")
