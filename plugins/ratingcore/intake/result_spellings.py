"""The ways in which people write a game's result."""

import re

from ratingcore.intake.behaviour import since
from ratingcore.intake.bye_words import is_bye

UNFINISHED = "unfinished"
BYE = "bye"
# One score with no other: a bye's points, but unclear where there is an opponent.
LONE_SCORE = "lone score"
# An arbiter's decision, such as ½-0, which cannot be rated.
ODD_SCORE = "odd score"

_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"⁄": "/"} | dict.fromkeys("()[]\"'", ""))  # noqa: RUF001
_HALF = re.compile(r"1/2|0?[.,]50?(?!\d)|=")
_FORFEIT_MARK = re.compile(
    r"forfeit(ed)?|forfait|kampflos|default|w[./]?o\.?|f\.?f\.?|kl?\.?|def\.?|f"
)
_SCORES = re.compile(r"([01½+-])[-:/_]?([01½+-])")
_ODD_SCORES = re.compile(r"½[-:/_][01]|[01][-:/_]½")
# A spreadsheet takes 1:0 for one o'clock and 0:1 for a minute past midnight.
_TIME_OF_DAY = re.compile(r"(?:1899-12-3[01]|1900-01-0[01])?0?([01]):0([01])(?::00)?(?:am)?")
# And it takes 1-0 for January 2000.
_JANUARY_2000 = re.compile(r"janv?\.?-?00|0?1[./]0?1[./]2000|2000-01-01(00:00:00)?")

_PLAYED = {"10": "1-0", "01": "0-1", "½½": "1/2-1/2"}
_FORFEITED = {"10": "+/-", "01": "-/+", "00": "-/-", "+-": "+/-", "-+": "-/+", "--": "-/-"}
_WORDS = {
    word: meaning
    for meaning, words in {
        "1/2-1/2": "½ draw drawn remis remise unentschieden nul nulle patta",
        UNFINISHED: "* ? ?-? - : ... adjourned adj pending postponed unfinished offen hängepartie "
        "verschoben ajournée reportée encours sospesa",
        BYE: "bye spielfrei freilos frei exempt exempte riposo",
        LONE_SCORE: "1 0 +",
    }.items()
    for word in words.split()
}


def read_result(text: str) -> str | None:
    """A canonical result, UNFINISHED, BYE, LONE_SCORE or ODD_SCORE; else None."""
    compact = "".join(text.lower().translate(_SIGNS).split()).removeprefix("=") or "="
    if compact in ("-=", ":=", "/="):
        return "1/2-1/2"
    if _JANUARY_2000.fullmatch(compact):
        return "1-0"
    if time := _TIME_OF_DAY.fullmatch(compact):
        compact = f"{time[1]}-{time[2]}"
    compact = re.sub(r"(?<=[01])[.,]0+(?!\d)", "", _HALF.sub("½", compact))
    if compact in _WORDS:
        return _WORDS[compact]
    if since(2) and "forfait" not in compact and is_bye(text):
        return BYE
    unmarked, marks = _FORFEIT_MARK.subn("", compact)
    if since(2) and _ODD_SCORES.fullmatch(unmarked):
        return ODD_SCORE
    # With no sign between them, 10 and 01 are numbers and not results.
    if unmarked.isdigit() or not (scores := _SCORES.fullmatch(unmarked)):
        return None
    pair = scores[1] + scores[2]
    return _FORFEITED.get(pair) if marks else _PLAYED.get(pair) or _FORFEITED.get(pair)


def turned_round(result: str) -> str:
    """A canonical result from Black's side."""
    return result[::-1] if result in ("1-0", "0-1", "+/-", "-/+") else result
