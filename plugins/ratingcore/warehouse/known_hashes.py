"""The hashes of large files, remembered for as long as the file system says that they are the same.

`verify` does not ask here, and reads every byte.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ratingcore.home import Home
from ratingcore.warehouse import durable

Hasher = Callable[[Path], str]

# Smaller files, which are all that a federation of Swiss size has, are read each time.
LEAST_BYTES = 1_000_000
# Some file systems count in steps of two seconds, and a second write within one would not show.
SETTLED_SECONDS = 2


@contextmanager
def hasher(home: Home, name: str, are_linked: bool = False) -> Iterator[Hasher]:
    """Files that `are_linked` into each release change their status then, but not their date."""
    record = home.cache / f"hashes-{name}.json"
    known: dict[str, str] = {}
    with suppress(OSError, ValueError):
        known = durable.read_json(record)
    seen = {}

    def sha256_of(path: Path) -> str:
        status = path.stat()
        changed_ns = status.st_mtime_ns if are_linked else status.st_ctime_ns
        if status.st_size < LEAST_BYTES or changed_ns > time.time_ns() - SETTLED_SECONDS * 1e9:
            return durable.sha256_of(path)
        look = f"{status.st_dev} {status.st_ino} {status.st_size} {status.st_mtime_ns} {changed_ns}"
        seen[look] = known.get(look) or durable.sha256_of(path)
        return seen[look]

    yield sha256_of
    if seen != known:
        durable.write_json(record, seen)
