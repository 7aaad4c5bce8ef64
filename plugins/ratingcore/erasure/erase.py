"""An erasure is prepared beside the home, proved by a replay, and only then put in place."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ratingcore.erasure.accounts import account_updates
from ratingcore.erasure.archive import stage_archive, stage_journal
from ratingcore.erasure.person import Person, find_member, find_person
from ratingcore.errors import RefusalError
from ratingcore.explanation.search import describe
from ratingcore.home import Home
from ratingcore.ingestion import receipts
from ratingcore.progress import Progress, silently
from ratingcore.publish import erasure, release
from ratingcore.stages import access
from ratingcore.stages.clean import clean
from ratingcore.stages.load import last_inboxes, load_if_changed
from ratingcore.stages.rebuild import load_the_rest
from ratingcore.stages.replay import replayed, side_by_side
from ratingcore.warehouse import archive, database, journal, run, snapshot

_DIFFERING = """
    select min(list_id) from (
        (from published.{0}.rating_history except from replayed.{0}.rating_history)
        union all
        (from replayed.{0}.rating_history except from published.{0}.rating_history)
    )
"""


@dataclass(frozen=True)
class Erased:
    codes: list[str]
    redacted_files: int
    still_named_in: list[Path]  # files that are not ours to change. They may name a namesake


def who_would_be_erased(home: Home, member: str) -> tuple[str, str]:
    """The code and a description, as of the last run."""
    with snapshot.reading(home) as connection:
        if not database.has_table(connection, "staging", "stg_members"):
            raise snapshot.no_run_yet(home)
        found = find_member(connection, member)
    return found["member_code"], describe(found)


def erase(home: Home, member: str, progress: Progress = silently) -> Erased:
    who_would_be_erased(home, member)
    with access.writing(home):
        archive.require_whole(home)
        load_if_changed(home)
        inboxes = list(last_inboxes(home))
        progress("Cleaning (dbt)", 0, 1)
        release.prune(home)
        clean(home)
        with access.warehouse(home) as connection:
            person = find_person(home, connection, member)
            announced = database.frame(
                connection, "select lower(tournament_id) from raw.tournaments"
            )
            run.end(connection)
        try:
            redacted = _prepare_and_commit(home, person, set(announced.to_series()), progress)
        finally:
            erasure.finish(home)
        load_the_rest(home, progress)
    progress("Searching the other files", 0, 1)
    return Erased(person.codes, redacted, sorted(set(_out_of_reach(home, inboxes, person))))


def _prepare_and_commit(
    home: Home, person: Person, tournament_ids: set[str], progress: Progress
) -> int:
    staged = erasure.staged(home)
    names, statements = account_updates(home, person) if home.accounts.exists() else ({}, [])
    redacted = stage_archive(home, staged, person, progress)
    sent = stage_journal(home, staged, person, names, tournament_ids)
    is_published = release.published(home) is not None
    files = _replay(home, staged, progress) if is_published else {}
    journal.record(staged, "erased", members=person.codes, redacted=redacted, files=files)

    for entry in journal.loads(home):
        if "receipt" in entry and redacted.keys() & {each["sha256"] for each in entry["changes"]}:
            sent.add(entry["receipt"]["receipt_id"])
    traces = (home.reports, home.airflow / "logs", home.web_office / "jobs")
    removed = [
        *(archive.path_of(home, sha256) for sha256 in redacted),
        *(home.inbox / receipts.FOLDER / receipt_id for receipt_id in sent),
        *(path for folder in traces for path in _files_in(folder) if person.mentions.are_in(path)),
        *(home.register_changes, home.cache, home.web_office / "unsent"),
        # With nothing published, the next load makes these again.
        *([] if is_published else [home.warehouse, home.further_series, home.releases]),
    ]
    erasure.commit(home, removed, {home.accounts: statements} if statements else {})
    return len(redacted)


def _replay(home: Home, staged: Home, progress: Progress) -> dict[str, str]:
    """Leaves the new warehouses and release in `staged`, and returns the release's hashes."""
    if home.models.is_dir():
        staged.models.symlink_to(home.models)
    with replayed(staged, progress, with_own_models=True) as scratch:
        _require_same_ratings(home, scratch)
        restored = release.read(scratch.published)
        for path in (*scratch.warehouses(), scratch.releases / restored.release_id):
            place = staged.root / path.relative_to(scratch.root)
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, place)
    return restored.files | release.record_hashes(staged.releases / restored.release_id)


def _require_same_ratings(home: Home, scratch: Home) -> None:
    current = release.read(home.published)
    with side_by_side(home, scratch) as connection:
        for series in current.parts:
            if list_id := database.scalar(connection, _DIFFERING.format(current.schema_of(series))):
                raise RefusalError(
                    f"Without this person's data, list {current.named(series, list_id)} would come "
                    "out otherwise, so nothing was erased.\nRun `ratingcore verify`. If that "
                    "passes, the person was told from a namesake by that data: use `suppress`."
                )


def _out_of_reach(home: Home, inboxes: list[Path], person: Person) -> Iterator[Path]:
    ours = {
        home.archive,
        home.warehouse,
        home.further_series,
        home.releases,
        home.published,
        home.cache,
    }
    others = [path for path in home.root.iterdir() if path not in ours]
    for path in (each for folder in (*inboxes, *others) for each in _files_in(folder)):
        if person.mentions.are_in(path) or person.mentions.scrub(path.name) != path.name:
            yield path
    # The names in their databases cannot be searched for.
    yield from home.set_aside.glob("*")


def _files_in(place: Path) -> list[Path]:
    return [path for path in (place, *place.rglob("*")) if path.is_file()]
