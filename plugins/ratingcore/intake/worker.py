"""The child process that reads files, and the form of its answers. `isolation` is its caller."""

import io
import os
import pickle
import resource
import sys
import threading
import traceback
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import polars as pl

from ratingcore.errors import RefusalError

# A frame travels in pieces, so that neither process holds it twice.
ROWS_A_MESSAGE = 50_000


@dataclass(frozen=True)
class Failure:
    """An exception that no reader is meant to raise."""

    name: str
    traceback: str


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


def serve(descriptor: int) -> None:
    """Answers each request, a function and its arguments, until the parent is gone."""
    connection = Connection(descriptor)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # From here on the parent says what went wrong, in place of a library's last words.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    connection.send("ready")
    while True:
        send_answer(connection, _answer(*connection.recv()))


def _answer(reader: Any, arguments: tuple[object, ...]) -> object:
    try:
        return reader(*arguments)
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
