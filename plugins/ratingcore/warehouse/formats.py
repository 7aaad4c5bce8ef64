"""The version of a home's stored format, and the way from older ones to it."""

from collections.abc import Callable

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import durable

# It also says how a load was read and a release was made, so that a replay does the same.
FORMAT_VERSION = 2


def _as_it_is(home: Home) -> None:
    """The archive needs no change, and the warehouse is brought up to date as it is opened."""


# Each takes a home from the version that is its key to the next, and may be run twice.
MIGRATIONS: dict[int, Callable[[Home], None]] = {1: _as_it_is}


def require_known(home: Home) -> None:
    version = _version(home)
    if version is not None and version > FORMAT_VERSION:
        raise RefusalError(
            f"{home.root} has format {version}, and this ratingcore knows up to {FORMAT_VERSION}.\n"
            "Install a newer ratingcore. Nothing was changed."
        )


def bring_up_to_date(home: Home) -> None:
    version = _version(home)
    if version is None:
        _set_version(home, FORMAT_VERSION)
        return
    for older in range(version, FORMAT_VERSION):
        MIGRATIONS[older](home)
        _set_version(home, older + 1)


def _version(home: Home) -> int | None:
    if not home.format_file.exists():
        return None
    try:
        return int(durable.read_json(home.format_file)["format_version"])
    except (ValueError, KeyError, TypeError) as error:
        raise RefusalError(
            f"{home.format_file} is damaged: {error}.\nRestore it from a backup."
        ) from error


def _set_version(home: Home, version: int) -> None:
    durable.write_json(home.format_file, {"format_version": version})
