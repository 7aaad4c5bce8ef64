"""An invoice's Swiss QR-bill."""

import io
import re
from typing import Any

from anyascii import anyascii
from qrbill import QRBill
from qrbill.bill import QR_IID, mm
from stdnum.ch import esr
from stdnum.iso7064 import mod_97_10

from ratingcore.administration.invoices.invoice import Invoice
from ratingcore.administration.invoices.settings import MOST_NAME_LETTERS, Address
from ratingcore.printable import harmless
from ratingcore.publish.paper import BOLD_FONT, FONT

HEIGHT_MM = 106
# A QR-bill holds Latin letters only.
_NOT_ALLOWED = re.compile("[^ -~\u00a0-\u017f\u0218-\u021b€]")


class _Bill(QRBill):  # type: ignore[misc]
    font_family = BOLD_FONT

    @property
    def font_info(self) -> dict[str, Any]:
        return {**super().font_info, "font_family": FONT}

    def draw_blank_rect(self, *drawing: Any, **box: float) -> None:
        # The library makes the receipt's box for an address so tall that it runs into the amount.
        if box["width"] == mm(52):
            box["height"] = mm(20)
        super().draw_blank_rect(*drawing, **box)


def qr_bill(invoice: Invoice, iban: str, creditor: Address) -> bytes:
    """As SVG. With no address for the debtor, it has a box to write one in."""
    bill = _Bill(
        account=iban,
        creditor=_address(creditor, creditor.name or ""),
        debtor=_address(invoice.debtor, invoice.name) if invoice.debtor.town else None,
        amount=f"{invoice.amount_chf:.2f}",
        reference_number=reference(invoice.number, iban),
        additional_information=invoice.title,
        language=invoice.language,
    )
    drawing = io.StringIO()
    bill.as_svg(drawing)
    return drawing.getvalue().encode()


def reference(number: str, iban: str) -> str:
    """The invoice's number, in the form that the kind of account demands."""
    digits = number.replace("-", "")
    if QR_IID["start"] <= int(iban[4:9]) <= QR_IID["end"]:
        return digits.zfill(26) + esr.calc_check_digit(digits)
    return f"RF{mod_97_10.calc_check_digits(digits + 'RF')}{digits}"


def _address(address: Address, name: str) -> dict[str, str]:
    def latin(text: str | None, most: int) -> str:
        return _NOT_ALLOWED.sub(lambda found: anyascii(found[0]), harmless(text or ""))[:most]

    return {
        "name": latin(name, MOST_NAME_LETTERS).strip() or "?",
        "street": latin(address.street, MOST_NAME_LETTERS),
        "house_num": latin(address.house_number, 16),
        "pcode": latin(address.postcode, 16),
        "city": latin(address.town, 35),
        "country": address.country,
    }
