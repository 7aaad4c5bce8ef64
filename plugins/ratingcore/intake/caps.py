"""How much memory and time the reading of one file may take."""

from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from ratingcore.intake.limits import MB
from ratingcore.intake.packages import OLD_OFFICE_SIGNATURE, ZIP_FAULTS, ZIP_SIGNATURE

BASE_MEMORY = 1_000 * MB
# A small workbook may span all the cells that the limit allows, and repeat its texts in them.
WORKBOOK_MEMORY = 3_000 * MB
MEMORY_PER_BYTE = 80
MOST_MEMORY = 20_000 * MB
BASE_SECONDS = 60
SECONDS_PER_MB = 10
MOST_SECONDS = 2 * 60 * 60


@dataclass(frozen=True)
class Caps:
    memory_bytes: int
    seconds: int


def caps_for(path: Path) -> Caps:
    size, is_workbook = _unpacked(path)
    memory = BASE_MEMORY + WORKBOOK_MEMORY * is_workbook + MEMORY_PER_BYTE * size
    seconds = BASE_SECONDS + SECONDS_PER_MB * size // MB
    return Caps(min(memory, MOST_MEMORY), min(seconds, MOST_SECONDS))


def _unpacked(path: Path) -> tuple[int, bool]:
    """The size, and whether it is a workbook. Of a ZIP, only the directory is read."""
    size = path.stat().st_size
    with path.open("rb") as stream:
        if (signature := stream.read(len(ZIP_SIGNATURE))) != ZIP_SIGNATURE:
            return size, signature == OLD_OFFICE_SIGNATURE
        try:
            parts = ZipFile(stream).infolist()
        except ZIP_FAULTS:
            return size, False
    is_workbook = any(part.filename.startswith(("xl/", "content.xml")) for part in parts)
    return max(size, sum(part.file_size for part in parts)), is_workbook
