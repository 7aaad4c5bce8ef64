"""FIDE's Tournament Report File: the editions of 2006, 2016, 2025 and 2026, and TRFx."""

import re

from ratingcore.intake.game_rows import results_submission
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.submission import Submission
from ratingcore.intake.trf.games import read_games
from ratingcore.intake.trf.header import read_header
from ratingcore.intake.trf.players import read_entries
from ratingcore.intake.trf.records import split_records
from ratingcore.intake.trf.schedule import read_schedule
from ratingcore.intake.trf.totals import check_totals

_SNIFFED_CHARACTERS = 100_000
_LINE_START = r"(?:\A\ufeff?|[\r\n]) {0,8}"
_PLAYER_LINE = re.compile(_LINE_START + r"001[ \xa0]+[0-9]{1,5}[ \xa0]")
_HEADER_LINE = re.compile(_LINE_START + r"(0[1-9]2) ")


def looks_like_trf(text: str) -> bool:
    # A table's rows may start with the member code 001 too, but then a delimiter follows.
    start = text[:_SNIFFED_CHARACTERS]
    return (
        start.lstrip("\ufeff\r\n").startswith("012\t")
        or _PLAYER_LINE.search(start) is not None
        or len(set(_HEADER_LINE.findall(start))) >= 3
    )


def read_trf(text: str) -> Submission:
    log = ProblemLog()
    records = split_records(text, log)
    entries = read_entries(records, log)
    schedule = read_schedule(records, log)
    games = read_games(entries, schedule, log)
    check_totals(records, entries, log)
    header = read_header(records, schedule, len(entries), log)
    return results_submission("trf", games, header, log)
