"""Proves that what is published follows from the archive, and that no byte of either changed."""

from collections.abc import Iterator
from itertools import product

from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release, tables
from ratingcore.stages import access
from ratingcore.stages.replay import (
    differing_lists,
    recorded_files,
    replayed,
    require_history,
    side_by_side,
)
from ratingcore.warehouse import archive, durable
from ratingcore.warehouse.stage_log import logged

REBUILD = "Run `ratingcore rebuild`."

# P is left out, as its last digit may depend on the machine. W, which follows from it, is not.
_CHECKSUMS = """
    select list_id, sum(hash(*columns(lambda name: name != 'expected'))) from {}.{} group by list_id
"""


@logged(lambda faults: {"faults": len(faults)})
def verify(home: Home, progress: Progress = silently) -> list[str]:
    """Each fault that was found, with its remedy."""
    require_history(home)
    with access.locked(home):
        progress("Hashing the archive", 0, 1)
        if damaged := archive.damaged_files(home):
            return damaged
        faults = [f"{fault} {REBUILD}" for fault in _changed_files(home)]
        with replayed(home, progress) as scratch:
            differences = [f"list.csv of {each}" for each in differing_lists(home, scratch)]
            if not faults:
                differences += _differing_tables(home, scratch)
    return faults + [
        f"The replay gives another {what} than was published. Try the ratingcore version that "
        "the list's manifest names."
        for what in differences
    ]


def _changed_files(home: Home) -> Iterator[str]:
    files = recorded_files(home, "rebuilt")
    recorded = {home.published / name: sha256 for name, sha256 in files.items()}
    for path in durable.changed_files(recorded):
        yield f"{path} is missing, or has changed since it was published."


def _differing_tables(home: Home, scratch: Home) -> Iterator[str]:
    with side_by_side(home, scratch) as connection:
        current = release.read(home.published)
        for series, table in product(current.parts, tables.shipped_tables("frozen")):
            schema = current.schema_of(series)
            published, again = (
                set(connection.execute(_CHECKSUMS.format(f"{name}.{schema}", table)).fetchall())
                for name in ("published", "replayed")
            )
            for list_id in sorted({list_id for list_id, _ in published ^ again}):
                yield f"{table} of {current.named(series, list_id)}"
