"""Puts the warehouses back, unless the work that changed their published rows is published."""

import shutil
from pathlib import Path

from ratingcore.home import Home
from ratingcore.warehouse import durable


def is_open(home: Home) -> bool:
    return _folder(home).exists()


def begin(home: Home) -> None:
    """No warehouse may be open."""
    unfinished = _folder(home).with_suffix(".part")
    shutil.rmtree(unfinished, ignore_errors=True)
    for warehouse in home.warehouses():
        copy = unfinished / warehouse.relative_to(home.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        durable.sync(shutil.copyfile(warehouse, copy))
    durable.write_json(unfinished / "published.json", home.published.resolve().name)
    durable.put_in_place(unfinished, _folder(home))


def end(home: Home) -> None:
    """It may be run again after a crash."""
    folder, note = _folder(home), _folder(home) / "published.json"
    if note.exists() and durable.read_json(note) == home.published.resolve().name:
        for copy in folder.rglob(home.warehouse.name):
            warehouse = home.root / copy.relative_to(folder)
            warehouse.with_name(f"{warehouse.name}.wal").unlink(missing_ok=True)
            durable.put_in_place(copy, warehouse)
    note.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


def _folder(home: Home) -> Path:
    return home.root / ".undo"
