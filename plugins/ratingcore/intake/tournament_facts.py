"""What TRF and PGN headers both say in free text: the pairing system and the time control."""

import re

from ratingcore.intake.problem_log import ProblemLog, quoted

# The first that fits holds: a team event is paired as a Swiss or a round robin too.
_SYSTEMS = {
    "team": r"team|mannschaft|[eé]quipe|squadre|equipo",
    "swiss": r"swiss|schweizer|suisse|svizzer|suizo|zwitsers|dutch|dubov|burstein",
    "round_robin": r"robin|berger|all.play.all|rundenturnier|vollrund|rutsch|toutes.rondes"
    r"|ferm[eé]|italiana|girone|^tourn\b",
    "match": r"match|zweikampf",
    "other": r"knock|\bk\.?o\b|schev|schiller|keizer|arena|custom|other",
}


def read_system(*descriptions: str, has_teams: bool) -> str | None:
    """The system that the first telling description names."""
    for description in descriptions:
        for system, words in _SYSTEMS.items():
            if re.search(words, description, re.IGNORECASE):
                return system
    return "team" if has_teams else None


def warn_of_time_control(text: str, line: int, log: ProblemLog) -> None:
    log.warn(
        line,
        f"The time control {quoted(text)} cannot be read for certain.",
        'Announce it in a form such as "90 min + 30 sec" or "90 min/40 moves + 30 min + 30 sec".',
    )
