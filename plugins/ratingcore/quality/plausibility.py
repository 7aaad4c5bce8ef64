"""Runs the Great Expectations suites, each on the query that lies beside it.

Great Expectations takes five seconds to start, so it does that in a process of its own.
"""

from pathlib import Path

import polars as pl

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.intake.tables.forms import HIGHEST_RATING, LOWEST_RATING
from ratingcore.quality.check import Check
from ratingcore.rules import AnyRules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.worker import Failure, SharedWorker, receive_answer

_validator = SharedWorker("ratingcore.quality.suites")


def start_ahead() -> None:
    _validator.start()


def plausibility_checks(connection: Connection, rules: AnyRules) -> list[Check]:
    return judge(rows_by_suite(connection), rules)


def rows_by_suite(connection: Connection) -> dict[Path, pl.DataFrame]:
    return {
        path: database.frame(connection, path.with_suffix(".sql").read_text(encoding="utf-8"))
        for path in sorted(bundle.EXPECTATIONS.glob("*.json"))
    }


def judge(suites: dict[Path, pl.DataFrame], rules: AnyRules) -> list[Check]:
    thresholds = {name: value for name, value in rules if isinstance(value, float)}
    thresholds |= {"lowest_rating": LOWEST_RATING, "highest_rating": HIGHEST_RATING}
    return [check for path, rows in suites.items() for check in validate(path, rows, thresholds)]


def validate(suite_file: Path, rows: pl.DataFrame, thresholds: dict[str, float]) -> list[Check]:
    try:
        answer = _ask(suite_file, rows, thresholds)
    except (EOFError, OSError):
        # It may have been ended while it waited, as when memory ran out.
        try:
            answer = _ask(suite_file, rows, thresholds)
        except (EOFError, OSError) as error:
            raise RefusalError(
                "The process of Great Expectations has ended twice. Nothing was published.\n"
                "Check that the machine has free memory, and that the installation is whole."
            ) from error
    if isinstance(answer, list):
        return answer
    raise RuntimeError(answer.traceback) if isinstance(answer, Failure) else answer


def _ask(*arguments: object) -> list[Check] | Failure | Exception:
    with _validator.taken() as worker:
        if not worker.has_started():
            raise EOFError
        worker.connection.send((_validate_here, arguments))
        answer: list[Check] | Failure | Exception = receive_answer(worker.connection)
    return answer


def _validate_here(
    suite_file: Path, rows: pl.DataFrame, thresholds: dict[str, float]
) -> list[Check]:
    from ratingcore.quality import suites

    return suites.validate(suite_file, rows, thresholds)
