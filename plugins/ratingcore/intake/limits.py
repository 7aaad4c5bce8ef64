"""How large an input may be. Each limit is well above real use."""

from ratingcore.intake.submission import Problem

MB = 1_000_000

MAX_FILE_BYTES = 4_000 * MB  # ten million games take about 1,200 MB as CSV
MAX_REPORT_BYTES = 200 * MB  # a TRF or PGN file, which is read whole, and all that a ZIP holds
MAX_UNPACKED_BYTES = 2_000 * MB  # FIDE's full list takes under 1,000 MB as XML
MAX_WORKBOOK_BYTES = 1_000 * MB  # an XLSX file, unpacked
MAX_WORKBOOK_CELLS = 30_000_000  # empty ones included, up to each sheet's last row and column
MAX_WORKBOOK_TEXT_BYTES = 500 * MB  # a shared text counts once for each cell that shows it
MAX_PRINTED_BYTES = 20 * MB  # a page, or the text of a printed table
MAX_PRINTED_ROWS = 50_000
MAX_PACKED_FILES = 1_000  # in a ZIP
MAX_ROWS = 20_000_000
MAX_COLUMNS = 250
MAX_LINE_BYTES = 100_000
MAX_TITLE_ROWS = 50  # above a table's header
MAX_SPELLINGS = 200_000  # different values in one column of dates or fixed words
MAX_REPEATS_SHOWN = 10  # problems of one cause


class UnreadableError(Exception):
    """Ends the reading of a file. It never leaves `intake`: it becomes the file's last problem."""

    def __init__(self, cause: str, remedy: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.problem = Problem("error", line, cause, remedy)


def require_size(subject: str, size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(
            f"{subject} takes {size / MB:,.0f} MB, and the limit is {limit / MB:,.0f} MB.",
            "Check that it is the right file, or split it into several.",
        )


def require_row_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableError(
            f"The file has more than {MAX_ROWS:,} rows, which is the limit.",
            "Split it into several files.",
        )


def line_too_long(line: int | None) -> UnreadableError:
    return UnreadableError(
        f"A line is longer than {MAX_LINE_BYTES:,} bytes, which is the limit.",
        "Check that it is the right file, and that each row is on a line of its own.",
        line,
    )
