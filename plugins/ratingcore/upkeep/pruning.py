"""Removes old reports, logs and backups."""

import shutil
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.upkeep.backup import UNFINISHED
from ratingcore.warehouse import stage_log

KEPT = timedelta(days=90)
BACKUPS_KEPT = 14


def prune_reports(home: Home, logs: Iterable[Path], now: datetime) -> int:
    """The report of a run that published a list stays. `logs` are folders of Airflow's."""
    stage_log.forget_before(home, now - KEPT)
    releases = release.latest_releases(home)
    lasting = {home.report_of(each.run_id) for each in releases if each.adds_lists}
    reports = set(home.reports.glob("[0-9]*.html")) - lasting
    reports |= set(home.dbt_results.glob("*.json"))
    ours = (path for folder in logs for path in folder.rglob("*.log"))
    oldest = (now - KEPT).timestamp()
    return _remove(path for path in (*reports, *ours) if path.stat().st_mtime < oldest)


def backup_name(now: datetime) -> str:
    return f"ratingcore-{now:%Y%m%d-%H%M%S}.zip"


def prune_backups(folder: Path, now: datetime) -> int:
    """And what a backup that was killed has left."""
    for left in folder.glob(f"{UNFINISHED}*"):
        if left.stat().st_mtime < (now - timedelta(days=1)).timestamp():
            shutil.rmtree(left)
    return _remove(
        sorted(folder.glob(f"ratingcore-{'[0-9]' * 8}-{'[0-9]' * 6}.zip"))[:-BACKUPS_KEPT]
    )


def _remove(paths: Iterable[Path]) -> int:
    old = list(paths)
    for path in old:
        path.unlink()
    return len(old)
