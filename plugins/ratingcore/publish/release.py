"""A release is a folder: the database, each list's files, and a record of what it is."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.series import FSE, SERIES
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import durable, journal, known_hashes
from ratingcore.warehouse.known_hashes import Hasher

DATABASE = "ratings.duckdb"
RECORD = "release.json"
MANIFEST = "manifest.json"

# How long a draft waits for its approval in Airflow.
DRAFT_DAYS = 3


@dataclass(frozen=True)
class Release:
    release_id: str
    parent_id: str | None
    format_version: int
    code_version: str
    # What it was made from
    run_id: str
    built_on: str
    loaded_through: int
    rulebook: str
    # What it holds. The lists and the summary are those of the first series.
    new_lists: list[str]
    last_list: str
    published_on: dict[str, str]
    files: dict[str, str]  # the hash of each file but the records
    summary: dict[str, Any]
    checks: list[dict[str, Any]]
    # Stamped at publication
    published_at: str | None = None
    acknowledgement: str | None = None
    approved_by: str | None = None
    first_series: str = FSE.name
    # By name: the `new_lists`, `last_list`, `published_on` and `summary` of each further series
    further_series: dict[str, dict[str, Any]] = field(default_factory=dict)
    omits_suppressed: bool = False
    # Of a new edition: the `series`, `list_id`, `edition`, `reason`
    supersedes: dict[str, Any] | None = None

    @property
    def parts(self) -> dict[str, "Release"]:
        """The release as each series sees it, with its own lists and summary."""
        own = {self.first_series: {}, **self.further_series}
        return {
            name: replace(self, first_series=name, further_series={}, **values)
            for name, values in own.items()
        }

    def last_list_of(self, series: str) -> str:
        """Empty if that series has no list yet."""
        return self.parts[series].last_list if series in self.parts else ""

    @property
    def adds_lists(self) -> bool:
        return any(part.new_lists for part in self.parts.values())

    @property
    def running(self) -> "Release":
        """The part of the first series that has not ended, which knows what is held or awaited."""
        settings = parse_series(self.rulebook)
        running = (
            part
            for name, part in self.parts.items()
            if not settings[name].has_ended_by(part.last_list)
        )
        return next(running, self)

    def schema_of(self, series: str) -> str:
        return schema_of(series, self.first_series)

    def lists_folder(self, series: str) -> str:
        return lists_folder(series, self.first_series)

    def parsed(self, list_id: str) -> RatingList:
        """One of the first series' lists."""
        return SERIES[self.first_series].lists.parse(list_id)

    @property
    def title(self) -> str:
        """Its last lists, as in `2025-03, fide 2025-04`."""
        return ", ".join(
            self.named(name, part.last_list) for name, part in self.parts.items() if part.last_list
        )

    def named(self, series: str, list_id: str) -> str:
        return list_id if series == self.first_series else f"{series} {list_id}"

    @property
    def findings(self) -> list[dict[str, Any]]:
        return [each for each in self.checks if each["failures"] and each["kind"] != "warning"]

    @property
    def warnings(self) -> list[dict[str, Any]]:
        """The failed dbt tests of severity `warn`, which block nothing."""
        return [each for each in self.checks if each["failures"] and each["kind"] == "warning"]

    @property
    def is_only_a_preview(self) -> bool:
        return any(
            part.parsed(part.last_list).period_end.isoformat() >= self.built_on
            for part in self.parts.values()
            if part.last_list
        )

    def publication_days(self) -> dict[str, date]:
        return {list_id: date.fromisoformat(day) for list_id, day in self.published_on.items()}


def schema_of(series: str, first_series: str) -> str:
    """Where a series' tables are stored."""
    return "main" if series == first_series else series


def lists_folder(series: str, first_series: str) -> str:
    return "lists" if series == first_series else f"{series}/lists"


def edition_folder(edition: int) -> str:
    """Where a superseded edition stays, within its list's folder."""
    return f"edition-{edition}"


def candidate_folder(home: Home) -> Path:
    return home.releases / "candidate"


def read(folder: Path) -> Release:
    try:
        return Release(**durable.read_json(folder / RECORD))
    except (ValueError, TypeError) as error:
        raise RefusalError(
            f"{folder / RECORD} is damaged: {error}.\nRun `ratingcore rebuild`."
        ) from error


def write(folder: Path, release: Release) -> None:
    durable.write_json(folder / RECORD, asdict(release))


def published(home: Home) -> Release | None:
    return read(home.published) if (home.published / RECORD).exists() else None


def latest_releases(home: Home) -> Iterator[Release]:
    """All that were published, as the journal has them, newest first."""
    return (Release(**entry["release"]) for entry in journal.latest_publications(home))


def waiting_draft(home: Home) -> Release | None:
    """The audited draft that could be published now. There is one at most."""
    current = published(home)
    parent_id = current.release_id if current else None
    for folder in home.releases.glob("[0-9a-f]" * 12):
        # A run may be removing it.
        with suppress(FileNotFoundError):
            if (found := read(folder)).parent_id == parent_id:
                return found
    return None


def published_database(home: Home) -> Path:
    """The database that readers open. It is resolved, so that a swap cannot move it under them."""
    path = (home.published / DATABASE).resolve()
    if not path.exists():
        raise RefusalError(
            f"Nothing is published in {home.root}.\n"
            "Publish with `ratingcore run`, or name another home with --home."
        )
    return path


def hashes(folder: Path, hasher: Hasher = durable.sha256_of) -> dict[str, str]:
    paths = sorted(path for path in folder.rglob("*") if path.name not in (RECORD, MANIFEST))
    found = zip(paths, durable.sha256_of_each(paths, hasher), strict=True)
    return {path.relative_to(folder).as_posix(): sha256 for path, sha256 in found if sha256}


def hashes_of_draft(home: Home, folder: Path) -> dict[str, str]:
    """The same, without reading again the large files of earlier lists."""
    with known_hashes.hasher(home, "lists", are_linked=True) as known:
        return hashes(
            folder, lambda path: durable.sha256_of(path) if path.name == DATABASE else known(path)
        )


def record_hashes(folder: Path) -> dict[str, str]:
    records = [folder / RECORD, *sorted(folder.glob(f"**/lists/*/{MANIFEST}"))]
    return {path.relative_to(folder).as_posix(): durable.sha256_of(path) for path in records}


def prune(home: Home) -> None:
    """Removes drafts and old releases. The one before stays for those still reading it."""
    current = published(home)
    kept = (current.release_id, current.parent_id) if current else ()
    for folder in home.releases.glob("[!.]*"):
        if folder.name not in kept:
            shutil.rmtree(folder)
