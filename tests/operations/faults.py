"""Runs a stage in a process of its own, which dies or finds the disk full at one of its writes."""

import errno
import multiprocessing
import os
import signal
import sys

from ratingcore import clock
from ratingcore.errors import RefusalError
from ratingcore.intake import inbox, isolation
from ratingcore.periods import sealed
from ratingcore.stages import load, publish, rate
from ratingcore.warehouse import database

STAGES = {"load": load.load, "rate": rate.rate, "publish": publish.publish}
FILE_WRITES = ("os.rename", "os.symlink", "shutil.rmtree", "os.chmod")
REFUSED = 3

# Forked from a server that has done the imports, a process starts at once.
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__])


def run_with_fault(fault, at_write, stage, *arguments):
    """The exit code, which is 0 if the stage has fewer writes than that."""
    process = _processes.Process(target=_run, args=(clock.now(), fault, at_write, stage, arguments))
    process.start()
    process.join()
    return process.exitcode


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _run(now, fault, at_write, stage, arguments):
    clock.now, inbox.RECENT_SECONDS = lambda: now, 0
    # The process that reads files writes nothing, and would take longer to start than the stage.
    isolation._ask = lambda request, caps: request[0](*request[1])
    writes = []

    def write(kind):
        # A row of like calls, as on each file of a folder, is one step.
        if kind != "os.chmod" or writes[-1:] != [kind]:
            writes.append(kind)
            if len(writes) == at_write:
                fault()

    def on_event(event, details):
        opens = (
            event == "open"
            and isinstance(details[0], str | os.PathLike)
            and details[2] & os.O_WRONLY
        )
        if event in FILE_WRITES or opens:
            write(event)

    def counted(function):
        def call(*given, **named):
            write(function.__name__)
            return function(*given, **named)

        return call

    database.Connection.commit = counted(database.Connection.commit)
    database.Connection.__exit__ = counted(database.Connection.__exit__)
    sealed.seal_period, sealed.seal_games = counted(sealed.seal_period), counted(sealed.seal_games)
    sys.addaudithook(on_event)
    try:
        STAGES[stage](*arguments)
    except (RefusalError, OSError):
        os._exit(REFUSED)
    os._exit(0 if len(writes) < at_write else REFUSED)
