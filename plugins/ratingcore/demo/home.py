"""The demo's home, which is never one that holds anything real."""

import json
import shutil
from pathlib import Path

from ratingcore.demo.federation import write_inbox, write_inbox_of_all_series
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion import receipts
from ratingcore.lists import RatingList
from ratingcore.series import FSE, SERIES
from ratingcore.warehouse import durable, journal

MARKER = "demo.json"
SITE = "site"
ACCOUNT_PREFIX = "demo-"
ALL_SERIES_RULEBOOK = f"series = {json.dumps(list(SERIES))}\n".encode()


def site_folder(home: Home, series: str) -> Path:
    return home.root / (SITE if series == FSE.name else f"{SITE}-{series}")


def is_demo(home: Home) -> bool:
    """Whether it holds only what the demo made, and what its accounts sent as a trial."""
    marker = home.root / MARKER
    has_own_rules = home.rulebook.exists() and home.rulebook.read_bytes() != ALL_SERIES_RULEBOOK
    if not marker.exists() or has_own_rules:
        return False
    loaded = {
        change["sha256"]
        for entry in journal.loads(home)
        for change in entry["changes"]
        if change["sha256"] and "receipt" not in entry
    }
    senders = {receipt.sent_by for receipt in receipts.all_receipts(home)}
    is_made_up = loaded | _inbox_hashes(home) <= set(durable.read_json(marker))
    return is_made_up and all(sender.startswith(ACCOUNT_PREFIX) for sender in senders)


def prepare_demo_home(home: Home, through: RatingList, all_series: bool = False) -> None:
    """Leaves a home with nothing in it but the made-up inbox, and a rulebook for `all_series`."""
    if home.root.exists() and any(home.root.iterdir()) and not is_demo(home):
        raise RefusalError(
            f"{home.root} holds files that the demo did not make, and is left as it is.\n"
            "Give the demo an empty folder with --home."
        )
    with home.lock():
        sites = [site_folder(home, series) for series in SERIES]
        for path in (
            home.inbox,
            home.archive,
            home.releases,
            home.reports,
            home.web_office,
            *sites,
        ):
            shutil.rmtree(path, ignore_errors=True)
        for path in (home.published, home.rulebook, *home.root.glob(f"{home.warehouse.name}*")):
            path.unlink(missing_ok=True)
        durable.write_json(home.root / MARKER, [])
        if all_series:
            home.rulebook.write_bytes(ALL_SERIES_RULEBOOK)
        (write_inbox_of_all_series if all_series else write_inbox)(home.inbox, through)
        durable.write_json(home.root / MARKER, sorted(_inbox_hashes(home)))


def _inbox_hashes(home: Home) -> set[str]:
    sent = {home.inbox / receipts.FOLDER / each for each in receipts.ids_in(home.inbox)}
    paths = (path for path in home.inbox.rglob("*") if path.is_file() and path.parent not in sent)
    return set(map(durable.sha256_of, paths))
