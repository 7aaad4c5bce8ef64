"""PDFs as a reader and a banking app see them, through libraries that had no part in writing."""

import pypdfium2
import zxingcpp


def pages(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def words(path):
    return " ".join(" ".join(pages(path)).split())


def scanned(path):
    """The lines of the last page's QR code, if it has one."""
    document = pypdfium2.PdfDocument(path)
    codes = zxingcpp.read_barcodes(document[len(document) - 1].render(scale=3).to_pil())
    return codes[0].bytes.decode().split("\r\n") if codes else None
