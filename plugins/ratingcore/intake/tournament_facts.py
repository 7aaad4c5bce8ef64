"""What the headers of results say in free text: the system, the place and the time control."""

import re

from ratingcore.intake.behaviour import since
from ratingcore.intake.participants import is_no_value
from ratingcore.intake.problem_log import ProblemLog, quoted

# The first that fits holds, but a team event that is paired as a Swiss counts as one (Art. 5.2).
_SYSTEMS = {
    "team": r"team|mannschaft|[eé]quipe|squadre|equipo",
    "swiss": r"swiss|schweizer|suisse|svizzer|suizo|zwitsers|dutch|dubov|burstein",
    "round_robin": r"robin|berger|all.play.all|rundenturnier|vollrund|rutsch|toutes.rondes"
    r"|ferm[eé]|italiana|girone|^tourn\b",
    "match": r"match|zweikampf",
    "other": r"knock|\bk\.?o\b|schev|schiller|keizer|arena|custom|other",
}
# FIDE_TEAM is the code of FIDE's Swiss system for teams.
_SWISS_FOR_TEAMS = _SYSTEMS["swiss"] + r"|fide.team"
_OTHER_PAIRING = r"robin|berger|all.play.all|rundenturnier|vollrund|toutes.rondes|knock|schev|schil"
# In "Swiss Team Championship" the word names the country, unless "system" stands beside it.
_COMPETITION = r"champion|meisterschaft|campionat|league|liga|ligue|cup\b|coupe|coppa|schweizerisch"
_SWISS_SYSTEM = r"(swiss|schweizer)\W*system|syst[eè]me\W*suisse|sistema\W*svizzero"
_PROGRAM = re.compile(
    r"swiss[- ]?(manager|chess|master|sys|perfect)|winswiss|\bvega\b|\bsevilla\b|sharly[- ]chess"
    r"|\bpapi\b|pairtwo|\bswar\b|javapairing|chessarbiter|tornelo",
    re.IGNORECASE,
)
_ONLINE = r"://|^www\.|\.(com|org|net)\b|lichess|^(online|internet)$| INT$"


def read_system(*descriptions: str, has_teams: bool) -> str | None:
    """The system that the first telling description names."""
    for description in descriptions:
        for system, words in _SYSTEMS.items():
            if _says(words, description):
                is_swiss = system == "team" and since(2) and _is_paired_as_swiss(descriptions)
                return "swiss" if is_swiss else system
    return "team" if has_teams else None


def read_team_system(description: str) -> str | None:
    """For words that name both teams and the way in which they are paired."""
    if not _says(_SYSTEMS["team"], description):
        return None
    if _is_paired_as_swiss((description,)):
        return "swiss"
    return "team" if _says(_OTHER_PAIRING, description) else None


def _is_paired_as_swiss(descriptions: tuple[str, ...]) -> bool:
    for description in descriptions:
        if _says(_OTHER_PAIRING, description):
            return False
        if _says(
            _SWISS_SYSTEM if _says(_COMPETITION, description) else _SWISS_FOR_TEAMS, description
        ):
            return True
    return False


def _says(words: str, description: str) -> bool:
    return re.search(words, description, re.IGNORECASE) is not None


def read_program(text: str) -> str | None:
    found = _PROGRAM.search(text)
    return found[0] if found else None


def read_name(text: str) -> str | None:
    """Of a place or a person. Online platforms put an address there, and others a placeholder."""
    return None if not since(2) or is_no_value(text) or _says(_ONLINE, text) else text


def read_federation(text: str) -> str | None:
    code = re.fullmatch(r"([A-Za-z]{3})(?: ?\(.*\))?", text)
    return code[1].upper() if code and since(2) else None


def read_site(text: str) -> tuple[str | None, str | None]:
    """The city and the federation of a PGN's "Prague CZE"."""
    site = read_name(text)
    parts = re.fullmatch(r"(.*[a-z].*?)[ ,(/]+([A-Z]{3})\)?", site or "")
    return (parts[1], parts[2]) if parts else (site, None)


def warn_of_time_control(text: str, line: int, log: ProblemLog) -> None:
    log.warn(
        line,
        f"The time control {quoted(text)} cannot be read for certain.",
        'Announce it in a form such as "90 min + 30 sec" or "90 min/40 moves + 30 min + 30 sec".',
    )
