"""A player as a TRF, a PGN file or a printed table describes them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from ratingcore.intake import bye_words
from ratingcore.intake.behaviour import since
from ratingcore.intake.problem_log import ProblemLog, quoted

# Pairing programs even out the field with a made-up player of such a name.
_BYE_NAME = re.compile(
    r"\W*(bye|spielfrei|freilos|exempte?|riposo|forfait|dummy|vacant|not paired)"
    r"(\W+\1)?[\W\d]*",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(r"[-0?.*_ ]*|unr(ated|\.)?|n/?[ar]|nc|none|null", re.IGNORECASE)
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_HIGHEST_RATING = 4000


@dataclass(frozen=True, slots=True)
class Participant:
    line: int | None
    name: str | None
    number: int | None = None
    code: str | None = None
    fide_id: int | None = None
    birth_year: int | None = None
    fide_rating: int | None = None
    national_rating: int | None = None

    @property
    def label(self) -> str:
        if not self.number:
            return quoted(self.name or str(self.fide_id or self.code or "the card's player"))
        return f"player {self.number}" + (f" ({self.name[:60]})" if self.name else "")

    @property
    def identity(self) -> tuple[str | None, int | None]:
        """What tells players apart in a file that does not number them."""
        return self.name, self.fide_id

    @property
    def is_bye(self) -> bool:
        name = self.name or ""
        return not self.fide_id and (
            _BYE_NAME.fullmatch(name) is not None or (since(2) and bye_words.is_bye(name))
        )


def tidy(text: str) -> str | None:
    return " ".join(_CONTROL_CHARACTERS.sub(" ", text).split()) or None


def is_no_value(text: str) -> bool:
    return _NO_VALUE.fullmatch(text) is not None


def read_rating(text: str, line: int | None, log: ProblemLog) -> int | None:
    if is_no_value(text):
        return None
    if re.fullmatch(r"[0-9]{1,4}", text) and int(text) <= _HIGHEST_RATING:
        return int(text)
    log.warn(
        line,
        f"The rating {quoted(text)} cannot be read, and is left out.",
        "Write a whole number such as 1850, or nothing for an unrated player.",
    )
    return None


def read_fide_id(text: str, line: int | None, log: ProblemLog) -> int | None:
    if is_no_value(text):
        return None
    if re.fullmatch(r"[0-9]{1,15}", text):
        return int(text)
    log.warn(
        line,
        f"The FIDE id {quoted(text)} is not a number, and is left out.",
        "Write the id in digits only, or nothing if the player has none.",
    )
    return None


def name_key(name: str) -> str:
    """The same for one name in any letter case, word order or accents."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(sorted(re.findall(r"\w+", plain)))


def warn_of_doubles(participants: Iterable[Participant], log: ProblemLog) -> None:
    """Reports one id on two entries, and one person under two entries."""
    by_id: dict[tuple[str, int | str], Participant] = {}
    by_name: dict[str, Participant] = {}
    for player in participants:
        if player.is_bye:
            continue
        shares_an_id = False
        for kind, value in (("id", player.fide_id), ("member code", player.code)):
            if value and (other := by_id.setdefault((kind, value), player)) is not player:
                shares_an_id = True
                log.warn(
                    player.line,
                    f"The {kind} {value} is given to both {other.label} and {player.label}.",
                    "Correct the wrong one or, if they are one person, join the two entries.",
                )
        other = by_name.setdefault(name_key(player.name), player) if player.name else player
        if other is not player and not shares_an_id and not _are_told_apart(player, other):
            log.warn(
                player.line,
                f"One person seems to be entered twice, as {other.label} and {player.label}.",
                "Join the two entries or, if they are two people, give each their own id.",
            )


def _are_told_apart(one: Participant, other: Participant) -> bool:
    return any(
        mine is not None and theirs is not None and mine != theirs
        for mine, theirs in (
            (one.fide_id, other.fide_id),
            (one.code, other.code),
            (one.birth_year, other.birth_year),
        )
    )
