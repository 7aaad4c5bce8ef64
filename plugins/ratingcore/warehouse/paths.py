"""A home's path may hold signs that our tools take for part of a URL or a template."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home


def require_writable(home: Home) -> None:
    """DuckDB puts its log at the first `?`, and reads `\\` as `/`, even behind a link."""
    if found := re.search(r"[?\\]", str(home.root.resolve())):
        raise RefusalError(
            f"DuckDB cannot write under {home.root}, since the path has a {found[0]} in it.\n"
            "Rename that folder, or name another home with --home. Nothing was changed."
        )


@contextmanager
def under_plain_path(home: Home) -> Iterator[Home]:
    """The same home, through a temporary link if its own path has such signs."""
    if re.fullmatch(r"[\w/. -]+", str(home.root)):
        yield home
        return
    with tempfile.TemporaryDirectory(prefix="ratingcore-") as folder:
        link = Path(folder, "home")
        link.symlink_to(home.root.resolve())
        yield Home(link)
