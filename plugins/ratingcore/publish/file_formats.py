"""Which format a file is written in."""

from collections.abc import Collection
from pathlib import Path

from ratingcore.errors import RefusalError

# These promise no format.
PLAIN_EXTENSIONS = ("", "txt")


def format_of(out: Path, asked: str | None, known: Collection[str], plain: str) -> str:
    """The one asked for, else the extension's. `plain` is that of a file with none, or .txt."""
    extension, names = out.suffix.lower().lstrip("."), ", ".join(known)
    if asked and asked not in known:
        raise RefusalError(f"There is no format {asked}.\nName one of {names}.")
    if not asked and extension not in (*known, *PLAIN_EXTENSIONS):
        raise RefusalError(
            f"The extension of {out.name} is not that of a format.\n"
            f"Change it, or give --format with one of {names}."
        )
    return asked or (extension if extension in known else plain)
