"""What one player's cell says of a game, in each program's notation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ratingcore.intake.bye_words import is_bye
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN
from ratingcore.intake.result_spellings import ODD_SCORE

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))  # noqa: RUF001
_HALF = re.compile(r"1/2|(?<!\d)0?[.,]50?(?!\d)")
_LETTER = rf"[a-eg-jl-zбч{WHITE_SIGN}{BLACK_SIGN}]"  # noqa: RUF001
_OPPONENT = r"(?P<opponent>[1-9]\d{0,3})"
# b is White beside n (noir, nero), and Black beside w. So the letters are taken in this order.
_WHITE_LETTERS = f"{WHITE_SIGN}wvhбb"  # noqa: RUF001
_NO_OPPONENT = re.compile(
    r"[-+=<>.:*/ 0-3½wdlfzhu]*|[-+=01½ ]*(?:[hfz]pb|pab|frei|forf\w*|abs\w*)\W*"
)
_RESULTS = {
    ("1", "0"): "1-0",
    ("0", "1"): "0-1",
    ("½", "½"): "1/2-1/2",
    ("+", "-"): "+/-",
    ("-", "+"): "-/+",
    ("-", "-"): "-/-",
    ("+", "0"): "+/-",
    ("0", "+"): "-/+",
    ("1", "-"): "+/-",
    ("-", "1"): "-/+",
    **dict.fromkeys([("½", "0"), ("0", "½"), ("0", "0")], ODD_SCORE),
}
POINTS = {"1": 1.0, "+": 1.0, "½": 0.5, "0": 0.0, "-": 0.0, "": 0.0}


@dataclass(frozen=True, slots=True)
class Entry:
    opponent: int
    score: str  # 1, ½ or 0; + or - for a forfeit; empty with no result
    colour: str = ""  # the letter as written


@dataclass(frozen=True)
class Notation:
    pattern: str
    scores: dict[str, str]

    def read(self, cell: str) -> Entry | None:
        found = re.fullmatch(self.pattern, cell)
        if not found:
            return None
        parts = found.groupdict("")
        score = self.scores.get(parts["score"], parts["score"])
        if parts.get("forfeit"):
            score = {"1": "+", "0": "-", "½": ""}.get(score, score)
        return Entry(int(parts["opponent"]), score, parts.get("colour", ""))


_SIGNED = {"+": "1", "=": "½", "-": "0", ">": "+", "<": "-"}
_AFTER_OPPONENT = (
    rf"{_OPPONENT}(?=\D)[ /]?(?:(?P<colour>{_LETTER})|-(?=.))?[ /]?"
    r"(?P<score>[013½=+-]?) ?(?P<forfeit>[kf]?)"
)
NOTATIONS = (
    # Chess-Results, Swiss-Manager and SwissChess: 21w1
    Notation(_AFTER_OPPONENT, {"=": "½"}),
    # Papi and Sharly Chess: + 21B
    Notation(rf"(?P<score>[-+=<>]?) ?{_OPPONENT} ?(?P<colour>{_LETTER}?)(?P<forfeit>f?)", _SIGNED),
    # Vega's text: +W21
    Notation(rf"(?P<score>[-+=]?) ?(?:(?P<colour>{_LETTER})|(?P<forfeit>f)) ?{_OPPONENT}", _SIGNED),
    # Vega's page: 1 21, and the colour's sign
    Notation(
        rf"(?:(?P<score>[01½]) ?f? )?{_OPPONENT} (?:(?P<colour>{_LETTER})|(?P<forfeit>f))", {}
    ),
    # Swiss Perfect: 21:W
    Notation(rf"{_OPPONENT}:(?P<score>[wdl+-]?)", {"w": "1", "d": "½", "l": "0"}),
)
# Only a table that has a 3 for a score is read so.
THREE_POINTS = Notation(_AFTER_OPPONENT, {"3": "1", "1": "½"})


def plain(cell: str) -> str:
    return _HALF.sub("½", cell.lower().translate(_DASHES))


def is_without_opponent(cell: str) -> bool:
    """A bye or an absence, with whatever points. A longer number is an opponent's."""
    if re.search(r"\d\d", cell):
        return is_bye(re.sub(r"[\d½]", "", cell))
    return bool(_NO_OPPONENT.fullmatch(cell)) or is_bye(re.sub(r"^[\d½ ]+|\sf$|½", "", cell))


def white_letter(entries: Iterable[Entry]) -> str | None:
    used = {entry.colour for entry in entries}
    return next((letter for letter in _WHITE_LETTERS if letter in used), None)


def result_of(own: str, other: str) -> str | None:
    """From the first player's side. None if the two scores are not of one game."""
    return _RESULTS.get((own, other))


def points_in(cell: str) -> float | None:
    found = re.fullmatch(r"\(?(\d*)(?:[.,](\d+)| ?(½))?\)?", cell)
    if not found or not any(found.groups()):
        return None
    return float(f"{found[1] or 0}.{5 if found[3] else found[2] or 0}")
