"""A list's manifest: its files' hashes, rules and checks, and the hash of the manifest before."""

import json
from pathlib import Path
from typing import Any

from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.rulebook import ADDED_IN_FORMAT
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import durable


def write_manifests(folder: Path, stamped: Release, series: str) -> None:
    lists, list_ids = folder / stamped.lists_folder(series), stamped.parts[series].published_on
    for list_id, manifest in sorted(new_manifests(stamped, series).items()):
        before = max((each for each in list_ids if each < list_id), default=None)
        if before and stamped.format_version >= 2:
            sha256 = durable.sha256_of(lists / before / release.MANIFEST)
            manifest["follows"] = {"list_id": before, "manifest_sha256": sha256}
        durable.write_json(lists / list_id / release.MANIFEST, manifest)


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


def breaks_in_chain(folder: Path, published: Release) -> list[Path]:
    """The manifests that are gone, or are not the one that the next list follows."""
    broken = []
    for series, part in published.parts.items():
        wanted = None
        for list_id in sorted(part.published_on, reverse=True):
            path = folder / published.lists_folder(series) / list_id / release.MANIFEST
            try:
                is_whole = wanted in (None, durable.sha256_of(path))
                wanted = durable.read_json(path).get("follows", {}).get("manifest_sha256")
            except (FileNotFoundError, ValueError):
                is_whole = False
            if not is_whole:
                broken.append(path)
                wanted = None
    return broken
