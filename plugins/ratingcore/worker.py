"""A child process that calls functions for its parent, and the form of its answers."""

import atexit
import gc
import importlib
import io
import os
import pickle
import resource
import subprocess
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any

import polars as pl

from ratingcore import GC_THRESHOLD
from ratingcore.errors import RefusalError

# A frame travels in pieces, so that neither process holds it twice.
ROWS_A_MESSAGE = 50_000
_SERVE = "import ratingcore.worker as worker; worker.serve({}, {!r})"


@dataclass(frozen=True)
class Failure:
    """An exception that no called function is meant to raise."""

    name: str
    traceback: str


class Worker:
    """It imports the module while its parent goes on."""

    def __init__(self, module: str) -> None:
        self.connection, theirs = Pipe()
        self._is_ready = False
        with theirs:
            # Popen, as multiprocessing starts no child from a daemonic process such as a task's.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE.format(theirs.fileno(), module)],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                # Ctrl-C is for the parent.
                start_new_session=True,
            )

    def has_started(self) -> bool:
        """Waits until it has, or has died."""
        with suppress(EOFError, OSError):
            self._is_ready = self._is_ready or self.connection.recv()
        return self._is_ready

    def close_pipes(self) -> None:
        self.connection.close()
        if self.process.stdin:
            self.process.stdin.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.close_pipes()


class SharedWorker:
    """One worker for the whole process, which starts when it is first wanted."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._lock = threading.RLock()
        self._worker: Worker | None = None
        atexit.register(self.stop)
        os.register_at_fork(after_in_child=self._forget)

    def start(self) -> None:
        """Without waiting for it."""
        if not self._worker:
            with self.taken():
                pass

    @contextmanager
    def taken(self) -> Iterator[Worker]:
        """For one caller at a time."""
        with self._lock:
            worker = self._worker = self._worker or Worker(self._module)
            try:
                yield worker
            except BaseException:
                # After an interrupt too, or the next request would get this one's answer.
                self.stop()
                raise

    def stop(self) -> None:
        """Frees its memory. The next request starts another."""
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()

    def _forget(self) -> None:
        """A forked process must neither talk to its parent's worker nor keep it alive."""
        if self._worker:
            self._worker.close_pipes()
        self._lock, self._worker = threading.RLock(), None


def send_answer(connection: Connection, answer: object) -> None:
    frames: list[pl.DataFrame] = []

    class WithoutFrames(pickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            if not isinstance(value, pl.DataFrame):
                return None
            frames.append(value)
            return value.height if value.width else -1

    outline = io.BytesIO()
    WithoutFrames(outline).dump(answer)
    connection.send_bytes(outline.getvalue())
    for frame in frames:
        for start in range(0, frame.height or bool(frame.width), ROWS_A_MESSAGE):
            piece = frame.slice(start, ROWS_A_MESSAGE)
            connection.send_bytes(piece.write_ipc_stream(None).getbuffer())


def receive_answer(connection: Connection) -> Any:
    class WithFrames(pickle.Unpickler):
        def persistent_load(self, height: int) -> pl.DataFrame:
            if height < 0:
                return pl.DataFrame()
            starts = range(0, height or 1, ROWS_A_MESSAGE)
            return pl.concat([pl.read_ipc_stream(connection.recv_bytes()) for _ in starts])

    return WithFrames(io.BytesIO(connection.recv_bytes())).load()


def serve(descriptor: int, module: str) -> None:
    """Answers each request, a function and its arguments, until the parent is gone."""
    connection = Connection(descriptor)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threshold = gc.get_threshold()
    gc.set_threshold(GC_THRESHOLD)
    importlib.import_module(module)
    gc.freeze()
    gc.set_threshold(*threshold)
    # From here on the parent says what went wrong, in place of a library's last words.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    connection.send(True)
    while True:
        send_answer(connection, _answer(*connection.recv()))


def _answer(function: Any, arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except RefusalError as refusal:
        return refusal
    except BaseException as error:  # a panic in a Rust library is no Exception
        # With a number, it is the system's word on the disk and not on the file's content.
        if isinstance(error, OSError) and error.errno:
            return error
        return Failure(type(error).__name__, traceback.format_exc())


def _end_with_parent() -> None:
    """The parent writes nothing to this pipe, which closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
