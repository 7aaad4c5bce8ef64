"""Publication: a draft is stamped with who, when and why, and one link is swapped to it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.manifests import write_manifests
from ratingcore.publish.release import Release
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
    published_on = {
        name: part.published_on
        | {each: str(part.parsed(each).published_on(now.date())) for each in part.new_lists}
        for name, part in draft.parts.items()
    }
    files = dict(draft.files)
    if draft.adds_lists:
        _date_lists(folder / release.DATABASE, draft, published_on, now)
        files[release.DATABASE] = durable.sha256_of(folder / release.DATABASE)
    stamped = replace(
        draft,
        published_on=published_on[draft.first_series],
        further_series={
            name: own | {"published_on": published_on[name]}
            for name, own in draft.further_series.items()
        },
        files=files,
        published_at=now.isoformat(),
        acknowledgement=acknowledgement if draft.findings else None,
        approved_by=approved_by,
    )
    for name in stamped.parts:
        write_manifests(folder, stamped, name)
    release.write(folder, stamped)
    for path in folder.rglob("*"):
        if path.is_file():
            # A file that is linked into the release before was seen to then.
            if path.stat().st_nlink > 1 and path.stat().st_mode & 0o222 == 0:
                continue
            path.chmod(0o444)
        durable.sync(path)
    return stamped


def _date_lists(
    path: Path, draft: Release, published_on: dict[str, dict[str, str]], now: datetime
) -> None:
    with _changing(path) as connection:
        for name, part in draft.parts.items():
            for list_id in part.new_lists:
                connection.execute(
                    f"update {draft.schema_of(name)}.lists "
                    "set published_on = ?, published_at = ? where list_id = ?",
                    [
                        published_on[name][list_id],
                        now.astimezone(UTC).replace(tzinfo=None),
                        list_id,
                    ],
                )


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
