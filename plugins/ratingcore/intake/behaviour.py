"""Which archive format's reading is in force, so that an older archive replays as it was read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NEWEST_FORMAT = 2

_format_version = ContextVar("format_version", default=NEWEST_FORMAT)


def since(format_version: int) -> bool:
    """Whether a change that came with this format applies. Never cache what depends on it."""
    return _format_version.get() >= format_version


@contextmanager
def reading_as(format_version: int) -> Iterator[None]:
    token = _format_version.set(format_version)
    try:
        yield
    finally:
        _format_version.reset(token)
