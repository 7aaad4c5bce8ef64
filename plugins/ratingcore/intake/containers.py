"""Files that hold several others: a ZIP, and a workbook with a table on each sheet.

Each part is then a file like any other, named as if the container were its folder.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from ratingcore.intake import packages
from ratingcore.intake.behaviour import reading_as
from ratingcore.intake.isolation import ReaderStoppedError, read_or_refuse, run_isolated
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.submission import Submission
from ratingcore.warehouse.durable import sha256_of


@dataclass(frozen=True)
class Part:
    name: str
    # The packed file. For a sheet, a note that stands for it and differs with every workbook.
    file: Path
    sheet: str | None = None


@contextmanager
def parts_of(path: Path, series: tuple[str, ...]) -> Iterator[list[Part]]:
    """A plain file has none. Nor has a faulty container, whose reader then says what is wrong."""
    if not packages.may_hold_several(path):
        yield []
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            parts = run_isolated(_unpack, path, Path(folder), series)
        except ReaderStoppedError:
            parts = []
        yield parts


def read_part(container: Path, part: Part, series: tuple[str, ...]) -> Submission:
    file = part.file if part.sheet is None else container
    return read_or_refuse(file, series, PurePosixPath(part.name).name, part.sheet)


def _unpack(path: Path, folder: Path, series: tuple[str, ...]) -> list[Part]:
    from ratingcore.intake.tables import xlsx_file

    with suppress(UnreadableError, *packages.ZIP_FAULTS), reading_as(series=series):
        if packages.workbook_format(path) is None:
            return list(_packed_files(path, folder))
        sheets, workbook = xlsx_file.sheets_to_read(path), sha256_of(path)
        parts = [Part(name, folder / str(at), name) for at, name in enumerate(sheets)]
        for part in parts:
            part.file.write_text(json.dumps({"workbook": workbook, "sheet": part.sheet}))
        return parts if len(parts) > 1 else []
    return []


def _packed_files(path: Path, folder: Path) -> Iterator[Part]:
    with ZipFile(path) as package:
        # A name in the ZIP never becomes a path on the disk.
        for place, (name, member) in enumerate(packages.packed_files(package).items()):
            with package.open(member) as packed, (folder / str(place)).open("wb") as file:
                shutil.copyfileobj(packed, file)
            yield Part(name, folder / str(place))
