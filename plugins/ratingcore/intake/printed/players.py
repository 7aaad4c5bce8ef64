"""Which columns describe a player, and the player that a row makes of them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from ratingcore.intake.participants import Participant, read_fide_id, read_rating
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN, Row
from ratingcore.intake.printed.words import role_of
from ratingcore.intake.problem_log import ProblemLog

Columns = Mapping[str, int]  # by role

# A colour's sign, Vega's mark for a player who withdrew, and the comma of a name cut short.
_NO_PART_OF_NAME = re.compile(rf"[{WHITE_SIGN}{BLACK_SIGN}]|\(W\)$|,$")
# Papi and Sharly Chess: FIDE's, national, estimated, rapid or blitz.
_MARKED_RATING = re.compile(r"(\d+) ?([FNERB*])")


def columns_by_role(header: Row) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for column, heading in enumerate(header.cells):
        if role := role_of(heading):
            found.setdefault(role, []).append(column)
    return found


def columns_of_names(rows: Sequence[Row]) -> list[int]:
    """Whatever their headings: those in which most cells hold two words, or a long one."""
    return [
        column
        for column in range(max((len(row.cells) for row in rows), default=0))
        if 2 * sum(_may_be_name(row[column]) for row in rows) > len(rows)
    ]


def _may_be_name(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 4 or bool(re.search(r"[^\W\d]{2}[ ,]+[^\W\d]", cell))


def number_in(cell: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,5})(?:\.|[.,]0+)?(?: [A-Za-z]{1,3})?", cell)
    return int(found[1]) if found else None


def _as_digits(cell: str) -> str:
    """A whole number as a spreadsheet may format it, as in 1'850 or 1850.0."""
    cell = unicodedata.normalize("NFKC", cell)
    return re.sub(r"(?<=\d)[ ,.'’](?=\d{3}(?!\d))|(?<=\d)[.,]00?$", "", cell)


def read_player(row: Row, columns: Columns, number: int | None, log: ProblemLog) -> Participant:
    def cell(role: str) -> str:
        return row[columns.get(role)]

    name = _NO_PART_OF_NAME.sub("", cell("name")).strip()
    ratings = {"F": cell("fide_rating"), "N": cell("national_rating")}
    for place, written in list(ratings.items()):
        if marked := _MARKED_RATING.fullmatch(written):
            ratings |= {place: "", marked[2]: marked[1]}
    year = re.search(r"\b(19|20)\d\d\b", cell("birth"))
    return Participant(
        row.line,
        ", ".join(filter(None, [name, cell("first_name")])) or None,
        number,
        code=cell("code") if cell("code").strip("0-") else None,
        fide_id=read_fide_id(_as_digits(cell("fide_id")), row.line, log),
        birth_year=int(year[0]) if year else None,
        fide_rating=read_rating(_as_digits(ratings["F"]), row.line, log),
        national_rating=read_rating(_as_digits(ratings["N"]), row.line, log),
    )
