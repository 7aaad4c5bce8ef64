"""Every file that ever arrived, under the hash of its content."""

import shutil
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import durable, journal
from ratingcore.warehouse.known_hashes import Hasher


def path_of(home: Home, sha256: str) -> Path:
    return home.archive / "files" / sha256[:2] / sha256


def redacted_path_of(home: Home, sha256: str) -> Path:
    """What takes a file's place when a person is erased from it."""
    return path_of(home, sha256).with_suffix(".redacted")


def store(home: Home, source: Path, hasher: Hasher = durable.sha256_of) -> str:
    """Archives the file and returns its hash."""
    sha256 = hasher(source)
    if path_of(home, sha256).exists() or redacted_path_of(home, sha256).exists():
        return sha256
    home.archive.mkdir(parents=True, exist_ok=True)
    copy = home.archive / ".arriving"
    copy.unlink(missing_ok=True)
    shutil.copyfile(source, copy)
    # The copy's own hash names it, in case the source has changed meanwhile.
    sha256 = durable.sha256_of(copy)
    copy.chmod(0o444)
    path_of(home, sha256).parent.mkdir(parents=True, exist_ok=True)
    durable.put_in_place(copy, path_of(home, sha256))
    return sha256


def require_whole(home: Home) -> None:
    if damaged := damaged_files(home):
        raise RefusalError("\n".join(damaged))


def damaged_files(home: Home) -> list[str]:
    """A message for each journalled file that is gone, or no longer has its hash."""
    names = {
        change["sha256"]: change["path"]
        for entry in journal.entries(home, "load")
        for change in entry["changes"]
        if change["sha256"]
    }
    redacted = {
        sha256: now
        for entry in journal.entries(home, "erased")
        for sha256, now in entry["redacted"].items()
    }
    recorded = {path_of(home, sha256): sha256 for sha256 in names.keys() - redacted.keys()}
    recorded |= {redacted_path_of(home, sha256): now for sha256, now in redacted.items()}
    return [
        f"{path}, the archive's copy of {names[path.stem]}, is gone or changed. "
        "Restore it from a backup."
        for path in sorted(durable.changed_files(recorded))
    ]
