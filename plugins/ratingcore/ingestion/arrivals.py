"""What has changed in the inbox since the journal last saw it."""

import hashlib
from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion import receipts
from ratingcore.ingestion.receipts import Receipt
from ratingcore.ingestion.redacted import read_redacted
from ratingcore.intake import limits
from ratingcore.intake.behaviour import DEFAULT_SERIES
from ratingcore.intake.containers import parts_of
from ratingcore.intake.inbox import InboxListing, arrived_files
from ratingcore.warehouse import archive, durable, journal, known_hashes
from ratingcore.warehouse.known_hashes import Hasher


@dataclass(frozen=True)
class Arrivals:
    # Each has a `path`, a `sha256` (None if the path is gone), the time that the file was
    # `saved_at`, and whether it `is_to_be_read`. A container has its `parts` by name, and a
    # part that is a sheet has the hash of its `workbook` and the name of its `sheet`.
    changes: list[dict[str, Any]]
    still_copying: list[str]


def unloaded_files(home: Home) -> list[str]:
    """The files of the home's inbox that no load has seen as they are now."""
    loads = journal.loads(home)
    loaded = {change["path"]: change["sha256"] for entry in loads for change in entry["changes"]}
    return [
        _name(path, home.inbox)
        for path in _without_receipts(home.inbox).ready
        if path.stat().st_size > limits.MAX_FILE_BYTES
        or durable.sha256_of(path) != loaded.get(_name(path, home.inbox))
    ] + [
        receipt.path_of(name)
        for receipt in unloaded_receipts(home.inbox, loads)
        for name in receipt.files or [receipts.RECEIPT]
    ]


def unloaded_receipts(inbox: Path, loads: list[journal.Entry]) -> list[Receipt]:
    return receipts.waiting(inbox, {each.receipt_id for each in receipts.journalled(loads)})


def archive_sent(
    home: Home, folder: Path, receipt: Receipt, series: tuple[str, ...]
) -> list[dict[str, Any]]:
    """The changes of a receipt whose files lie in `folder`. All are news, even if seen before."""
    saved_at = int(datetime.fromisoformat(receipt.sent_at).timestamp())
    changes: list[dict[str, Any]] = []
    for name in receipt.files:
        path, whole = receipt.path_of(name), _archived(home, folder / name)
        parts = _archived_parts(home, whole, series)
        own = {"parts": parts, "is_to_be_read": False} if parts else {}
        changes += [
            {"path": path, "sha256": whole, **own},
            *({"path": f"{path}/{own_name}", **part} for own_name, part in parts.items()),
        ]
    return [{"saved_at": saved_at, "is_to_be_read": True} | change for change in changes]


def archive_arrivals(
    home: Home,
    inbox: Path,
    read_again: Set[str] = frozenset(),
    misnamed: Set[str] = frozenset(),
    series: tuple[str, ...] = DEFAULT_SERIES,
    loads: list[journal.Entry] | None = None,
) -> Arrivals:
    """Archives every file of the inbox that has no receipt, and says which are news.

    Of the hashes of known files, those to `read_again` are news, and the `misnamed` if renamed.
    """
    loads = [
        entry
        for entry in (journal.loads(home) if loads is None else loads)
        if "receipt" not in entry
    ]
    earlier = [change for entry in loads for change in entry["changes"]]
    present = {change["path"]: change["sha256"] for change in earlier}
    last_content = {change["path"]: change["sha256"] for change in earlier if change["sha256"]}
    # A reader may have stopped because the machine was busy, so such a file gets another try.
    read_content = {
        change["sha256"]
        for entry in loads
        for change in entry["changes"]
        if change["is_to_be_read"] and change["sha256"] not in entry["stopped"]
    }
    known_content = read_content - {*read_again, *misnamed}
    parts = {change["sha256"]: change["parts"] for change in earlier if "parts" in change}

    listing = _without_receipts(inbox)
    still_copying = [_name(path, inbox) for path in listing.waiting]
    saved_at = {_name(path, inbox): int(path.stat().st_mtime) for path in listing.ready}
    with known_hashes.hasher(home, "inbox") as hasher:
        found = {_name(path, inbox): _archived(home, path, hasher) for path in listing.ready}
    details: dict[str, dict[str, Any]] = {}
    for name, whole in list(found.items()):
        if whole not in parts and whole not in read_content:
            parts[whole] = _archived_parts(home, whole, series)
        if parts.get(whole):
            details[name] = {"parts": parts[whole], "is_to_be_read": False}
        for own_name, part in parts.get(whole, {}).items():
            path = f"{name}/{own_name}"
            found[path], saved_at[path], details[path] = part["sha256"], saved_at[name], part
    changes = []
    is_left_alone = tuple(f"{name}/" for name in still_copying)
    for name in sorted(present.keys() | found.keys()):
        sha256 = found.get(name)
        is_unchanged = sha256 == present.get(name) and sha256 not in read_again
        if is_unchanged or f"{name}/".startswith(is_left_alone):
            continue
        is_news = sha256 not in known_content or last_content.get(name, sha256) != sha256
        changes.append(
            {
                "path": name,
                "sha256": sha256,
                "saved_at": saved_at.get(name),
                "is_to_be_read": bool(sha256) and is_news,
                **details.get(name, {}),
            }
        )
        known_content.add(sha256)
    return Arrivals(changes, still_copying)


def outline(inbox: Path) -> str:
    """Changes whenever a file comes, goes or is written to. No file is read."""
    listing = arrived_files(inbox)
    looks = [
        (_name(path, inbox), (status := path.stat()).st_size, status.st_ctime_ns)
        for path in listing.ready
    ]
    return hashlib.sha256(repr(looks).encode()).hexdigest()


def _without_receipts(inbox: Path) -> InboxListing:
    listing = arrived_files(inbox)
    # Looked for afterwards, so that it has every folder that the listing saw.
    sent = {(receipts.FOLDER, each) for each in receipts.ids_in(inbox)}

    def others(paths: list[Path]) -> list[Path]:
        return [path for path in paths if path.relative_to(inbox).parts[:2] not in sent]

    return replace(listing, ready=others(listing.ready), waiting=others(listing.waiting))


def _name(path: Path, inbox: Path) -> str:
    return path.relative_to(inbox).as_posix().encode(errors="replace").decode()


def _archived_parts(home: Home, sha256: str, series: tuple[str, ...]) -> dict[str, dict[str, str]]:
    if (redacted := archive.redacted_path_of(home, sha256)).exists():
        return read_redacted(redacted).parts
    with parts_of(archive.path_of(home, sha256), series) as parts:
        return {
            part.name: {"sha256": archive.store(home, part.file)}
            | ({} if part.sheet is None else {"workbook": sha256, "sheet": part.sheet})
            for part in parts
        }


def _archived(home: Home, path: Path, hasher: Hasher = durable.sha256_of) -> str:
    if path.stat().st_size > limits.MAX_FILE_BYTES:
        raise RefusalError(
            f"{path} is larger than the limit of {limits.MAX_FILE_BYTES // limits.MB:,} MB.\n"
            "Take it out of the inbox, or split it into several files."
        )
    return archive.store(home, path, hasher)
