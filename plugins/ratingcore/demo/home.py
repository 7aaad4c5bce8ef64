"""The demo's home, which is never one that holds anything real."""

import shutil

from ratingcore.demo.federation import write_inbox
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.warehouse import durable, journal

MARKER = "demo.json"
SITE = "site"


def prepare_demo_home(home: Home, through: RatingList) -> None:
    """Leaves a home with nothing in it but the made-up inbox."""
    if home.root.exists() and any(home.root.iterdir()):
        _require_only_demo_data(home)
    with home.lock():
        for path in (home.inbox, home.archive, home.releases, home.reports, home.root / SITE):
            shutil.rmtree(path, ignore_errors=True)
        for path in (home.published, *home.root.glob(f"{home.warehouse.name}*")):
            path.unlink(missing_ok=True)
        durable.write_json(home.root / MARKER, [])
        write_inbox(home.inbox, through)
        durable.write_json(home.root / MARKER, sorted(_inbox_hashes(home)))


def _require_only_demo_data(home: Home) -> None:
    marker = home.root / MARKER
    if marker.exists() and not home.rulebook.exists():
        loaded = {
            change["sha256"]
            for entry in journal.entries(home, "load")
            for change in entry["changes"]
            if change["sha256"]
        }
        if loaded | _inbox_hashes(home) <= set(durable.read_json(marker)):
            return
    raise RefusalError(
        f"{home.root} holds files that the demo did not make, and is left as it is.\n"
        "Give the demo an empty folder with --home."
    )


def _inbox_hashes(home: Home) -> set[str]:
    return {durable.sha256_of(path) for path in home.inbox.rglob("*") if path.is_file()}
