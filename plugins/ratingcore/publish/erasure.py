"""Puts a prepared erasure in place. Once it has its plan, a crash only delays it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from ratingcore.home import Home
from ratingcore.warehouse import durable

_PLAN = "plan.json"


def staged(home: Home) -> Home:
    """The home as it is to be: its archive, warehouses and release."""
    return Home(home.root / ".erasure", is_replay=True)


def commit(home: Home, removed: list[Path], updates: dict[Path, list[Any]]) -> None:
    """`updates` are statements with their values, for each SQLite file. They name nobody."""
    for path in staged(home).root.rglob("*"):
        durable.sync(path)
    plan = {
        "removed": [str(path.relative_to(home.root)) for path in removed],
        "updates": {str(path.relative_to(home.root)): each for path, each in updates.items()},
    }
    durable.write_json(staged(home).root / _PLAN, plan)
    finish(home)


def finish(home: Home) -> None:
    """Each step may be taken twice. What has no plan yet is thrown away."""
    new = staged(home)
    if not new.root.exists():
        return
    if (new.root / _PLAN).exists():
        plan = durable.read_json(new.root / _PLAN)
        for path in [*sorted(new.archive.rglob("*.*")), *new.warehouses()]:
            place = home.root / path.relative_to(new.root)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.with_name(f"{place.name}.wal").unlink(missing_ok=True)
            durable.put_in_place(path, place)
        if new.releases.exists():
            # The new release has the id of the old, so the link need not change.
            if home.releases.exists():
                home.releases.rename(new.root / "old releases")
            durable.put_in_place(new.releases, home.releases)
        for name, statements in plan["updates"].items():
            _update(home.root / name, statements)
        for name in plan["removed"]:
            _remove(home.root / name)
        (new.root / _PLAN).unlink()
    shutil.rmtree(new.root)


def _update(path: Path, statements: list[Any]) -> None:
    with closing(sqlite3.connect(path, timeout=60)) as connection:
        with connection:
            for statement, values in statements:
                connection.execute(statement, values)
        # Or the old rows linger in its free pages.
        connection.execute("vacuum")


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
