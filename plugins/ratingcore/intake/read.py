"""Tells a file's format from its content, and hands it to that format's reader."""

from pathlib import Path
from zipfile import ZipFile

from ratingcore.intake import decoding, fide_list, limits, packages, pgn, printed, trf
from ratingcore.intake.behaviour import DEFAULT_SERIES, NEWEST_FORMAT, reading_as, since
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.packages import ZIP_FAULTS as ZIP_FAULTS
from ratingcore.intake.packages import ZIP_SIGNATURE as ZIP_SIGNATURE
from ratingcore.intake.printed import html_page
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.intake.tables import csv_file, csv_header

HEAD_CHARACTERS = 64 * 1024
WHAT_TO_SEND = (
    "Send results as the pairing program's FIDE report (TRF), as PGN, as a table or as a "
    "saved page, and tables as CSV or XLSX."
)
SAVE_AS_XLSX = "Open it in the spreadsheet program, and save it as XLSX or CSV."
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"7z\xbc\xaf": "a compressed file",
    b"Rar!": "a compressed file",
}


def read_file(
    path: Path,
    name: str | None = None,
    format_version: int = NEWEST_FORMAT,
    series: tuple[str, ...] = DEFAULT_SERIES,
    sheet: str | None = None,
) -> Submission:
    """Bad content never raises: it gives a refused submission with all its problems.

    `name` is the file's name as it arrived, which only FIDE's lists need. `format_version` is
    that of the archive when the file was loaded, whose reading it keeps. `series` are the
    home's, in the rulebook's order. `sheet` names one of a workbook's several tables.
    """
    with reading_as(format_version, series):
        return _read(path, name or path.name, sheet)


def _read(path: Path, name: str, sheet: str | None) -> Submission:
    with path.open("rb") as stream:
        start = stream.read(fide_list.HEAD_BYTES)
        if fide_list.looks_like_fide_list(start):
            stream.seek(0)
            return fide_list.read_fide_list(stream, [name], path.stat().st_size)
    if packages.is_package(path):
        return _read_package(path, name, start, sheet)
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
        found = _read_printed(file) if printed.may_head_one(header.headings) else None
        return found or csv_file.read_csv(file, header)
    if trf.looks_like_trf(head):
        return _read_report(file, "trf")
    if pgn.looks_like_pgn(head):
        return _read_report(file, "pgn")
    if "\0" in head:
        return _refused(Kind.UNKNOWN, "The file is not text: it may be a program's own file.")
    if found := _read_printed(file, is_page=html_page.looks_like_html(head)):
        return found
    if header:
        return csv_file.read_csv(file, header)
    return csv_header.refuse_unknown_csv(head) or _refused(
        Kind.UNKNOWN, "The file is no table, TRF report, PGN file or FIDE list."
    )


def _read_printed(file: decoding.TextFile, is_page: bool = False) -> Submission | None:
    size = file.path.stat().st_size
    if not since(2) or (size > limits.MAX_PRINTED_BYTES and not is_page):
        return None
    try:
        limits.require_size("The page", size, limits.MAX_PRINTED_BYTES)
        return printed.read_page(file.read()) if is_page else printed.read_text(file.read())
    except UnreadableError as error:
        problem = error.problem
    except UnicodeError:
        problem = decoding.unknown_encoding().problem
    return Submission(Kind.UNKNOWN, "html", problems=(problem,)) if is_page else None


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


def _read_package(path: Path, name: str, start: bytes, sheet: str | None) -> Submission:
    # Imported here, as most runs meet no workbook.
    from ratingcore.intake.tables import xlsx_file

    try:
        workbook = packages.workbook_format(path)
        if workbook == "xlsx" or (workbook and since(2)):
            return xlsx_file.read_workbook(path, sheet)
        if not start.startswith(ZIP_SIGNATURE):
            return _refuse_old_office(path)
        with ZipFile(path) as package:
            if b"opendocument.spreadsheet" in start or "xl/workbook.bin" in package.namelist():
                cause = f"The file is an {'' if since(2) else 'ODS or '}XLSB table."
                return _refused(Kind.UNKNOWN_TABLE, cause, SAVE_AS_XLSX)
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
    if packages.is_document(package):
        return _refused(Kind.UNKNOWN, "The file is an office document, which cannot be read.")
    cause = "The file is a ZIP, and the only one that is read holds a single FIDE list."
    if since(2):
        # A sound ZIP is unpacked before it is read, so this one is faulty or lies in another.
        try:
            for member in packages.packed_files(package).values():
                package.read(member)
        except UnreadableError as error:
            return Submission(Kind.UNKNOWN, "unknown", problems=(error.problem,))
        cause = "The file is a ZIP within a ZIP."
    return _refused(Kind.UNKNOWN, cause, "Unpack it, and send the files themselves.")


def _refuse_old_office(path: Path) -> Submission:
    if any(packages.has_stream(path, name) for name in ("Workbook", "EncryptedPackage")):
        old = "" if since(2) else "in the old XLS format, or "
        cause = f"The file is a workbook {old}locked with a password."
        return _refused(Kind.UNKNOWN_TABLE, cause, SAVE_AS_XLSX)
    return _refused(Kind.UNKNOWN, "The file is an office document, which cannot be read.")


def _refused(kind: Kind, cause: str, remedy: str = WHAT_TO_SEND) -> Submission:
    return Submission(kind, "unknown", problems=(Problem("error", None, cause, remedy),))
