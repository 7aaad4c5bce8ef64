"""Tells a file's format from its content, and hands it to that format's reader."""

import lzma
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ratingcore.intake import decoding, fide_list, limits, pgn, trf
from ratingcore.intake.behaviour import DEFAULT_SERIES, NEWEST_FORMAT, reading_as
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.intake.tables import csv_file, csv_header

HEAD_CHARACTERS = 64 * 1024
WHAT_TO_SEND = (
    "Send results as the pairing program's FIDE report (TRF), as PGN or as a table, "
    "and tables as CSV or XLSX."
)
SAVE_AS_XLSX = "Open it in the spreadsheet program, and save it as XLSX or CSV."
ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"7z\xbc\xaf": "a compressed file",
    b"Rar!": "a compressed file",
}
# What zipfile raises on a damaged, encrypted or oddly compressed file.
ZIP_FAULTS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def read_file(
    path: Path,
    name: str | None = None,
    format_version: int = NEWEST_FORMAT,
    series: tuple[str, ...] = DEFAULT_SERIES,
) -> Submission:
    """Bad content never raises: it gives a refused submission with all its problems.

    `name` is the file's name as it arrived, which only FIDE's lists need. `format_version` is
    that of the archive when the file was loaded, whose reading it keeps. `series` are the
    home's, in the rulebook's order.
    """
    with reading_as(format_version, series):
        return _read(path, name or path.name)


def _read(path: Path, name: str) -> Submission:
    with path.open("rb") as stream:
        start = stream.read(fide_list.HEAD_BYTES)
        if fide_list.looks_like_fide_list(start):
            stream.seek(0)
            return fide_list.read_fide_list(stream, [name], path.stat().st_size)
    if start.startswith(ZIP_SIGNATURE):
        return _read_zip(path, name, start)
    if start.startswith(_OLD_OFFICE):
        return _refuse_old_office(path)
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature):
            return _refused(Kind.UNKNOWN, f"The file is {what}, which cannot be read.")
    return _read_text(path)


def _read_text(path: Path) -> Submission:
    file = decoding.as_text_file(path)
    head = file.read(HEAD_CHARACTERS, errors="replace")
    if not head.strip():
        return _refused(Kind.UNKNOWN, "The file is empty.", "Save it again, and send it again.")
    header = csv_header.find_csv_header(head)
    if header and not header.headings.missing:
        return csv_file.read_csv(file, header)
    if trf.looks_like_trf(head):
        return _read_report(file, "trf")
    if pgn.looks_like_pgn(head):
        return _read_report(file, "pgn")
    if "\0" in head:
        return _refused(Kind.UNKNOWN, "The file is not text: it may be a program's own file.")
    if header:
        return csv_file.read_csv(file, header)
    return csv_header.refuse_unknown_csv(head) or _refused(
        Kind.UNKNOWN, "The file is no table, TRF report, PGN file or FIDE list."
    )


def _read_report(file: decoding.TextFile, file_format: str) -> Submission:
    try:
        limits.require_size("The file", file.path.stat().st_size, limits.MAX_REPORT_BYTES)
        text = file.read()
        decoding.require_short_lines(text.encode(), first_line=1)
    except UnreadableError as error:
        return Submission(Kind.RESULTS, file_format, problems=(error.problem,))
    except UnicodeError:
        return Submission(
            Kind.RESULTS, file_format, problems=(decoding.unknown_encoding().problem,)
        )
    return trf.read_trf(text) if file_format == "trf" else pgn.read_pgn(text)


def _read_zip(path: Path, name: str, start: bytes) -> Submission:
    # Imported here, as most runs meet no workbook.
    from ratingcore.intake.tables import xlsx_file

    try:
        with ZipFile(path) as package:
            if xlsx_file.WORKBOOK_PART in package.namelist():
                return xlsx_file.read_xlsx(path, package)
            if b"opendocument.spreadsheet" in start or "xl/workbook.bin" in package.namelist():
                return _refused(
                    Kind.UNKNOWN_TABLE, "The file is an ODS or XLSB table.", SAVE_AS_XLSX
                )
            return _read_packed_list(package, name)
    except ZIP_FAULTS:
        is_workbook = b"xl/" in start or b"[Content_Types].xml" in start
        return _refused(
            Kind.UNKNOWN_TABLE if is_workbook else Kind.UNKNOWN,
            f"The {'workbook' if is_workbook else 'ZIP file'} is damaged, cut off or locked.",
            "Save or download it again, with no password.",
        )


def _read_packed_list(package: ZipFile, name: str) -> Submission:
    if part := fide_list.packed_list(package):
        with package.open(part) as stream:
            return fide_list.read_fide_list(stream, [part.filename, name], part.file_size)
    if "[Content_Types].xml" in package.namelist() or "mimetype" in package.namelist():
        return _refused(Kind.UNKNOWN, "The file is an office document, which cannot be read.")
    return _refused(
        Kind.UNKNOWN,
        "The file is a ZIP, and the only one that is read holds a single FIDE list.",
        "Unpack it, and send the files themselves.",
    )


def _refuse_old_office(path: Path) -> Submission:
    with path.open("rb") as stream:
        content = stream.read(20 * limits.MB)
    if any(part.encode("utf_16_le") in content for part in ("Workbook", "EncryptedPackage")):
        cause = "The file is a workbook in the old XLS format, or locked with a password."
        return _refused(Kind.UNKNOWN_TABLE, cause, SAVE_AS_XLSX)
    return _refused(Kind.UNKNOWN, "The file is an office document, which cannot be read.")


def _refused(kind: Kind, cause: str, remedy: str = WHAT_TO_SEND) -> Submission:
    return Submission(kind, "unknown", problems=(Problem("error", None, cause, remedy),))
