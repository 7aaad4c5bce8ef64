"""What a ZIP or an old Office file is: a workbook, a document, or a pack of files."""

import lzma
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from ratingcore.intake import fide_list, limits
from ratingcore.intake.inbox import is_ignored
from ratingcore.intake.limits import UnreadableError

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
WORKBOOK_PART = "xl/workbook.xml"
# What zipfile raises on a damaged, encrypted or oddly compressed file.
ZIP_FAULTS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(size)


def is_package(path: Path) -> bool:
    return _start_of(path, 4) in (ZIP_SIGNATURE, OLD_OFFICE_SIGNATURE)


def has_stream(path: Path, name: str) -> bool:
    """Of an old Office file."""
    return name.encode("utf_16_le") in _start_of(path, 20 * limits.MB)


def workbook_format(path: Path) -> str | None:
    start = _start_of(path, 4)
    if start.startswith(OLD_OFFICE_SIGNATURE):
        return "xls" if has_stream(path, "Workbook") else None
    if not start.startswith(ZIP_SIGNATURE):
        return None
    with ZipFile(path) as package:
        if WORKBOOK_PART in package.namelist():
            return "xlsx"
        if "mimetype" in package.namelist():
            with package.open("mimetype") as stated:
                return "ods" if b"opendocument.spreadsheet" in stated.read(100) else None
    return None


def may_hold_several(path: Path) -> bool:
    """A quick look, which spares most files a second reading."""
    with suppress(*ZIP_FAULTS):
        if _start_of(path, 4) != ZIP_SIGNATURE:
            return workbook_format(path) is not None
        with ZipFile(path) as package:
            sheets = [name for name in package.namelist() if name.startswith("xl/worksheets/sheet")]
            return len(sheets) != 1
    return False


def is_document(package: ZipFile) -> bool:
    return not {"[Content_Types].xml", "mimetype"}.isdisjoint(package.namelist())


def packed_files(package: ZipFile) -> dict[str, ZipInfo]:
    """By name. None of a document, or of FIDE's list, which is read as it is."""
    if is_document(package) or fide_list.packed_list(package):
        return {}
    members = [
        ("/".join(steps), member)
        for member in package.infolist()
        if (
            steps := [
                step for step in member.filename.replace("\\", "/").split("/") if step.strip(".")
            ]
        )
        and not (member.is_dir() or any(map(is_ignored, steps)))
    ]
    remedy = "Unpack it, and send the files themselves."
    if len(members) > limits.MAX_PACKED_FILES:
        cause = f"The ZIP has more than {limits.MAX_PACKED_FILES:,} files, which is the limit."
        raise UnreadableError(cause, remedy)
    if len(dict(members)) < len(members):
        raise UnreadableError("The ZIP has two files of one name.", remedy)
    if not members:
        raise UnreadableError("The ZIP is empty.", "Send it again with the files.")
    size = sum(member.file_size for _, member in members)
    limits.require_size("Unpacked, the ZIP", size, limits.MAX_REPORT_BYTES)
    return dict(members)
