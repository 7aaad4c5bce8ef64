"""On PYTHONPATH, this notes and stops each attempt of a Python process to leave loopback."""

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


sys.addaudithook(refuse_outside)
