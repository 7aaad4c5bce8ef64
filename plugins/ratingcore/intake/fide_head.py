"""What the first bytes and the names of a FIDE list say of it: its layout, kind and month."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath
from typing import IO

from ratingcore.intake.behaviour import since
from ratingcore.intake.dates import MONTHS
from ratingcore.intake.tables.words import folded
from ratingcore.series import FIDE, FIDE_BLITZ, FIDE_RAPID

HEAD_BYTES = 4096
SPEEDS = {FIDE.name: "standard", FIDE_RAPID.name: "rapid", FIDE_BLITZ.name: "blitz"}
RATING_HEADING = re.compile(r"\b(SRtng|([a-z]{3})(\d\d))\b", re.IGNORECASE)
_XML_ROOT = re.compile(rb"<playerslist[\s>]")
_IN_NAME = {
    FIDE.name: "standard|(?<![a-z])std(?![a-z])",
    FIDE_RAPID.name: "rapid",
    FIDE_BLITZ.name: "blitz",
}


@dataclass(frozen=True)
class Head:
    start: bytes
    header: str  # the line of headings; empty for XML
    names: tuple[str, ...]

    @property
    def is_combined(self) -> bool:
        return "srtng" in self.header.lower() or b"<rapid_rating" in self.start

    @property
    def named_series(self) -> tuple[str, ...]:
        """FIDE's three single lists have the same columns, so only a name tells them apart."""
        names = " ".join(self.names).lower()
        return tuple(series for series, word in _IN_NAME.items() if re.search(word, names))

    @property
    def month(self) -> date | None:
        heading = RATING_HEADING.search(self.header)
        speed = "^(standard|std|rapid|blitz)" if since(2) else "^standard"
        for text in (heading[0] if heading else "", *self.names):
            for word, year in re.findall(r"([^\W\d_]{3,})[-_ ]?(?:20)?(\d\d)(?!\d)", text):
                if month := MONTHS.get(re.sub(speed, "", folded(word))):
                    return date(2000 + int(year), int(month), 1)
            if parts := re.search(r"(?<!\d)(20\d\d)[-_.]?(0[1-9]|1[0-2])(?:[0-3]\d)?(?!\d)", text):
                return date(int(parts[1]), int(parts[2]), 1)
        return None


def is_xml(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and bool(_XML_ROOT.search(start))


def read_head(stream: IO[bytes], names: Sequence[str]) -> Head:
    """`names` are the file's own and that of the ZIP around it, if any."""
    start = stream.read(HEAD_BYTES)
    stream.seek(0)
    header = "" if is_xml(start) else start.decode("utf_8_sig", "replace").lstrip().splitlines()[0]
    return Head(start, header, tuple(PurePath(name).name for name in names))
