"""Reads files in a child process, so that no file can take its caller down."""

import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import psutil

from ratingcore.errors import RefusalError
from ratingcore.intake.behaviour import DEFAULT_SERIES, NEWEST_FORMAT
from ratingcore.intake.caps import Caps, caps_for
from ratingcore.intake.limits import MB
from ratingcore.intake.read import read_file
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.worker import Failure, SharedWorker, Worker, receive_answer

POLL_SECONDS = 0.02
# Memory that a large file leaves behind would count against the next one.
MOST_IDLE_MEMORY = 400 * MB
_FROM_OUTSIDE = {-signal.SIGTERM, -signal.SIGKILL, -signal.SIGINT, -signal.SIGHUP}
_REMEDY = (
    "Save or export it again. From a workbook, copy only the table into a new one, "
    "or save it as CSV."
)

Answer = TypeVar("Answer")

_reader = SharedWorker("ratingcore.intake.read")


class ReaderStoppedError(Exception):
    """The reader died, failed or passed a cap. Only the file that it was reading is lost."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.problem.cause} {self.problem.remedy}"


def read_isolated(
    path: Path,
    name: str | None = None,
    format_version: int = NEWEST_FORMAT,
    series: tuple[str, ...] = DEFAULT_SERIES,
    sheet: str | None = None,
) -> Submission:
    """As `read_file`, but it may raise ReaderStoppedError."""
    return run_isolated(read_file, path, name, format_version, series, sheet)


def stopped_submission(problem: Problem) -> Submission:
    """The file may have been any table, so its refusal must block as an unknown table's does."""
    return Submission(Kind.UNKNOWN_TABLE, "unknown", problems=(problem,))


def read_or_refuse(
    path: Path,
    series: tuple[str, ...] = DEFAULT_SERIES,
    name: str | None = None,
    sheet: str | None = None,
) -> Submission:
    """For a caller that keeps no record of a stopped reader."""
    try:
        return read_isolated(path, name, series=series, sheet=sheet)
    except ReaderStoppedError as stopped:
        return stopped_submission(stopped.problem)


def run_or_refuse(
    name: str, reader: Callable[..., Answer], path: Path, *arguments: object
) -> Answer:
    """As `run_isolated`, but a reader that stops is a refusal of the file of that name."""
    try:
        return run_isolated(reader, path, *arguments)
    except ReaderStoppedError as stopped:
        raise RefusalError(stopped.problem.describe(name)) from stopped


def run_isolated(reader: Callable[..., Answer], path: Path, *arguments: object) -> Answer:
    """Calls a module's function on a file. Its RefusalError or OSError is raised here."""
    request, caps = (reader, (path.absolute(), *arguments)), caps_for(path)
    try:
        answer = _ask(request, caps)
    except _EndedFromOutsideError:
        # Only if it happens again is the file to blame.
        answer = _ask(request, caps)
    if isinstance(answer, Failure):
        stopped = ReaderStoppedError(_problem(f"The reader failed on this file ({answer.name})."))
        stopped.add_note(answer.traceback)
        raise stopped
    if isinstance(answer, RefusalError | OSError):
        raise answer
    return cast(Answer, answer)


def start_worker() -> None:
    """Ahead of the first file, so that it need not wait."""
    _reader.start()


def stop_worker() -> None:
    """Frees the worker's memory. The next file starts another."""
    _reader.stop()


class _EndedFromOutsideError(ReaderStoppedError):
    pass


def _ask(request: object, caps: Caps) -> Any:
    with _reader.taken() as worker:
        if not worker.has_started():
            raise RefusalError(
                "The process that reads files could not be started.\n"
                "Check that the machine has free memory, and that the installation is whole."
            )
        try:
            worker.connection.send(request)
            _await_answer(worker, caps)
            answer = receive_answer(worker.connection)
        except (EOFError, OSError):
            raise _death(worker.process.wait()) from None
        if isinstance(answer, Failure) or _memory_bytes(worker) > MOST_IDLE_MEMORY:
            stop_worker()
    return answer


def _await_answer(worker: Worker, caps: Caps) -> None:
    # Polls are counted and the clock is not read, so a suspended machine loses no time.
    for _ in range(round(caps.seconds / POLL_SECONDS)):
        if worker.connection.poll(POLL_SECONDS):
            return
        if _memory_bytes(worker) > caps.memory_bytes:
            raise _past_cap(f"{caps.memory_bytes / MB:,.0f} MB of memory")
    raise _past_cap(f"{caps.seconds:,} seconds")


def _memory_bytes(worker: Worker) -> int:
    try:
        return psutil.Process(worker.process.pid).memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def _problem(cause: str) -> Problem:
    return Problem("error", None, cause, _REMEDY)


def _past_cap(cap: str) -> ReaderStoppedError:
    cause = f"Reading the file takes more than {cap}, the limit for a file of its size."
    return ReaderStoppedError(_problem(cause))


def _death(exit_code: int) -> ReaderStoppedError:
    names = {-number: number.name for number in signal.Signals}
    how = names.get(exit_code, f"exit code {exit_code}")
    if exit_code in _FROM_OUTSIDE:
        cause = f"The system ended the reader twice on this file ({how}), as when memory runs out."
        return _EndedFromOutsideError(_problem(cause))
    return ReaderStoppedError(_problem(f"The reader crashed on this file ({how})."))
