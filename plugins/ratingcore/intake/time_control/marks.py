"""Marks each number of a time control with a capital that says what the words around it mean.

T is a time in seconds, I an increment, M a number of moves, and F, A and U are from, after and
until a move. So "40 moves in 1h30" becomes "M40 in T5400". A question mark stands for a doubt.
"""

import re
import unicodedata

from ratingcore.intake.behaviour import since
from ratingcore.intake.time_control import vocabulary as words

LONGEST_INCREMENT = 60

_UNMARKED = r"(?<![\dFAUM])"
# A number that ends here, and has no unit.
_BARE = rf"(\d+)(?![\d.,]?\d| ?{words.UNIT}| ?{words.MOVE})"

_NUMBERS_AS_DIGITS = (
    (r"half an hour|(?:eine )?halben? stunde|(?:une )?demi[- ]heure|mezz' ?ora", " 30 min "),
    (r"anderthalb|eineinhalb|one and a half", " 1.5 "),
    *((rf"\b(?:{names})\b", f" {number} ") for number, names in words.NUMBERS.items()),
    (rf"\b(?:first|ersten?|premier|prima) (?={words.MOVE})", "1 "),
    (r" +", " "),
    (rf"(\d) ?{words.HOURS} (?:and a half|et demie?|e mezz[ao])", r"\1.5 h"),
    (r"(\d) ?1/2", r"\1.5"),
    (rf"(?<![\d/])1/2 ?{words.HOURS}", "30 min"),
    (rf"(\d)\. ?(?={words.UNIT})", r"\1 "),
)
_NUMBERS_THAT_ADD_NOTHING = (
    (r"\b\d+ ?(?:rounds|runden|rondes|turni)\b", " "),
    # 2 x 90 and 90-90 both say that each player has 90 minutes.
    (rf"^\D*\b2 ?[x×] ?(?=\d+[.,:]?\d* ?(?:\+|{words.UNIT}))", ""),
    (rf"\b(\d+)-\1(?= ?{words.MINUTES})", r"\1"),
)
_CLOCK_FACES = (
    (r"\b0?0:00:([0-5]\d)\b", r"\1 s"),
    (rf"(?<![\d/+:])0?([0-2]):([0-5]\d)(?::00)?(?![\d:])(?: ?{words.HOURS})?", r"\1h\2min"),
    (rf"(?<!\d)([0-2])[.,](00|15|30|40|45) ?{words.HOURS}", r"\1h\2min"),
)
_MOVE_NUMBERS = (
    (rf"\b{words.UNTIL} {words.NTH_MOVE}", r" U\1\2 "),
    (rf"\b{words.FROM} {words.NTH_MOVE}", r" F\1\2 "),
    (rf"\b{words.AFTER} {words.NTH_MOVE}", r" A\1\2 "),
    (rf"{_UNMARKED}(\d+) ?(?:premiers |prime |more |further |weitere )?{words.MOVE}", r" M\1 "),
)
# As in "30 per move", "inc 30", "d5", "G/90" and "30 KO". "90 Fischer" is no increment.
_IMPLIED_UNITS = (
    (rf"(?<![a-z])(?:{words.INCREMENT}|d)(?: of| von| de| di)? ?[/:]? ?{_BARE}(?! ?[+/] ?\d)",
     r" \1 s "),
    (rf"{_UNMARKED}([1-5]?\d)(?= ?(?:{words.PER_MOVE}|{words.INCREMENT}(?! ?/)))", r"\1 s "),
    (rf"\b{words.REST_OF_GAME} ?(?:/|in|:)? ?{_BARE}(?! ?/ ?\d)", r" \1 min "),
    (rf"{_UNMARKED}{_BARE} ?/? ?{words.REST_OF_GAME}\b(?! ?/)", r" \1 min "),
)  # fmt: skip
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        *_NUMBERS_AS_DIGITS,
        *_NUMBERS_THAT_ADD_NOTHING,
        *_CLOCK_FACES,
        *_MOVE_NUMBERS,
        *_IMPLIED_UNITS,
    )
]

# An m is minutes too. It is moves only where a times sign, or the clock's other mark for minutes,
# sets it against a time.
_OTHER_UNIT = rf"(?!m\b)(?:{words.HOURS}(?: ?\d\d)?|{words.MINUTES})"
_FOR = r"(?:/|in|en|for|fur|pour|per)"
_SHORT_MARKS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"""(?:(?<=[\d'"])|(?<=\d[hmsczg])|(?<=min)|(?<=\W))[x×✕*](?=[\W\d]|m\b|moss)""", " x "),
        (r" +", " "),
        (r"(\d) ?(?:zg|mos)\b\.?", r"\1 moves"),
        (rf"({words.SECONDS}) ?(?:x {words.MOVE}|(?:x|/) ?m\b)", r"\1 per move"),
        (rf"(\d ?(?:m x|{_OTHER_UNIT}\.? ?(?:x|{_FOR})) ?[1-6]\d) ?m\b", r"\1 moves"),
        (rf"(?<!\d)([1-6]\d) ?m\b(?= ?(?:x|{_FOR}) ?\d+ ?{_OTHER_UNIT})", r"\1 moves"),
    )
]

_TIME = re.compile(
    rf"{_UNMARKED}(?:(?P<hours>\d(?:[.,](?:5|25|75))?)[ -]?{words.HOURS}\.?"
    rf"(?:(?: ?| and | und | et | e )(?P<and_minutes>\d\d?) ?{words.MINUTES}"
    rf"| ?(?P<bare_minutes>[0-5]\d)(?!\d| ?{words.UNIT}))?"
    rf"|(?P<minutes>\d{{1,3}})[ -]?{words.MINUTES}|(?P<seconds>\d{{1,5}})[ -]?{words.SECONDS})"
    rf"(?P<per_move>\.? ?{words.PER_MOVE})?"
)
_BY = r" ?(?:/|x|×|in|en|for|fur|pour|per) ?"
_MOVES_BESIDE_TIME = re.compile(rf"(T\d+ )\.?{_BY}(\d+)\b|\b(\d+){_BY}( T\d+)")
_BARE_PAIR = re.compile(r"\b(\d+) ?(?:/|in) ?(\d+)\b")


def plain_text(text: str) -> str:
    text = re.sub("[’\u2018′\xb4`]", "'", text.replace("½", " 1/2"))
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())).lower()
    text = re.sub("''|′′|[”“„]", '"', text)
    return " ".join(re.sub(words.NO_INCREMENT, " ", text).split())


def mark_numbers(plain: str) -> str:
    for pattern, replacement in (*_SHORT_MARKS, *_REWRITES) if since(2) else _REWRITES:
        plain = pattern.sub(replacement, plain)
    marked = _TIME.sub(_mark_time, plain)
    return _BARE_PAIR.sub(_mark_pair, _MOVES_BESIDE_TIME.sub(r"\1 M\2\3 \4", marked))


def _mark_time(match: re.Match[str]) -> str:
    hours = float((match["hours"] or "0").replace(",", "."))
    minutes = int(match["minutes"] or match["and_minutes"] or match["bare_minutes"] or 0)
    seconds = round(hours * 3600) + minutes * 60 + int(match["seconds"] or 0)
    if match["per_move"] or (match["seconds"] and seconds <= LONGEST_INCREMENT):
        # "30 minutes a move" is a slip of the pen, but for what?
        return f" I{seconds} " if seconds <= LONGEST_INCREMENT else " ? "
    return f" T{seconds} "


def _mark_pair(match: re.Match[str]) -> str:
    """Both 40/90 and 90/40 are forty moves in ninety minutes."""
    first, second = int(match[1]), int(match[2])
    if 15 <= first <= 60 and first <= second:
        return f" M{first} T{second * 60} "
    if (second == 40 and first >= 60) or (second == 20 and first in (50, 60)):
        return f" T{first * 60} M{second} "
    return " ? "
