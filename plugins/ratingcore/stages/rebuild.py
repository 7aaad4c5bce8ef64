"""Restores the warehouse and the published release from the archive and journal."""

import shutil
from contextlib import suppress

from ratingcore import clock
from ratingcore.errors import BusyError, RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release, swap
from ratingcore.publish.release import Release
from ratingcore.stages import access
from ratingcore.stages.applying import apply_loads
from ratingcore.stages.load import record_refusals
from ratingcore.stages.replay import differing_lists, replayed, require_history
from ratingcore.warehouse import archive, database, durable, formats, journal


def rebuild(home: Home, progress: Progress = silently) -> Release:
    """Nothing is replaced unless every list comes out as it was published."""
    require_history(home)
    with access.locked(home):
        archive.require_whole(home)
        with replayed(home, progress, with_own_models=True) as scratch:
            if differing := differing_lists(home, scratch):
                raise RefusalError(
                    f"The replay gives other lists than were published: {', '.join(differing)}.\n"
                    "Nothing was changed. Use the ratingcore version that the journal names."
                )
            restored = release.read(scratch.published)
            _set_aside_what_is_newer(home)
            _move_in(home, scratch, restored)
        load_the_rest(home, progress)
    return restored


def is_unpublished(home: Home) -> bool:
    """Whether there is a warehouse to rebuild, though the archive knows of no publication."""
    formats.require_known(home)
    has_files = home.warehouse.exists() and home.format_file.exists()
    return has_files and journal.latest(home, "publishing") is None


def rebuild_unpublished(home: Home, progress: Progress = silently) -> None:
    with access.locked(home):
        archive.require_whole(home)
        _set_aside_what_is_newer(home)
        _remove_warehouse(home)
        release.prune(home)
        load_the_rest(home, progress)


def _set_aside_what_is_newer(home: Home) -> None:
    """After an older archive was restored, these are all that is left of the time since."""
    is_published_later = is_loaded_later = False
    # What is too damaged to ask is not worth keeping.
    with suppress(RefusalError):
        is_published_later = access.is_unknown_to_the_journal(home, release.published(home))
    try:
        if home.warehouse.exists():
            with database.connect(home.warehouse) as connection:
                database.create_stored_tables(connection)
                is_loaded_later = access.has_unknown_load(home, connection)
    except BusyError:
        raise
    except RefusalError:
        pass
    folder = home.set_aside / f"{clock.now():%Y%m%d-%H%M%S}"
    if is_published_later or is_loaded_later:
        folder.mkdir(parents=True, exist_ok=True)
    if is_loaded_later:
        home.warehouse.replace(folder / home.warehouse.name)
    if is_published_later:
        shutil.move(home.published.resolve(), folder)
        home.published.unlink()


def _remove_warehouse(home: Home) -> None:
    home.warehouse.with_name(f"{home.warehouse.name}.wal").unlink(missing_ok=True)
    home.warehouse.unlink(missing_ok=True)
    shutil.rmtree(home.further_series, ignore_errors=True)


def _move_in(home: Home, scratch: Home, restored: Release) -> None:
    _remove_warehouse(home)
    for name in restored.further_series:
        home.warehouse_of_further(name).parent.mkdir(parents=True)
        durable.put_in_place(scratch.warehouse_of_further(name), home.warehouse_of_further(name))
    durable.put_in_place(scratch.warehouse, home.warehouse)
    folder = home.releases / restored.release_id
    shutil.rmtree(folder, ignore_errors=True)
    home.releases.mkdir(exist_ok=True)
    shutil.move(scratch.releases / restored.release_id, folder)
    # The database has the same rows in other bytes.
    journal.record(home, "rebuilt", files=restored.files | release.record_hashes(folder))
    swap.point_to(home, restored.release_id)
    release.prune(home)


def load_the_rest(home: Home, progress: Progress) -> None:
    with access.warehouse(home) as connection:
        apply_loads(home, connection, journal.loads(home), progress)
        record_refusals(home, connection)
