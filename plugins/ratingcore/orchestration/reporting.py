"""How a task tells Airflow of its progress and of a refusal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from airflow.sdk.exceptions import AirflowFailException

from ratingcore.errors import RefusalError
from ratingcore.orchestration.embedded import PROGRESS_MARK

log = logging.getLogger("airflow.task")


def log_progress(doing: str, done: int, total: int) -> None:
    # Thousands of files would otherwise fill the log.
    if done % max(1, total // 50) == 0:
        log.info("%s %s (%d of %d)", PROGRESS_MARK, doing, done + 1, total)


@contextmanager
def refusal_fails_task() -> Iterator[None]:
    """A refusal needs a person, so a retry cannot help."""
    try:
        yield
    except RefusalError as refusal:
        raise AirflowFailException(str(refusal)) from None
