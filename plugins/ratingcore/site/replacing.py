"""Puts a site that was built beside its folder into that folder."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Removing a file is mostly waiting for the disk.
REMOVERS = 32


def replace_contents(out: Path, fresh: Path) -> None:
    """The folder itself stays, as a web server or a shell may be in it."""
    # Set aside first, so that no page is missing for as long as the removal takes.
    replaced = out / ".replaced"
    _remove(replaced)
    replaced.mkdir()
    for built in list(fresh.iterdir()):
        if os.path.lexists(out / built.name):
            shutil.move(out / built.name, replaced / built.name)
        shutil.move(built, out / built.name)
    fresh.rmdir()
    _remove(replaced)


def _remove(folder: Path) -> None:
    files = [f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names]
    with ThreadPoolExecutor(REMOVERS) as removers:
        list(removers.map(_unlink_each, (files[first::REMOVERS] for first in range(REMOVERS))))
    shutil.rmtree(folder, ignore_errors=True)


def _unlink_each(files: list[str]) -> None:
    for file in files:
        Path(file).unlink()
