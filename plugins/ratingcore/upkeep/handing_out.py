"""Builds the pages and exports of the published release, and swaps them in whole."""

import shutil
import tempfile
from datetime import date
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.publish.handout import export_list
from ratingcore.site.build import build_site
from ratingcore.warehouse import durable
from ratingcore.warehouse.stage_log import logged

CURRENT = "current"
_BUILD = "ratingcore-build-"
_BUILT_FROM = "release.sha256"


@logged(dict)
def hand_out(
    home: Home, folder: Path, today: date, progress: Progress = silently
) -> dict[str, int]:
    """`folder/current/SERIES/` is a site, with `exports/`. Returns each one's players."""
    published = release.published(home)
    if published is None:
        raise RefusalError("No list is published yet.\nThe pages follow the first.")
    folder.mkdir(parents=True, exist_ok=True)
    built = Path(tempfile.mkdtemp(prefix=_BUILD, dir=folder))
    built.chmod(0o755)
    (built / _BUILT_FROM).write_text(_identity(home), encoding="ascii")
    players = {}
    for series in filter(published.last_list_of, published.parts):
        players[series] = build_site(home, built / series, today, progress, series)
        list_id, exports = published.last_list_of(series), built / series / "exports"
        exports.mkdir()
        for kind in ("csv", "xlsx", "pdf"):
            export_list(home, list_id, exports / f"{list_id}.{kind}", today, series=series)
    (link := built / CURRENT).symlink_to(built.name)
    link.replace(folder / CURRENT)
    for old in set(folder.glob(f"{_BUILD}*")) - {built}:
        shutil.rmtree(old, ignore_errors=True)
    return players


def is_current(home: Home, folder: Path) -> bool:
    mark = folder / CURRENT / _BUILT_FROM
    return mark.exists() and mark.read_text(encoding="ascii") == _identity(home)


def _identity(home: Home) -> str:
    """An erasure changes the record, though it may keep the release's id."""
    return durable.sha256_of(home.published / release.RECORD)
