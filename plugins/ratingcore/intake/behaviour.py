"""What a reading depends on besides the file: the archive's format, and the home's series.

An older archive must replay as it was read.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ratingcore.series import FSE, SERIES
from ratingcore.warehouse.formats import FORMAT_VERSION

NEWEST_FORMAT = FORMAT_VERSION
DEFAULT_SERIES: tuple[str, ...] = (FSE.name,)

_format_version = ContextVar("format_version", default=NEWEST_FORMAT)
_series = ContextVar("series", default=DEFAULT_SERIES)


def since(format_version: int) -> bool:
    """Whether a change that came with this format applies. Never cache what depends on it."""
    return _format_version.get() >= format_version


def home_series() -> tuple[str, ...]:
    """In the rulebook's order. Format 1 knew only the Swiss one."""
    return _series.get() if since(2) else DEFAULT_SERIES


def has_fide_series() -> bool:
    return any(SERIES[name].regulation == "fide" for name in home_series())


@contextmanager
def reading_as(
    format_version: int = NEWEST_FORMAT, series: tuple[str, ...] = DEFAULT_SERIES
) -> Iterator[None]:
    format_token, series_token = _format_version.set(format_version), _series.set(series)
    try:
        yield
    finally:
        _format_version.reset(format_token)
        _series.reset(series_token)
