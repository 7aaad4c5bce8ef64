"""A game's result, which a PGN states twice: in a tag, and after the moves."""

import re

from ratingcore.intake import result_spellings
from ratingcore.intake.behaviour import since
from ratingcore.intake.pgn.records import Record
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.submission import FORFEIT_RESULTS, PLAYED_RESULTS

_AS_FORFEIT = {"1-0": "+/-", "0-1": "-/+", "1/2-1/2": "-/-"}
# The whole tag must say so: "time forfeit" ends a game that was played.
_UNPLAYED = re.compile(
    r"unplayed|not played|forfeit(ed)?|forfait|default(ed)?|kampflos|walk ?over|no.?show",
    re.IGNORECASE,
)


def read_result(record: Record, game: str, has_moves: bool, log: ProblemLog) -> str | None:
    """None if the game has none. `has_moves` tells whether any game of the file has moves."""
    line, written = record.line_of("result"), record.tags.get("result", "")
    result = _read_tag(written)
    if result is None:
        log.error(
            line,
            f"The result {quoted(written)} of {game} cannot be read.",
            "Write 1-0, 0-1 or 1/2-1/2; for a forfeit +/-, -/+ or -/-; and * if unfinished.",
        )
        return None
    if result == result_spellings.ODD_SCORE or (since(2) and _is_lost_by_both(record)):
        # The moves may still end with the result on the board, which the arbiter has overruled.
        return result_spellings.ODD_SCORE
    decided = record.endings
    if result == "*" and decided:
        result = decided[0]
        log.warn(
            line,
            f"The result of {game} is missing from its tags, so {result} after the moves is used.",
            "Check it, and write it in the Result tag.",
        )
    if other := next((one for one in decided if result not in (one, _AS_FORFEIT[one])), None):
        log.error(
            line,
            f"The result of {game} is given both as {result} and, after the moves, as {other}.",
            "Correct the one that is wrong.",
        )
        return None
    if result == "*":
        log.warn(
            line,
            f"There is no result for {game}, which is left out.",
            "Send the file again when the game is finished.",
        )
        return None
    if result not in _AS_FORFEIT or _UNPLAYED.fullmatch(record.tag("termination")):
        return _AS_FORFEIT.get(result, result)
    moves = len(record.moves)
    if moves < 2 and has_moves:
        log.warn(
            line,
            f"Black makes no move in {game}, which counts as played all the same.",
            "If it was a forfeit, write +/- or -/+ in the Result tag.",
        )
    elif moves and not decided:
        log.warn(
            line,
            f"The moves of {game} do not end with its result, so the tag's {result} is used.",
            "Check the result, and that the file is not cut short.",
        )
    return result


def _is_lost_by_both(record: Record) -> bool:
    """Scored 0-0, but played. Among the moves, that score looks like castling."""
    is_scoreless = re.fullmatch(r"0 ?[-:] ?0", record.tag("result")) is not None
    return is_scoreless and sum(move != "0-0" for move in record.moves) >= 2


def _read_tag(written: str) -> str | None:
    # ChessBase's double forfeit.
    if written == "0-0":
        return "-/-"
    result = result_spellings.read_result(written or "*")
    if result == result_spellings.UNFINISHED:
        return "*"
    known = (*PLAYED_RESULTS, *FORFEIT_RESULTS, result_spellings.ODD_SCORE)
    return result if result in known else None
