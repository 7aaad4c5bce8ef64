"""What every PDF of ours has: A4, a font for any Latin, Greek or Cyrillic name, and its date."""

import unicodedata
from datetime import UTC, date, datetime, time
from importlib.resources import files

from anyascii import anyascii
from fpdf import FPDF
from fpdf.fonts import TTFFont

from ratingcore.printable import harmless

FONT = "Arimo"
# For our own words only. It has Arimo's shapes, whose bold would take seconds to derive.
BOLD_FONT = "Helvetica"
MARGIN_MM = 18


class Paper(FPDF):
    def __init__(self, title: str, language: str, day: date) -> None:
        super().__init__(format="A4")
        self.core_fonts_encoding = "windows-1252"
        self.add_font(FONT, fname=str(files("fontpkg_arimo") / "files" / "Arimo[wght].ttf"))
        self.set_margin(MARGIN_MM)
        self.set_title(title)
        self.set_lang(language)
        # Not the clock's, so that a file made again has the same bytes.
        self.set_creation_date(datetime.combine(day, time(), UTC))

    def plain(self, size: float) -> None:
        self.set_font(FONT, size=size)

    def bold(self, size: float) -> None:
        self.set_font(BOLD_FONT, "B", size)

    def legible(self, text: str) -> str:
        """A user's text, with any letter that the font lacks spelt in Latin ones."""
        font = self.fonts[FONT.lower()]
        assert isinstance(font, TTFFont)
        # A soft hyphen or a joiner is not to be seen.
        letters = unicodedata.normalize("NFC", harmless(text))
        return "".join(
            letter if ord(letter) in font.cmap else anyascii(letter)
            for letter in letters
            if unicodedata.category(letter) != "Cf"
        )
