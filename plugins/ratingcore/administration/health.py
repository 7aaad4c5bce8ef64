"""What someone on call needs to know of a home. It waits for no run."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from ratingcore.administration.status import Status, status_of
from ratingcore.home import Home
from ratingcore.intake.limits import MB
from ratingcore.warehouse import journal, stage_log
from ratingcore.warehouse.stage_log import Ended


@dataclass(frozen=True)
class Health:
    statuses: list[Status]  # of each series
    stages: list[Ended]  # oldest first
    quiet_days: int | None  # since the inbox last changed
    megabytes: dict[str, int]  # by part of the home
    free_megabytes: int

    def latest(self, stage: str) -> Ended | None:
        return next((each for each in reversed(self.stages) if each.stage == stage), None)

    def alarms(self, most_quiet_days: int) -> list[str]:
        """What no failing task would tell."""
        found = [
            f"List {each.next_list} of {each.series} was due on {each.next_publication_date}."
            for each in self.statuses
            if each.is_overdue
        ]
        if self.quiet_days is not None and self.quiet_days >= most_quiet_days:
            found.append(f"No file has come for {self.quiet_days} days.")
        return found

    def gauges(self) -> dict[str, float]:
        found: dict[str, float] = {
            "refused_files": len(self.statuses[0].refused),
            "quiet_days": self.quiet_days or 0,
            "megabytes": sum(self.megabytes.values()),
            "free_megabytes": self.free_megabytes,
        }
        for each in self.statuses:
            found |= {
                f"{each.series}.held": len(each.held),
                f"{each.series}.awaited": len(each.awaited),
                f"{each.series}.review_items": len(each.review_items),
                f"{each.series}.is_overdue": int(each.is_overdue),
            }
        return found | {f"{each.stage}.seconds": each.seconds for each in self.stages}


def health_of(home: Home, today: date) -> Health:
    first, last_load = status_of(home, today), journal.latest(home, "load")
    parts = (home.archive, home.warehouse, home.further_series, home.releases, home.reports)
    return Health(
        [first, *(status_of(home, today, name) for name in first.other_series)],
        stage_log.read(home),
        (today - datetime.fromisoformat(last_load["at"]).date()).days if last_load else None,
        {path.name: _size(path) // MB for path in (*parts, home.cache, home.airflow)},
        shutil.disk_usage(home.root).free // MB,
    )


def _size(place: Path) -> int:
    total = 0
    for path in (place, *place.rglob("*")):
        with suppress(FileNotFoundError):  # a run may be removing it
            total += path.lstat().st_size
    return total
