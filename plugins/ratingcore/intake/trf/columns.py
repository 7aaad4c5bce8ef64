"""Cuts a player's line into its fields.

The columns are fixed, but programs push them aside: a name padded by bytes, a name that is too
long, tabs. The points, which look like nothing else on the line, show by how much.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

NAME_END = 47
FIRST_ROUND = 91
ROUND_WIDTH = 10
_POINTS_MARK = 82

_NUMBER = re.compile(r"...\s*([0-9]{1,5})(?![0-9])")
_TITLE = r"(?:W?[GIFCN]M|A[GIFC]M|w?[gifc]m|w[gifc]|[gmfc])"
_SEX_AND_TITLE = re.compile(rf"\s*(?:[mwfMWF](?:\s*{_TITLE})?\s+|{_TITLE}\s+)?")
_DETAILS = re.compile(r"\D(?P<rating>.{4}) ... (?P<id>.{11}) (?P<birth>.{10}) ")
_NUMBER_IN_NAME = re.compile(r"  [0-9]{3}|[0-9] [wb] [10=]")
_POINTS = re.compile(r"(?<= )[0-9]{1,3}([.,])[0-9]{1,2}(?= |$)")
_RANK = re.compile(r"(?: +[0-9]{1,5}\.?(?= +[0-9]|\s*$))?")
_LOOSE_DETAILS = re.compile(
    r"(?P<name>\D*?[^\d\s]\d*)(?: (?P<rating>\d{1,4}))?"
    # Three capitals before a rating are a name.
    r"(?: [A-Z]{3}(?(rating)|(?= \d{5}| 0| \d+[./-])))?(?: (?P<id>[A-Z]?\d{1,15}))??"
    r"(?: (?P<birth>\d{1,4}[./-][\d./ -]{1,10}|(?:19|20)\d\d))?"
)

_RESULTS = r"-+10=½WDLUFHZ?*AX"
_ALIGNED_ROUND = re.compile(rf"( *[0-9]+|    ) ([-wbs ]) ([{_RESULTS} ])  ", re.IGNORECASE)
_LOOSE_ROUND = re.compile(
    rf" *([0-9]{{1,5}}(?![0-9])) *([-wbs]?) *([{_RESULTS}]?) *", re.IGNORECASE
)
_WHOLE_ROUND = re.compile(rf" *([0-9]{{1,5}}) ([-wbs]) ([{_RESULTS}])(?= |$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Fields:
    number: int
    name: str
    rating: str
    id: str
    birth: str
    points: str = ""
    # The line from the place of round 1 on, with a margin of half a round before it.
    rounds: str = ""
    is_in_columns: bool = True


@dataclass(frozen=True, slots=True)
class Cell:
    """One player's side of one round. No opponent is 0, and no colour or result is empty."""

    opponent: int = 0
    colour: str = ""
    result: str = ""

    def __str__(self) -> str:
        return f'"{self.opponent} {self.colour or "-"} {self.result}'.strip() + '"'


_MARGIN = ROUND_WIDTH // 2
EMPTY = Cell()


def cut_player(text: str) -> Fields | None:
    if "\t" not in text:
        return ("  " in text and _cut_columns(text)) or _cut_words(text)
    # Tabs stand for blanks if they bring the points to their column. Else they part the fields.
    for expanded in (text.expandtabs(8), text.expandtabs(4), text.replace("\t", " ")):
        if _shift(_POINTS.search(expanded)) == 0 and (fields := _cut_columns(expanded)):
            return fields
    return _cut_words(text)


def cut_national(text: str) -> Fields | None:
    """A national line has no points to go by, so only padding by bytes is made up for."""
    text = text.expandtabs()
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return _cut_details(text, 0) or _cut_details(text, -extra_bytes)


def cut_rounds(fields: Fields) -> list[Cell | str]:
    """Each round's cell, or its text where that is no cell."""
    text = fields.rounds
    if not fields.is_in_columns:
        return _cut_whole_rounds(text) or ([text] if text.strip() else [])
    for offset in sorted(range(-_MARGIN, _MARGIN), key=abs):
        start = _MARGIN + offset
        aligned = [_aligned_cell(piece) for piece in _pieces(text[start:])]
        # What is skipped may hold the rank, but never a round.
        if all(aligned) and (offset <= 0 or text[_MARGIN:start].isspace()):
            return [cell for cell in aligned if cell]
    cells = [_read_piece(piece) for piece in _pieces(text[_MARGIN:])]
    if all(isinstance(cell, Cell) for cell in cells):
        return cells
    return _cut_whole_rounds(text[_MARGIN - 2 :]) or cells


def _shift(points: re.Match[str] | None) -> int:
    return points.start(1) - _POINTS_MARK if points else 0


def _cut_columns(text: str) -> Fields | None:
    points = _POINTS.search(text)
    shift = _shift(points)
    # A small shift may be the points' own, as when they are aligned to the left.
    fields = _cut_details(text, shift) or (_cut_details(text, 0) if abs(shift) < _MARGIN else None)
    if fields is None or (points is None and not re.fullmatch(r"[ 0-9½]*", text[79:89])):
        return None
    return Fields(
        fields.number,
        fields.name,
        fields.rating,
        fields.id,
        fields.birth,
        points[0] if points else text[80:84].strip(),
        text[FIRST_ROUND - _MARGIN + shift :],
    )


def _cut_details(text: str, shift: int) -> Fields | None:
    name_end = NAME_END + shift
    number = _NUMBER.match(text)
    details = _DETAILS.match(text.ljust(name_end + 40), name_end)
    if not number or not details or name_end <= number.end():
        return None
    # A rating among the name's columns shows that this is not where the name ends.
    if _NUMBER_IN_NAME.search(text, number.end(), name_end + 1):
        return None
    if number.end() == 8 and text[13:14] == " " and not re.search(r"[a-z]{3}|,", text[10:13]):
        name = text[14 : name_end + 1]
    else:
        name = _without_sex_and_title(text[number.end() : name_end + 1])
    rating, id_text, birth = (part.strip() for part in details.groups())
    return Fields(int(number[1]), name, rating, id_text, birth)


def _cut_words(text: str) -> Fields | None:
    """For a line that has lost its columns, as when it was pasted into an e-mail."""
    text = " ".join(text.split())
    number, points = _NUMBER.match(text), _POINTS.search(text)
    if not number or not points:
        return None
    before = _without_sex_and_title(text[number.end() : points.start()])
    details = _LOOSE_DETAILS.fullmatch(before.strip()[:200])
    if not details:
        return None
    after = text[points.end() :]
    rank = _RANK.match(after)
    return Fields(
        int(number[1]),
        details["name"],
        details["rating"] or "",
        details["id"] or "",
        details["birth"] or "",
        points[0],
        after[rank.end() if rank else 0 :],
        is_in_columns=False,
    )


def _without_sex_and_title(text: str) -> str:
    return _SEX_AND_TITLE.sub("", text, count=1)


def _pieces(text: str) -> list[str]:
    return [
        text[start : start + ROUND_WIDTH].ljust(ROUND_WIDTH)
        for start in range(0, len(text), ROUND_WIDTH)
    ]


@lru_cache(maxsize=2**16)
def _aligned_cell(piece: str) -> Cell | None:
    match = _ALIGNED_ROUND.fullmatch(piece)
    return _cell(match) if match else None


def _read_piece(piece: str) -> Cell | str:
    match = _LOOSE_ROUND.fullmatch(piece)
    return _aligned_cell(piece) or (_cell(match) if match else piece)


def _cut_whole_rounds(text: str) -> list[Cell | str]:
    """Rounds told apart by their order alone. The opponents' lines then confirm that order."""
    text = " ".join(text.split())
    if _WHOLE_ROUND.sub("", text).strip():
        return []
    return [_cell(match) for match in _WHOLE_ROUND.finditer(text)]


def _cell(match: re.Match[str]) -> Cell:
    opponent, colour, result = (part.strip() for part in match.groups())
    if not (opponent or colour or result):
        return EMPTY
    # German programs write s for Schwarz.
    colour = colour.lower().replace("s", "b").replace("-", "")
    return Cell(int(opponent or 0), colour, result.upper().replace("½", "="))
