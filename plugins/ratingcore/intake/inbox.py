"""Which files of the inbox are ready to be loaded."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

# Hidden files, LibreOffice's .~lock files and Office's ~$ files.
IGNORED_PREFIXES = (".", "~$")
IGNORED_NAMES = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "icon\r"}
UNFINISHED_SUFFIXES = (".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp", "~")

RECENT_SECONDS = 2.0
SECOND_LOOK_SECONDS = 0.1


@dataclass(frozen=True)
class InboxListing:
    ready: list[Path]
    waiting: list[Path]  # still being copied
    left_alone: list[Path]  # a folder here stands for all that is in it


@dataclass(frozen=True)
class _Look:
    size: int
    modified_ns: int
    # A copy may keep the original's modification time, but not this one.
    changed_ns: int


def arrived_files(inbox: Path) -> InboxListing:
    files, left_alone = _walk(inbox)
    first = {path: _look_at(path) for path in files}
    recent_ns = time.time_ns() - RECENT_SECONDS * 1e9
    recent = [path for path, look in first.items() if look and look.changed_ns > recent_ns]
    if recent:
        time.sleep(SECOND_LOOK_SECONDS)
    waiting = {path for path in recent if _look_at(path) != first[path]}
    ready = [path for path, look in first.items() if look and path not in waiting]
    return InboxListing(sorted(ready), sorted(waiting), sorted(left_alone))


def fingerprint(inbox: Path) -> int:
    """Changes whenever a file comes, goes or is written to. No file is read."""
    return hash(frozenset((path, _look_at(path)) for path in _walk(inbox)[0]))


def file_count(inbox: Path) -> int:
    return len(_walk(inbox)[0])


def _walk(inbox: Path) -> tuple[list[Path], list[Path]]:
    root = inbox.resolve()
    files: list[Path] = []
    left_alone: list[Path] = []
    folders = [inbox] if inbox.is_dir() else []
    while folders:
        folder = folders.pop()
        try:
            paths = list(folder.iterdir())
        except OSError:
            left_alone.append(folder)
            continue
        for path in paths:
            if is_ignored(path.name) or (path.is_symlink() and not _leads_to_file_in(root, path)):
                left_alone.append(path)
            elif path.is_dir():
                folders.append(path)
            else:
                (files if path.is_file() else left_alone).append(path)
    return files, left_alone


def is_ignored(name: str) -> bool:
    name = name.lower()
    return (
        name.startswith(IGNORED_PREFIXES)
        or name.endswith(UNFINISHED_SUFFIXES)
        or name in IGNORED_NAMES
    )


def _leads_to_file_in(root: Path, link: Path) -> bool:
    # Unlike Path.resolve, realpath does not raise on a loop of links.
    target = Path(os.path.realpath(link))
    return target.is_relative_to(root) and target.is_file()


def _look_at(path: Path) -> _Look | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Look(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
