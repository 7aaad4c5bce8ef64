"""Portable Game Notation, with or without moves."""

import re

from ratingcore.intake.game_rows import results_submission
from ratingcore.intake.participants import warn_of_doubles
from ratingcore.intake.pgn.games import read_games
from ratingcore.intake.pgn.header import read_header
from ratingcore.intake.pgn.records import split_games
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.submission import Submission

_SNIFFED_CHARACTERS = 100_000
_TAG_LINE = re.compile(
    r'(?:\A\ufeff?|[\r\n])[ \t]{0,8}\[ ?(?:Event|Site|Date|Round|White|Black|Result)\s{0,8}"',
    re.IGNORECASE,
)


def looks_like_pgn(text: str) -> bool:
    return _TAG_LINE.search(text[:_SNIFFED_CHARACTERS]) is not None


def read_pgn(text: str) -> Submission:
    log = ProblemLog()
    records = split_games(text, log)
    if not records:
        log.error(
            None,
            'The file has no game: there is no tag such as [White "Muster, Anna"].',
            "Export the games again as PGN.",
        )
    games, players = read_games(records, log)
    warn_of_doubles(players, log)
    return results_submission("pgn", games, read_header(records, games, len(players), log), log)
