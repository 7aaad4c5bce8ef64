"""Writes the archive and the journal as they are to be, beside the present ones."""

import os
import shutil
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from ratingcore.erasure.person import Person
from ratingcore.erasure.redaction import differs, redact, redact_fide_list
from ratingcore.home import Home
from ratingcore.ingestion.fide_lists import archived_fide_list
from ratingcore.ingestion.redacted import Redacted, write_redacted
from ratingcore.progress import Progress
from ratingcore.stages.applying import read_archived
from ratingcore.warehouse import archive, durable, journal

Change = dict[str, Any]


def stage_archive(home: Home, staged: Home, person: Person, progress: Progress) -> dict[str, str]:
    """Returns the hash of each redacted file, by that of its original."""
    # The lock keeps the linked files as they are.
    shutil.copytree(home.archive / "files", staged.archive / "files", copy_function=os.link)
    shutil.copyfile(home.format_file, staged.format_file)
    found: defaultdict[str, list[tuple[journal.Entry, Change]]] = defaultdict(list)
    for entry in journal.loads(home):
        for change in entry["changes"]:
            if change["sha256"]:
                found[change["sha256"]].append((entry, change))

    named = set()
    for done, (sha256, changes) in enumerate(found.items()):
        progress("Searching the archive", done, len(found))
        if _names_person(home, sha256, changes, person):
            named.add(sha256)
    parts = {sha256: changes[-1][1].get("parts", {}) for sha256, changes in found.items()}
    named |= {
        whole for whole, own in parts.items() if named & {each["sha256"] for each in own.values()}
    }
    # A sheet is read from its workbook.
    named |= {
        part["sha256"] for whole in named for part in parts[whole].values() if "sheet" in part
    }

    hashes = {}
    for sha256 in sorted(named):
        archive.path_of(staged, sha256).unlink(missing_ok=True)
        (path := archive.redacted_path_of(staged, sha256)).unlink(missing_ok=True)
        write_redacted(path, _redacted(home, sha256, found[sha256], person, parts[sha256]))
        hashes[sha256] = durable.sha256_of(path)
    return hashes


def _names_person(
    home: Home, sha256: str, changes: list[tuple[journal.Entry, Change]], person: Person
) -> bool:
    original = archive.path_of(home, sha256)
    if original.exists() and person.mentions.are_in(original):
        return True
    for entry, change in (each for each in changes if each[1]["is_to_be_read"]):
        read = read_archived(home, entry, change)
        if differs(read, redact(read, person)):
            return True
        # Its rows are the standard ratings alone, and it may be redacted already.
        if read.format == "fide_list" and not (read.is_refused or original.exists()):
            return True
    return False


def _redacted(
    home: Home,
    sha256: str,
    changes: list[tuple[journal.Entry, Change]],
    person: Person,
    parts: dict[str, Any],
) -> Redacted:
    readings, fide_list = {}, None
    for entry, change in (each for each in changes if each[1]["is_to_be_read"]):
        read = readings[entry["number"]] = redact(read_archived(home, entry, change), person)
        if read.format == "fide_list" and not read.is_refused:
            fide_list = redact_fide_list(archived_fide_list(home, change["path"], sha256), person)
    return Redacted(readings, fide_list, {person.mentions.scrub(n): p for n, p in parts.items()})


def stage_journal(
    home: Home, staged: Home, person: Person, accounts: Mapping[str, str], tournament_ids: set[str]
) -> set[str]:
    """`accounts` are the new names of the person's. Returns the receipts that named them."""
    scrub, receipts = person.mentions.scrub, set()

    def path(name: str) -> str:
        # A file that is named after its tournament must stay so.
        return name if PurePosixPath(name).stem.lower() in tournament_ids else scrub(name)

    for entry in journal.entries(home):
        new = dict(entry)
        for key in entry.keys() & {"release", "problem"}:
            new[key] = person.mentions.scrub_all(entry[key])
        if "changes" in entry:
            new["changes"] = [
                change
                | {"path": path(change["path"])}
                | (
                    {"parts": {path(n): p for n, p in change["parts"].items()}}
                    if "parts" in change
                    else {}
                )
                for change in entry["changes"]
            ]
        if sent := entry.get("receipt"):
            new["receipt"] = scrub_receipt(sent, person, accounts)
            receipts |= {sent["receipt_id"]} if new["receipt"] != sent else set()
        journal.write(staged, new)
    return receipts


def scrub_receipt(
    receipt: dict[str, Any], person: Person, accounts: Mapping[str, str]
) -> dict[str, Any]:
    """Ids stay, since other files go by them."""
    details = person.mentions.scrub_all(receipt["details"])
    if "owner" in details:
        details["owner"] = accounts.get(details["owner"], details["owner"])
    if "row" in details:
        details["row"]["tournament_id"] = receipt["tournament_id"]
    return receipt | {
        "sent_by": accounts.get(receipt["sent_by"], receipt["sent_by"]),
        "details": details,
        "files": person.mentions.scrub_all(receipt["files"]),
    }
