"""How each stage ended and how long it took. No rating depends on it."""

import json
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import wraps
from typing import Any, Literal, TypeVar, cast

from ratingcore import clock
from ratingcore.errors import BusyError, RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import durable, formats
from ratingcore.warehouse.database import Connection

Stage = TypeVar("Stage", bound=Callable[..., Any])
Counts = Mapping[str, object]
DagRun = tuple[str, str]  # the ids of the DAG and of its run

_OF_A_RUN = ("clean", "rate", "build", "audit", "publish")
_COLUMNS = {
    "ended_at": "timestamptz",
    "stage": "varchar",
    "outcome": "varchar",
    "seconds": "double",
    "counts": "json",
    "message": "varchar",
    "dag_id": "varchar",
    "dag_run_id": "varchar",
}


@dataclass(frozen=True)
class Ended:
    ended_at: str
    stage: str
    outcome: Literal["done", "refused", "failed"]
    seconds: float
    counts: dict[str, object]
    message: str
    dag_id: str | None
    dag_run_id: str | None

    @property
    def has_failed(self) -> bool:
        return self.outcome != "done" or bool(self.counts.get("faults"))


def logged(counts: Callable[[Any], Counts]) -> Callable[[Stage], Stage]:
    """Logs a stage under its function's name, with the counts of its result."""

    def logging(stage: Stage) -> Stage:
        @wraps(stage)
        def timed(home: Home, *arguments: object, **named: object) -> object:
            started = time.monotonic()
            try:
                result = stage(home, *arguments, **named)
            except BusyError:
                raise
            except Exception as error:
                outcome = "refused" if isinstance(error, RefusalError) else "failed"
                note(home, stage.__name__, outcome, time.monotonic() - started, {}, str(error))
                raise
            note(home, stage.__name__, "done", time.monotonic() - started, counts(result))
            return result

        return cast(Stage, timed)

    return logging


def current_dag_run() -> DagRun | None:
    """Airflow tells each task, so that a stage need not know who calls it."""
    dag_id, run_id = (os.environ.get(f"AIRFLOW_CTX_{name}") for name in ("DAG_ID", "DAG_RUN_ID"))
    return (dag_id, run_id) if dag_id and run_id else None


def note(
    home: Home,
    stage: str,
    outcome: str,
    seconds: float,
    counts: Counts,
    message: str = "",
    dag_run: DagRun | None = None,
) -> None:
    if home.is_replay or not home.warehouse.exists():
        return
    dag_id, dag_run_id = dag_run or current_dag_run() or (None, None)
    line = {
        "ended_at": clock.now().isoformat(timespec="seconds"),
        "stage": stage,
        "outcome": outcome,
        "seconds": round(seconds, 2),
        "counts": dict(counts),
        "message": message,
        "dag_id": dag_id,
        "dag_run_id": dag_run_id,
    }
    # A home of a newer format stays untouched, and a full disk is for the stage to report.
    with suppress(RefusalError, OSError):
        formats.require_known(home)
        home.reports.mkdir(exist_ok=True)
        with home.stage_log.open("a", encoding="utf-8") as log:
            log.write(_line(line))


def read(home: Home) -> list[Ended]:
    """Oldest first. A line that a crash cut short is passed over."""
    found = []
    for line in home.stage_log.read_bytes().split(b"\n") if home.stage_log.exists() else ():
        with suppress(ValueError):
            found.append(Ended(**json.loads(line)))
    return found


def forget_before(home: Home, oldest: datetime) -> None:
    """Each stage's last line stays, as `status` goes by it."""
    ended = read(home)
    last = {each.stage: each for each in ended}
    kept = [
        each
        for each in ended
        if each is last[each.stage] or datetime.fromisoformat(each.ended_at) >= oldest
    ]
    if len(kept) < len(ended):
        shorter = home.stage_log.with_suffix(".part")
        shorter.write_text("".join(_line(asdict(each)) for each in kept), encoding="utf-8")
        durable.put_in_place(shorter, home.stage_log)


def _line(ended: Counts) -> str:
    """The line break comes first, and so ends a line that a crash cut short."""
    return f"\n{json.dumps(ended, ensure_ascii=False)}"


def why_blocked(ended: list[Ended]) -> str | None:
    """Why the last run made no release."""
    stages = [each for each in ended if each.stage in _OF_A_RUN]
    return stages[-1].message if stages and stages[-1].has_failed else None


def note_up_to_date(home: Home) -> None:
    """A run that finds nothing to do has no stage, but what stopped the one before is over."""
    if why_blocked(read(home)):
        note(home, "clean", "done", 0, {"is_up_to_date": True})


def of_dag_run(home: Home, dag_run: DagRun) -> list[Ended]:
    return [each for each in read(home) if (each.dag_id, each.dag_run_id) == dag_run]


def show_as_runs(home: Home, connection: Connection) -> None:
    """Makes the temporary table `runs`."""
    connection.execute(
        "create temp table runs as select unnest(from_json($lines, $shape), max_depth := 2)",
        {"lines": json.dumps(list(map(asdict, read(home)))), "shape": json.dumps([_COLUMNS])},
    )
