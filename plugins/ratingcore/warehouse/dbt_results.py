"""How each dbt model and test did in a run of a DAG. No rating depends on it."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ratingcore.home import Home
from ratingcore.warehouse import durable
from ratingcore.warehouse.stage_log import DagRun, current_dag_run


def note(home: Home, command: str, results: Iterable[Any]) -> None:
    if home.is_replay or not (dag_run := current_dag_run()):
        return
    rows = [
        {
            "name": found.node.name,
            "unique_id": found.node.unique_id,
            "status": str(found.status),
            "seconds": found.execution_time,
            "message": "" if found.status in ("success", "pass") else found.message or "",
        }
        for found in results
    ]
    with suppress(OSError):  # a full disk is for the stage to report
        durable.write_json(_path(home, dag_run, command), rows)


def read(home: Home, dag_run: DagRun, command: str) -> list[dict[str, Any]]:
    """What went wrong comes first, then what was slowest."""
    path = _path(home, dag_run, command)
    rows = durable.read_json(path) if path.exists() else []
    return sorted(rows, key=lambda row: (not row["message"], -row["seconds"]))


def _path(home: Home, dag_run: DagRun, command: str) -> Path:
    # Whoever triggers a run may name it.
    name = hashlib.sha256(repr(dag_run).encode()).hexdigest()[:16]
    return home.dbt_results / f"{name}-{command}.json"
