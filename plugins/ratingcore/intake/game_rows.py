"""Turns the games of a TRF, a PGN file or a printed table into the results frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from ratingcore.intake import odd_scores
from ratingcore.intake.participants import Participant
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.result_spellings import ODD_SCORE
from ratingcore.intake.submission import SCHEMAS, SIDE, Header, Kind, Submission


@dataclass(frozen=True, slots=True)
class Game:
    line: int | None
    round: int
    white: Participant
    black: Participant
    result: str
    is_to_be_rated: bool = True
    # The date by each way to read the file's dates, the likeliest first.
    dates: tuple[date, ...] = ()
    match: str | None = None


def results_submission(
    file_format: str, games: Sequence[Game], header: Header, log: ProblemLog
) -> Submission:
    games = _without_odd_scores(games, log)
    if any(problem.severity == "error" for problem in log.problems()):
        return Submission(Kind.RESULTS, file_format, problems=log.problems(), header=header)
    if not games:
        log.warn(None, "The file holds no finished game.", "Send it again with the results.")
    return Submission(Kind.RESULTS, file_format, _frame(games), log.problems(), header)


def _without_odd_scores(games: Sequence[Game], log: ProblemLog) -> list[Game]:
    odd = [game for game in games if game.result == ODD_SCORE]
    for game in odd:
        when = f"In round {game.round}, the" if game.round else "The"
        cause = f"{when} game of {game.white.label} and {game.black.label} {odd_scores.LEFT_OUT}"
        log.warn(game.line, cause, odd_scores.REMEDY)
    if problem := odd_scores.too_many(len(odd), len(games)):
        log.error(odd[0].line, problem.cause, problem.remedy)
    return [game for game in games if game.result != ODD_SCORE]


def _frame(games: Sequence[Game]) -> pl.DataFrame:
    columns: dict[str, Sequence[object]] = {
        "line": [game.line for game in games],
        "tournament_id": [None] * len(games),
        "round": [game.round for game in games],
        "match": [game.match for game in games],
        "played_on": [game.dates[0] if game.dates else None for game in games],
        "date_readings": [list(game.dates) if len(game.dates) > 1 else None for game in games],
        "result": [game.result for game in games],
        "is_to_be_rated": [game.is_to_be_rated for game in games],
    }
    for column in SIDE:
        columns[f"white_{column}"] = [getattr(game.white, column) for game in games]
        columns[f"black_{column}"] = [getattr(game.black, column) for game in games]
    schema = SCHEMAS[Kind.RESULTS]
    return pl.DataFrame({name: columns[name] for name in schema}, schema=schema)
