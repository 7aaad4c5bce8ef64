"""Publication: a draft is stamped with who, when and why, and one link is swapped to it."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.rulebook import ADDED_IN_FORMAT
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database, durable, journal
from ratingcore.warehouse.database import Connection


def stamp(
    folder: Path,
    draft: Release,
    now: datetime,
    acknowledgement: str | None,
    approved_by: str | None,
) -> Release:
    """Records the publication in the draft. No rating or row but those of `lists` is touched."""
    published_on = {}
    with _changing(folder / release.DATABASE) as connection:
        for name, part in draft.parts.items():
            days = {each: part.parsed(each).published_on(now.date()) for each in part.new_lists}
            for list_id, day in days.items():
                connection.execute(
                    f"update {draft.schema_of(name)}.lists "
                    "set published_on = ?, published_at = ? where list_id = ?",
                    [day, now.astimezone(UTC).replace(tzinfo=None), list_id],
                )
            published_on[name] = part.published_on | {each: str(day) for each, day in days.items()}
    stamped = replace(
        draft,
        published_on=published_on[draft.first_series],
        further_series={
            name: own | {"published_on": published_on[name]}
            for name, own in draft.further_series.items()
        },
        files=draft.files | {release.DATABASE: durable.sha256_of(folder / release.DATABASE)},
        published_at=now.isoformat(),
        acknowledgement=acknowledgement if draft.findings else None,
        approved_by=approved_by,
    )
    for name in stamped.parts:
        for list_id, manifest in new_manifests(stamped, name).items():
            own = folder / stamped.lists_folder(name) / list_id
            durable.write_json(own / release.MANIFEST, manifest)
    release.write(folder, stamped)
    for path in folder.rglob("*"):
        if path.is_file():
            path.chmod(0o444)
        durable.sync(path)
    return stamped


@contextmanager
def _changing(path: Path) -> Iterator[Connection]:
    """A copy takes the file's place, since someone may be reading the draft."""
    copy = path.parents[1] / ".stamping" / path.name
    shutil.rmtree(copy.parent, ignore_errors=True)
    copy.parent.mkdir()
    shutil.copyfile(path, copy)
    with database.connect(copy) as connection:
        yield connection
    copy.replace(path)
    copy.parent.rmdir()


def new_manifests(whole: Release, series: str) -> dict[str, dict[str, Any]]:
    part, folder = whole.parts[series], whole.lists_folder(series)
    return {
        counts["list_id"]: _manifest(part, f"{folder}/{counts['list_id']}/", counts)
        for counts in part.summary["lists"]
    }


def _manifest(stamped: Release, prefix: str, counts: dict[str, Any]) -> dict[str, Any]:
    rating_list = stamped.parsed(counts["list_id"])
    rules = parse_series(stamped.rulebook)[stamped.first_series].rulebook.on(
        rating_list.period_start
    )
    later = {name for name, added in ADDED_IN_FORMAT.items() if added > stamped.format_version}
    return {
        **({"series": stamped.first_series} if stamped.format_version >= 2 else {}),
        "list_id": rating_list.id,
        "label": rating_list.label,
        "published_on": stamped.published_on[rating_list.id],
        "published_at": stamped.published_at,
        "release_id": stamped.release_id,
        "code_version": stamped.code_version,
        "format_version": stamped.format_version,
        "sha256": {
            name.removeprefix(prefix): sha256
            for name, sha256 in stamped.files.items()
            if name.startswith(prefix) and "/" not in name.removeprefix(prefix)
        },
        "counts": {name: n for name, n in counts.items() if name not in ("list_id", "is_opening")},
        "rulebook": json.loads(rules.model_dump_json(exclude=later)),
        "checks": [
            {name: check[name] for name in ("name", "kind", "failures")} for check in stamped.checks
        ],
        "findings": stamped.findings,
        "acknowledgement": stamped.acknowledgement,
        "approved_by": stamped.approved_by,
        **_edition(stamped, rating_list.id),
    }


def _edition(stamped: Release, list_id: str) -> dict[str, Any]:
    said = stamped.supersedes
    if not said or (said["series"], said["list_id"]) != (stamped.first_series, list_id):
        return {}
    return {"edition": said["edition"], "edition_reason": said["reason"]}


def commit(home: Home, stamped: Release) -> None:
    """The swap is the only commit. The journal says beforehand what it will mean."""
    new_lists = (
        f"{stamped.lists_folder(name)}/{each}/"
        for name, part in stamped.parts.items()
        for each in part.new_lists
    )
    added = (release.DATABASE, release.RECORD, *new_lists)
    files = stamped.files | release.record_hashes(home.releases / stamped.release_id)
    written = {name: sha256 for name, sha256 in files.items() if name.startswith(added)}
    intent = journal.record(
        home, "publishing", release=asdict(replace(stamped, files={})), files=written
    )
    point_to(home, stamped.release_id)
    journal.record(home, "published", publishing=intent["number"])
    release.prune(home)


def point_to(home: Home, release_id: str) -> None:
    link = home.root / ".published"
    link.unlink(missing_ok=True)
    # Relative, so that a copy of the home works at another path.
    link.symlink_to(Path(home.releases.name, release_id), target_is_directory=True)
    link.replace(home.published)
    durable.sync(home.root)


def recover(home: Home) -> None:
    """Finishes what a crash, or a copy that followed the link, left half done."""
    if home.published.is_dir() and not home.published.is_symlink():
        _relink(home)
    last = journal.latest(home)
    if last is None or last["event"] != "publishing":
        return
    if home.published.resolve().name == last["release"]["release_id"]:
        journal.record(home, "published", publishing=last["number"])


def _relink(home: Home) -> None:
    copied = release.published(home)
    if copied is None:
        raise RefusalError(f"{home.published} is not a release of ours.\nMove it out of the home.")
    home.releases.mkdir(exist_ok=True)
    folder = home.releases / copied.release_id
    home.published.rename(home.releases / "copied" if folder.exists() else folder)
    point_to(home, copied.release_id)
