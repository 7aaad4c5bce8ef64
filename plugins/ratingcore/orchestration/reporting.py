"""How a task tells Airflow of its progress and of a refusal."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from airflow.sdk.exceptions import AirflowFailException

from ratingcore import GC_THRESHOLD
from ratingcore.errors import BusyError, RefusalError
from ratingcore.orchestration.embedded import PROGRESS_MARK

log = logging.getLogger("airflow.task")

START_AFRESH = "Trigger publish_list again: a new run makes a new draft and asks about that one."


def log_progress(doing: str, done: int, total: int) -> None:
    # Thousands of files would otherwise fill the log.
    if done % max(1, total // 50) == 0:
        log.info("%s %s (%d of %d)", PROGRESS_MARK, doing, done + 1, total)


def log_counts(counts: dict[str, Any]) -> dict[str, Any]:
    """A task's counts stand in its log, and as its result."""
    log.info("Counts: %s", ", ".join(f"{name} {value}" for name, value in counts.items()))
    return counts


@contextmanager
def refusal_fails_task(advice: str = "") -> Iterator[None]:
    """A refusal needs a person, so a retry cannot help. Only a busy home is tried again."""
    gc.set_threshold(GC_THRESHOLD)  # a task has a process of its own
    try:
        yield
    except BusyError:
        raise
    except RefusalError as refusal:
        message = f"{refusal}\n{advice}".strip()
        log.error("%s", message)
        raise AirflowFailException(message) from None
