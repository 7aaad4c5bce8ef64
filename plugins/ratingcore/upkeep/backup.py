"""One file with all that a home cannot make again."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as damaged_stream

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.intake.inbox import arrived_files
from ratingcore.progress import Progress, silently
from ratingcore.publish.release import Release
from ratingcore.stages import rebuild
from ratingcore.warehouse import archive, durable, formats, journal
from ratingcore.warehouse.stage_log import logged

UNFINISHED = ".ratingcore-backup-"


@logged(lambda path: {"file": path.name, "bytes": path.stat().st_size})
def backup(home: Home, out: Path) -> Path:
    """It takes no lock. The journal is listed first, and names only files that are archived."""
    formats.require_known(home)
    if not home.format_file.exists():
        raise RefusalError(f"{home.root} has no archive to back up.\nName the home with --home.")
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=out.parent) as folder:
        written, unpacked = Path(folder, "backup.zip"), Home(Path(folder, "home"))
        written.touch(mode=0o600)
        with ZipFile(written, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as made:
            for path in _kept_files(home):
                with suppress(FileNotFoundError):  # from the inbox. The check finds any other
                    made.write(path, path.relative_to(home.root))
            if home.accounts.exists():
                made.write(_accounts(home, Path(folder)), home.accounts.relative_to(home.root))
        _unpack(written, unpacked)
        durable.put_in_place(written, out)
    return out


def restore(home: Home, file: Path, progress: Progress = silently) -> Release | None:
    """Into a folder with no more than an inbox. Returns the release, if the backup has one."""
    if home.root.exists() and set(home.root.iterdir()) - {home.inbox}:
        raise RefusalError(f"{home.root} is not empty.\nRestore into a new folder, with --home.")
    home.root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=home.root) as folder:
        _unpack(file, unpacked := Home(Path(folder)))
        for path in set(unpacked.root.iterdir()) - {unpacked.inbox}:
            shutil.move(path, home.root)
        # An inbox on a share outlives its home, and what it has is newer than the backup.
        for path in filter(Path.is_file, list(unpacked.inbox.rglob("*"))):
            if not (place := home.inbox / path.relative_to(unpacked.inbox)).exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, place)
    home.inbox.mkdir(exist_ok=True)
    if home.web_office.exists():
        home.web_office.chmod(0o700)
    if journal.latest_publication(home):
        return rebuild.rebuild(home, progress)
    rebuild.rebuild_unpublished(home, progress)
    return None


def _kept_files(home: Home) -> Iterator[Path]:
    yield from sorted(home.journal.glob("[0-9]*.json"))
    settings = (home.format_file, home.rulebook, home.invoice_settings)
    yield from (path for path in settings if path.exists())
    for folder in (home.archive / "files", home.models):
        yield from sorted(path for path in folder.rglob("*") if path.is_file())
    # Not what a load leaves alone, which the restored home might take for an arrival.
    yield from arrived_files(home.inbox).ready


def _accounts(home: Home, folder: Path) -> Path:
    copy = folder / home.accounts.name
    with closing(sqlite3.connect(home.accounts)) as live, closing(sqlite3.connect(copy)) as kept:
        live.backup(kept)
    return copy


def _unpack(file: Path, home: Home) -> None:
    """And checks the journal, and each archived file against it."""
    remedy = "Nothing was changed. Use another backup, or make it again."
    try:
        with ZipFile(file) as packed:
            if str(home.format_file.relative_to(home.root)) not in packed.namelist():
                raise BadZipFile("it has no archive")
            packed.extractall(home.root)
    except (BadZipFile, damaged_stream, EOFError) as error:
        raise RefusalError(f"{file.name} is no whole backup: {error}.\n{remedy}") from error
    formats.require_known(home)
    if damaged := archive.damaged_files(home):
        raise RefusalError(f"{len(damaged)} archived files are gone or changed.\n{remedy}")
