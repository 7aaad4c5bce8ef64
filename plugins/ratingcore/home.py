"""The folder that holds all state, and its lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ratingcore.errors import BusyError

LOCK_WAIT_SECONDS = 5


@dataclass(frozen=True)
class Home:
    root: Path
    is_replay: bool = False  # then it borrows another home's journal

    @classmethod
    def locate(cls, given: Path | str | None = None) -> Self:
        root = given or os.environ.get("RATINGCORE_HOME") or "ratingcore-home"
        return cls(Path(root).expanduser().resolve())

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def archive(self) -> Path:
        return self.root / "archive"

    @property
    def journal(self) -> Path:
        return self.archive / "journal"

    @property
    def format_file(self) -> Path:
        """It lies in the archive, so that a backup of that alone says what it is."""
        return self.archive / "format.json"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def further_series(self) -> Path:
        """Each series but the first has a warehouse of its own in here."""
        return self.root / "series"

    def warehouse_of_further(self, series: str) -> Path:
        return self.further_series / series / self.warehouse.name

    def warehouses(self) -> list[Path]:
        """Those that there are."""
        further = self.further_series.glob(f"*/{self.warehouse.name}")
        return [path for path in (self.warehouse, *further) if path.exists()]

    @property
    def releases(self) -> Path:
        return self.root / "releases"

    @property
    def published(self) -> Path:
        return self.root / "published"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    @property
    def refusals(self) -> Path:
        """The refused files as of the last load, for readers who must not open the warehouse."""
        return self.reports / "refused.json"

    @property
    def reported_refusals(self) -> Path:
        """Those of which Airflow has told someone."""
        return self.reports / "refused-and-reported.json"

    @property
    def stage_log(self) -> Path:
        """A line of JSON for each stage that has ended."""
        return self.reports / "stages.jsonl"

    @property
    def dbt_results(self) -> Path:
        return self.reports / "dbt"

    @property
    def register_changes(self) -> Path:
        """What the last draft changes in the register, for the same readers."""
        return self.reports / "register.json"

    @property
    def airflow(self) -> Path:
        """The local Airflow's own database, logs and password."""
        return self.root / "airflow"

    @property
    def rulebook(self) -> Path:
        return self.root / "rulebook.toml"

    @property
    def invoice_settings(self) -> Path:
        return self.root / "invoices.toml"

    @property
    def models(self) -> Path:
        """The analysts' own dbt models, which each release publishes."""
        return self.root / "models"

    @property
    def cache(self) -> Path:
        """What our tools leave behind. It can be deleted at any time between runs."""
        return self.root / "cache"

    @property
    def snapshots(self) -> Path:
        """A copy of each warehouse as the last writer left it, so that readers never wait."""
        return self.cache / "snapshots"

    @property
    def web_office(self) -> Path:
        """The web office's accounts, its jobs, and the uploads that have not been sent yet."""
        return self.root / "office"

    @property
    def accounts(self) -> Path:
        return self.web_office / "accounts.sqlite3"

    @property
    def set_aside(self) -> Path:
        """What a rebuild found that the archive does not know of."""
        return self.root / "set-aside"

    def report_of(self, run_id: str) -> Path:
        return self.reports / f"{run_id}.html"

    def rulebook_text(self) -> str:
        """The values that override the default rulebook, if there are any."""
        if not self.rulebook.exists():
            return ""
        return self.rulebook.read_text(encoding="utf-8-sig", errors="replace")

    @contextmanager
    def lock(self, wait: bool = True) -> Iterator[None]:
        """One writer at a time. A holder may take it again, and it dies with its process."""
        from filelock import FileLock, Timeout  # so that importing the package stays quick

        self.root.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.root / ".lock", is_singleton=True)
        try:
            held = lock.acquire(timeout=LOCK_WAIT_SECONDS if wait else 0)
        except Timeout as error:
            raise BusyError(
                f"Another run is writing to {self.root}.\nTry again when it has ended."
            ) from error
        with held:
            yield
