"""Finds the times and move counts in a time control written in English, German, French or Italian.

Words that we do not know are passed over, but every number and every unit must find its place.
"""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    TIME = auto()  # a period's seconds
    INCREMENT = auto()  # seconds a move
    MOVES = auto()  # a period's number of moves
    UNTIL = auto()  # a period's last move
    INCREMENT_FROM = auto()  # the first move with an increment


@dataclass(frozen=True)
class Term:
    role: Role
    value: int
    # A later period's time with neither a unit nor a plus sign, as in "40/90, 30+30".
    is_bare: bool = False


_LONGEST_TEXT = 400
# Longer times are often both players' together, and without a unit they may be seconds.
_LONGEST_USUAL_MINUTES = 150
_LONGEST_INCREMENT = 60

_HOURS = r"(?:hours?|hrs?|h|stunden?|std|heures?|or[ae]|horas?|uur)(?![a-z])"
_MINUTES = r"(?:(?:min(?:ut[a-z]*|s)?|mn|m|мин[а-я]*)(?![a-z])|')"  # noqa: RUF001
_SECONDS = r'(?:(?:se[ck](?:[ou]nd[a-z]*|s)?|seg(?:undos?)?|s|spm|сек[а-я]*)(?![a-z])|")'  # noqa: RUF001
_UNIT = rf"(?:{_HOURS}|{_MINUTES}|{_SECONDS})"
_MOVE = r"(?:moves?|mvs?|zug(?:e|en|es)?|zuegen?|z|coups?|cps?|c|moss[ae]|jugadas?|zet(?:ten)?)\b"
_PER_MOVE = rf"(?:/|per|pro|par|je|a|each|every|for each|for every|pour chaque|ogni) ?{_MOVE}"
_INCREMENT = (
    r"(?:in[ck]r?(?:ement[a-z]*)?|bonus|zeitbonus|(?:zeit)?zuschlag|(?:zeit)?gutschrift|abbuono"
    r"|fisc?her|bronstein|delay)(?![a-z])"
)
_REST = r"(?:g|game|sd|rest|ko|end|all|finish|qpf|mat|partie)"
_ARTICLE = r"(?:(?:the|dem|den|zum|le|du|au|la|il) )?"
_NTH_MOVE = (
    rf"{_ARTICLE}(?:{_MOVE} ?(?:no\.?|nr\.?|n\.?|number|#)? ?(\d+)"
    rf"|(\d+) ?(?:st|nd|rd|th|er|ere|eme|e|ten|a|o|ma|esima|\.|°|\^)? ?{_MOVE})"
)
# A number that is whole here, and has no unit.
_BARE = rf"(\d+)(?![\d.,]?\d| ?{_UNIT}| ?{_MOVE})"

_NUMBER_WORDS = {
    "1": "one|an(?= hour)|eine[rn]?(?= st| min)|une(?= heure| min)|un'? ?(?=ora)|eins|uno|un$",
    "2": "two|zwei|deux|due",
    "3": "three|drei|trois|tre",
    "5": "five|funf|cinq|cinque",
    "10": "ten|zehn|dix|dieci",
    "15": "fifteen|funfzehn|quinze|quindici",
    "20": "twenty|zwanzig|vingt|venti",
    "30": "thirty|dreissig|trente|trenta",
    "40": "forty|vierzig|quarante|quaranta",
    "60": "sixty|sechzig|soixante|sessanta",
    "90": "ninety|neunzig|novanta",
}

_NO_INCREMENT = re.compile(rf"\b(?:no|without|ohne|keine?n?|sans|senza) {_INCREMENT}")
# Alternatives, unequal clocks, shared time and other games' clocks.
_UNCLEAR = re.compile(
    r"\b(?:or|oder|bzw|ou|oppure|o(?= \d)|vs|days?|tagen?|tage?|jours?|giorn[oi]|byo\w*|white"
    r"|black|weiss|schwarz|blancs?|noirs?|bianco|nero|armageddon|both|beide|together|zusammen"
    r"|minus|less|half|halbe?|demie?|mezz[ao]|quarter|quart|viertel\w*|repeat\w*|at least"
    r"|mindestens|minimum|maxim\w+|max|almeno|moins|session|2 joueurs|2 giocatori)\b|[?<>]"
)
_PER_PLAYER = re.compile(r"player|each|spieler|person|joueur|chacun|giocatore|testa")

# In order, these rewrite the text to words of our own, which are capitals before a number:
# T a time in seconds, I an increment, M a number of moves, U until a move, F from a move.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"half an hour|(?:eine )?halben? stunde|(?:une )?demi[- ]heure|mezz' ?ora", " 30 min "),
        (r"(?:ander|einein)thalb|eineinhalb|one and a half", " 1.5 "),
        *((rf"\b(?:{words})(?:\b|(?=ora))", f" {n} ") for n, words in _NUMBER_WORDS.items()),
        (rf"\b(?:first|ersten?|premier|prima) (?={_MOVE})", "1 "),
        (r" +", " "),
        (rf"(\d) ?{_HOURS} (?:and a half|et demie?|e mezz[ao])", r"\1.5 h"),
        (r"(\d) ?1[/⁄]2", r"\1.5"),  # noqa: RUF001
        (rf"(?<![\d/])1[/⁄]2 ?{_HOURS}", "30 min"),  # noqa: RUF001
        (r"\b\d+ ?(?:rounds|runden|rondes|turni)\b", " "),
        (rf"^\D*\b2 ?[x×] ?(?=\d+[.,:]?\d* ?{_UNIT})", ""),
        (r"(?<![\d/+:])([0-2]):([0-5]\d)(?::00)?(?!\d)(?: ?" + _HOURS + ")?", r"\1h\2min"),
        (rf"(?<!\d)([0-2])[.,](00|15|30|40|45) ?{_HOURS}", r"\1h\2min"),
        (rf"\b(?:from|ab|des|depuis|partir|dall?a?|(?:start|beginn)\w* (?:at|with|on|mit)|starting)"
         rf" {_NTH_MOVE}", r" F\1\2 "),
        (rf"\b(?:after|at|nach|apres|dopo|au|alla) {_NTH_MOVE}", r" A\1\2 "),
        (rf"\b(?:until|till|to|bis|jusqu'? ?au|fino alla) {_NTH_MOVE}", r" U\1\2 "),
        (rf"(?<![\dFAU])(\d+) ?(?:premiers |prime |more |further |weitere |erste )?{_MOVE}",
         r" M\1 "),
        (rf"(?<![\dFAUM]){_BARE}(?= ?(?:{_PER_MOVE}|{_INCREMENT}))(?<!\d\d\d)(?<![6-9]\d)",
         r"\1 s "),
        (rf"(?<![a-z])(?:{_INCREMENT}|d)(?: of| von| de| di)? ?[/:]? ?{_BARE}", r" \1 s "),
        (rf"\b{_REST} ?(?:/|in|:)? ?{_BARE}(?! ?/ ?\d)", r" \1 min "),
        (rf"(?<![\dFAUM]){_BARE} ?/? ?{_REST}\b(?! ?/)", r" \1 min "),
    )
]  # fmt: skip

_TIME = re.compile(
    rf"(?<![\dFAUM])(?:(?P<hours>\d(?:[.,](?:5|25|75))?) ?{_HOURS}\.?"
    rf"(?:(?: ?| and | und | et | e )(?P<and_minutes>\d\d?) ?{_MINUTES}"
    rf"| ?(?P<bare_minutes>[0-5]\d)(?!\d| ?{_UNIT}))?"
    rf"|(?P<minutes>\d{{1,3}})[ -]?{_MINUTES}|(?P<seconds>\d{{1,5}})[ -]?{_SECONDS})"
    rf"(?P<per_move>\.? ?{_PER_MOVE})?"
)
_BY = r" ?(?:/|x|×|in|en|for|fur|pour|per) ?"
_MOVES_BESIDE_TIME = re.compile(rf"(T\d+ )\.?{_BY}(\d+)\b|\b(\d+){_BY}( T\d+)")
_BARE_PAIR = re.compile(r"\b(\d+) ?(?:/|in) ?(\d+)\b")
_TOKEN = re.compile(r"([TIMUFAB]?)(\d+)|([+|&]|\bplus\b)|([,;(]|\b(?:then|dann|puis|poi)\b)")


def read_terms(text: str) -> list[Term] | None:
    if len(text) > _LONGEST_TEXT:
        return None
    plain = _NO_INCREMENT.sub(" ", _plain(text))
    marked = plain
    for pattern, replacement in _REWRITES:
        marked = pattern.sub(replacement, marked)
    marked = _TIME.sub(_mark_time, marked)
    marked = _MOVES_BESIDE_TIME.sub(r"\1 M\2\3 \4", marked)
    marked = _BARE_PAIR.sub(_mark_pair, marked)
    if _UNCLEAR.search(marked) or re.search(
        rf"\d\.\d|\b(?:{_HOURS}|min(?:ut\w*)?\b|sec\b)", marked
    ):
        return None
    terms = _assign_roles(marked)
    if not terms:
        return None
    has_increment = any(term.role is Role.INCREMENT for term in terms)
    if not has_increment and re.search(rf"\b{_INCREMENT}|{_PER_MOVE}|\+\W*$", plain):
        return None
    longest = max((term.value for term in terms if term.role is Role.TIME), default=0)
    if longest > _LONGEST_USUAL_MINUTES * 60 and not _PER_PLAYER.search(plain):
        return None
    return terms


def _plain(text: str) -> str:
    text = re.sub("[’‘′´`]", "'", text.replace("½", " 1/2"))  # noqa: RUF001
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())).lower()
    text = re.sub("''|′′|[”“„]", '"', text)
    return " ".join(text.split())


def _mark_time(match: re.Match[str]) -> str:
    hours = float((match["hours"] or "0").replace(",", "."))
    minutes = int(match["minutes"] or match["and_minutes"] or match["bare_minutes"] or 0)
    seconds = round(hours * 3600) + minutes * 60 + int(match["seconds"] or 0)
    if match["per_move"] or (match["seconds"] and seconds <= _LONGEST_INCREMENT):
        # "30 minutes a move" is a slip of the pen, but for what?
        return f" I{seconds} " if seconds <= _LONGEST_INCREMENT else " ? "
    return f" T{seconds} "


def _mark_pair(match: re.Match[str]) -> str:
    """Both 40/90 and 90/40 are forty moves in ninety minutes."""
    first, second = int(match[1]), int(match[2])
    if 15 <= first <= 60 and first <= second:
        return f" M{first} T{second * 60} "
    if (second == 40 and first >= 60) or (second == 20 and first in (50, 60)):
        return f" T{first * 60} M{second} "
    return " ? "


def _assign_roles(marked: str) -> list[Term] | None:
    tokens = [
        (mark or "N", int(digits)) if digits else ("+" if plus else ",", 0)
        for mark, digits, plus, _ in _TOKEN.findall(marked)
    ]
    marks = "".join(mark for mark, _ in tokens)
    if marks.strip(",") == "N":
        return None
    terms: list[Term] = []
    for position, (mark, value) in enumerate(tokens):
        before, after = marks[:position], marks[position + 1 :]
        if mark == "N":
            if not (term := _bare_term(value, terms, before, after)):
                return None
            terms.append(term)
        elif mark in "FA":
            terms.append(_starting_term(value + (mark == "A"), before, after))
        elif mark in _ROLES:
            terms.append(Term(_ROLES[mark], value))
    return terms


_ROLES = {"T": Role.TIME, "I": Role.INCREMENT, "M": Role.MOVES, "U": Role.UNTIL}


def _bare_term(number: int, terms: list[Term], before: str, after: str) -> Term | None:
    """A number with no unit is minutes where a period still lacks its time, else an increment."""
    roles = [term.role for term in terms]
    times = roles.count(Role.TIME)
    if times == 0:
        return Term(Role.TIME, number * 60)
    lacks_time = times <= roles.count(Role.MOVES) + roles.count(Role.UNTIL)
    if not before.endswith("+"):
        return Term(Role.TIME, number * 60, is_bare=True) if lacks_time and number >= 5 else None
    # In "40/90+30, 30+30" a later number is the time, and in "40/90+30+30" this one is.
    is_time = (
        re.match(r"\+N|[+,]*I", after) is not None
        or (not after.strip(",") and (number > 30 or Role.INCREMENT in roles))
    )  # fmt: skip
    if lacks_time and is_time:
        return Term(Role.TIME, number * 60)
    return Term(Role.INCREMENT, number) if number <= _LONGEST_INCREMENT else None


def _starting_term(first_move: int, before: str, after: str) -> Term:
    """ "From move 41" tells when an increment starts, or when a period does."""
    follows_its_subject = not before.endswith((",", "+", "M")) or not after.strip(",+")
    subject = before.rstrip(",+")[-1:] if follows_its_subject else after.lstrip(",+")[:1]
    if first_move <= 1 or subject in ("I", "N"):
        return Term(Role.INCREMENT_FROM, max(first_move, 1))
    # A period "from move 40" starts once move 40 is made.
    return Term(Role.UNTIL, first_move if first_move % 10 == 0 else first_move - 1)
