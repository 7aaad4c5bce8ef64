"""A list's earlier edition stays in its folder, marked, when a new one takes its place."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ratingcore.publish import attaching, release
from ratingcore.publish.release import Release
from ratingcore.warehouse import database, durable

MARK = "superseded.json"


def next_edition(folder: Path, current: Release, series: str, reason: str) -> dict[str, Any]:
    """What a release that supersedes the series' latest list records."""
    list_id = current.last_list_of(series)
    manifest = durable.read_json(folder / current.lists_folder(series) / list_id / release.MANIFEST)
    edition = manifest.get("edition", 1) + 1
    return {"series": series, "list_id": list_id, "edition": edition, "reason": reason}


def take_out_rows(path: Path, schema: str, list_id: str) -> None:
    with database.connect(":memory:") as connection:
        attaching.attach(connection, path, "candidate")
        for name, kind in attaching.relations(connection, schema).items():
            table = f'candidate.{schema}."{name}"'
            if kind == "table" and "list_id" in connection.sql(f"from {table}").columns:
                connection.execute(f"delete from {table} where list_id::varchar = ?", [list_id])
        # It also has the corrections that the list made to earlier ones.
        connection.execute(f"drop table candidate.{schema}.games")


def set_aside_files(folder: Path, supersedes: Mapping[str, Any]) -> None:
    """In a candidate's folder of that list. Its manifest becomes the mark."""
    kept = folder / release.edition_folder(supersedes["edition"] - 1)
    files = [path for path in folder.iterdir() if path.is_file()]
    kept.mkdir()
    for path in files:
        path.rename(kept / path.name)
    manifest = durable.read_json(kept / release.MANIFEST)
    marked = {"superseded_by_edition": supersedes["edition"], "reason": supersedes["reason"]}
    durable.write_json(kept / MARK, marked | {"manifest": manifest})
    (kept / release.MANIFEST).unlink()


def place_of(name: str, parent: Release, supersedes: Mapping[str, Any] | None) -> str:
    """Where a candidate has a file of the release before."""
    folder, _, file = name.rpartition("/")
    if (
        supersedes
        and folder == f"{parent.lists_folder(supersedes['series'])}/{supersedes['list_id']}"
    ):
        return f"{folder}/{release.edition_folder(supersedes['edition'] - 1)}/{file}"
    return name
