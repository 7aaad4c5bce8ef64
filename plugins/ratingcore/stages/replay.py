"""Makes every publication again from the archive and journal alone, in a home of its own."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress
from ratingcore.publish import attaching, release, swap
from ratingcore.publish.release import Release
from ratingcore.rulebook import laid_over
from ratingcore.stages import access
from ratingcore.stages.applying import apply_loads
from ratingcore.stages.build import build
from ratingcore.stages.clean import clean
from ratingcore.stages.rate import rate
from ratingcore.warehouse import database, formats, journal


def require_history(home: Home) -> None:
    formats.require_known(home)
    if not journal.latest(home, "publishing"):
        raise RefusalError(
            f"The journal in {home.archive} records no publication.\n"
            "Publish with `ratingcore run`, or name another home with --home."
        )


@contextmanager
def replayed(
    home: Home, progress: Progress, other_rules: str | None = None, with_own_models: bool = False
) -> Iterator[Home]:
    """The caller holds the home's lock. The replayed home is deleted afterwards."""
    publications = journal.publications(home)
    # A refresh of the present tables leaves nothing behind, unless it is the last.
    needed = [
        each
        for each in publications
        if Release(**each["release"]).adds_lists or each is publications[-1]
    ]
    loads = journal.loads(home)
    scratch = Home(home.cache / "replay", is_replay=True)
    shutil.rmtree(scratch.root, ignore_errors=True)
    scratch.archive.mkdir(parents=True)
    (scratch.archive / "files").symlink_to(home.archive / "files")
    if with_own_models and home.models.is_dir():
        scratch.models.symlink_to(home.models)
    try:
        for done, entry in enumerate(needed):
            recorded = Release(**entry["release"])
            progress(f"Replaying {recorded.title}", done, len(needed))
            if other_rules is not None:
                recorded = replace(recorded, rulebook=laid_over(recorded.rulebook, other_rules))
            with access.warehouse(scratch) as connection:
                known = [each for each in loads if each["number"] <= recorded.loaded_through]
                apply_loads(scratch, connection, known)
            _publish_again(scratch, recorded, is_first=done == 0)
        yield scratch
    finally:
        shutil.rmtree(scratch.root, ignore_errors=True)


@contextmanager
def side_by_side(home: Home, scratch: Home) -> Iterator[database.Connection]:
    """Their published tables, in the databases `published` and `replayed`."""
    with database.connect(":memory:") as connection:
        for name, place in (("published", home), ("replayed", scratch)):
            attaching.attach(connection, release.published_database(place), name, read_only=True)
        yield connection


def _publish_again(scratch: Home, recorded: Release, is_first: bool) -> None:
    """The gate is not asked again: its findings and their reasons are in the journal."""
    built_on = date.fromisoformat(recorded.built_on)
    run_id = clean(
        scratch,
        built_on,
        recorded.rulebook,
        reuse_models=not is_first,
        format_version=recorded.format_version,
        omits_suppressed=recorded.omits_suppressed,
        superseding=(recorded.supersedes or {}).get("series"),
    )
    parts = recorded.parts.items()
    rate(scratch, run_id, {name: own.parsed(own.last_list) for name, own in parts if own.last_list})
    build(scratch, run_id, supersedes=recorded.supersedes)
    folder = release.candidate_folder(scratch).rename(scratch.releases / recorded.release_id)
    swap.stamp(
        folder,
        replace(recorded, files=release.hashes(folder)),
        datetime.fromisoformat(recorded.published_at or ""),
        recorded.acknowledgement,
        recorded.approved_by,
    )
    swap.point_to(scratch, recorded.release_id)


def recorded_files(home: Home, *further_events: str) -> dict[str, str]:
    """The hash that each published file was last given, by a publication or an erasure."""
    events = (
        entry for event in ("erased", *further_events) for entry in journal.entries(home, event)
    )
    written = sorted([*journal.publications(home), *events], key=lambda entry: entry["number"])
    return {name: sha256 for entry in written for name, sha256 in entry["files"].items()}


def differing_lists(home: Home, scratch: Home) -> list[str]:
    """By each list's CSV: a Parquet file's bytes also depend on the version of its writer."""
    again = release.read(scratch.published).files
    return [
        name.removesuffix("/list.csv").replace("lists/", "").replace("/", " ")
        for name, sha256 in recorded_files(home).items()
        if name.endswith(".csv") and again.get(name) != sha256
    ]
