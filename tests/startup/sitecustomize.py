"""On PYTHONPATH, this runs first in each Python process that a test starts."""

import gc
import os
import sys

LOOPBACK = (None, "", "localhost", "127.0.0.1", "::1", os.uname().nodename)


def refuse_outside(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in LOOPBACK:
        with open(os.environ["OUTSIDE_LOG"], "a") as log:  # noqa: PTH123
            log.write(f"{host} from {sys.argv}\n")
        raise OSError(f"{host} is not loopback")


if "OUTSIDE_LOG" in os.environ:
    sys.addaudithook(refuse_outside)

# As our own command does. A quarter of dbt's and Airflow's start is the search for garbage.
gc.set_threshold(100_000)
