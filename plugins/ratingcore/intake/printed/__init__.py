"""Results as programs and sites print them: crosstables, pairings and score cards."""

from collections.abc import Iterable, Sequence

from ratingcore.intake import limits
from ratingcore.intake.game_rows import results_submission
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.printed import html_page, text
from ratingcore.intake.printed.crosstable import numbered_columns
from ratingcore.intake.printed.crosstable_games import read_crosstable
from ratingcore.intake.printed.facts import read_header
from ratingcore.intake.printed.pairings import read_pairings
from ratingcore.intake.printed.rows import Row, row_of, without_rulers
from ratingcore.intake.printed.score_card import is_card_header, read_score_card
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.intake.tables.headings import Headings

_ON_THE_PAGE = (
    "Save the page with the crosstable, or with the pairings of a round under its number. A "
    "ranking alone has no games."
)


def may_head_one(headings: Headings) -> bool:
    """A crosstable with codes and names has a register's headings too."""
    if headings.missing or headings.kind == Kind.RESULTS:
        return bool(headings.missing)
    header = row_of(None, headings.written)
    return is_card_header(header) or any(len(run) > 1 for run in numbered_columns(header))


def read_page(content: str) -> Submission:
    found = None
    if html_page.ends_inside_a_table(content):
        cause = "The page is cut short: it ends inside a table."
        problem = Problem("error", None, cause, "Let it load to its end, and save it again.")
    else:
        found = _read(html_page.page_rows(content), "html")
        problem = Problem("error", None, "The page holds no table of games.", _ON_THE_PAGE)
    return found or Submission(Kind.UNKNOWN, "html", problems=(problem,))


def read_text(content: str) -> Submission | None:
    """None if the text has none of the shapes."""
    return next(filter(None, (_read(rows, "text") for rows in text.readings(content))), None)


def read_sheet(name: str, cells: Iterable[Sequence[str | None]]) -> Submission | None:
    """A sheet's name may be all that tells its round."""
    rows = (row_of(line, each) for line, each in enumerate(cells, start=1))
    return _read([row_of(None, [name]), *rows], "xlsx")


def _read(rows: list[Row], file_format: str) -> Submission | None:
    rows = without_rulers(rows)
    if len(rows) > limits.MAX_PRINTED_ROWS:
        return None
    for read_shape in (read_crosstable, read_score_card, read_pairings):
        log = ProblemLog()
        try:
            found = read_shape(rows, log)
        except UnreadableError as error:
            return Submission(Kind.RESULTS, file_format, problems=(error.problem,))
        if found:
            return results_submission(file_format, found.games, read_header(rows, found), log)
    return None
