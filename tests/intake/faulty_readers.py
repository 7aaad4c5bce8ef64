"""Readers that go wrong in each way, for the worker to run."""

import os
import signal
import threading


def process_id(path):
    return os.getpid()


def abort(path, *_):
    os.abort()


def fail(path):
    raise KeyError("round")


def hoard(path):
    _held = b"x" * 600_000_000
    threading.Event().wait()


def hang(path):
    threading.Event().wait()


def tell_and_hang(path):
    path.with_suffix(".pid").write_text(str(os.getpid()))
    hang(path)


def be_killed(path):
    os.kill(os.getpid(), signal.SIGKILL)


def be_terminated_once(path):
    if path.read_text() != "again":
        path.write_text("again")
        os.kill(os.getpid(), signal.SIGTERM)
    return "read"
