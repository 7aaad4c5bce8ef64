"""Restores the warehouse and the published release from the archive and journal."""

import shutil

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release, swap
from ratingcore.publish.release import Release
from ratingcore.stages import access
from ratingcore.stages.load import apply_loads, record_refusals
from ratingcore.stages.replay import differing_lists, replayed, require_history
from ratingcore.warehouse import archive, durable, journal


def rebuild(home: Home, progress: Progress = silently) -> Release:
    """Nothing is replaced unless every list comes out as it was published."""
    require_history(home)
    with access.locked(home):
        if damaged := archive.damaged_files(home):
            raise RefusalError("\n".join(damaged))
        with replayed(home, progress) as scratch:
            if differing := differing_lists(home, scratch):
                raise RefusalError(
                    f"The replay gives other lists than were published: {', '.join(differing)}.\n"
                    "Nothing was changed. Use the ratingcore version that the journal names."
                )
            restored = release.read(scratch.published)
            _move_in(home, scratch, restored)
        with access.warehouse(home) as connection:
            apply_loads(home, connection, journal.entries(home, "load"), progress)
            record_refusals(home, connection)
    return restored


def _move_in(home: Home, scratch: Home, restored: Release) -> None:
    home.warehouse.with_name(f"{home.warehouse.name}.wal").unlink(missing_ok=True)
    durable.put_in_place(scratch.warehouse, home.warehouse)
    folder = home.releases / restored.release_id
    shutil.rmtree(folder, ignore_errors=True)
    home.releases.mkdir(exist_ok=True)
    shutil.move(scratch.releases / restored.release_id, folder)
    # The database has the same rows in other bytes.
    journal.record(home, "rebuilt", files=restored.files | release.record_hashes(folder))
    swap.point_to(home, restored.release_id)
    release.prune(home)
