"""Names for files that are about a code or an id."""

import hashlib
import re
from functools import cache

LONGEST_NAME = 80


@cache
def file_name(identifier: str) -> str:
    """An id as a name that is safe in any address and file system, and leads out of no folder."""
    name = re.sub(
        rb"[^A-Za-z0-9-]", lambda byte: b"_%02X" % byte[0][0], identifier.encode()
    ).decode()
    if len(name) <= LONGEST_NAME:
        return name
    return f"{name[:40]}__{hashlib.sha256(identifier.encode()).hexdigest()[:16]}"
