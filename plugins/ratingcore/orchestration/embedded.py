"""Runs a DAG once on Airflow's embedded SQLite, with no server and in a process of its own."""

import json
import os
import re
import subprocess
import sys
from typing import Any

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress

POOL = "ratingcore_writer"
PROGRESS_MARK = "Progress:"
_PROGRESS_LINE = re.compile(rf"{PROGRESS_MARK} (.+) \((\d+) of (\d+)\)")


def airflow_environment(home: Home) -> dict[str, str]:
    """Ours alone: settings meant for another Airflow on this machine must not reach this one."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")
    }
    return inherited | {
        "RATINGCORE_HOME": str(home.root),
        "AIRFLOW_HOME": str(home.cache / "airflow"),
        "AIRFLOW__CORE__DAGS_FOLDER": str(bundle.DAGS),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "PYTHONUNBUFFERED": "1",
    }


def run_dag(home: Home, dag_id: str, conf: dict[str, Any], progress: Progress) -> None:
    log_path = home.reports / "airflow.log"
    home.reports.mkdir(parents=True, exist_ok=True)
    progress("Starting Airflow", 0, 1)
    with (
        log_path.open("w", encoding="utf-8") as log,
        subprocess.Popen(
            [sys.executable, "-m", __name__, dag_id, json.dumps(conf)],
            env=airflow_environment(home),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as airflow,
    ):
        for line in airflow.stdout or ():
            log.write(line)
            if found := _PROGRESS_LINE.search(line):
                progress(found[1], int(found[2]) - 1, int(found[3]))
    if airflow.returncode:
        raise RefusalError(f"The DAG {dag_id} failed.\nIts log is {log_path}")


def _run_here(dag_id: str, conf: str) -> int:
    from airflow.dag_processing.dagbag import DagBag
    from airflow.models.pool import Pool
    from airflow.utils.db import initdb

    initdb()
    Pool.create_or_update_pool(POOL, slots=1, description="One writer", include_deferred=False)
    dags = DagBag(bundle.DAGS)
    if dag_id not in dags.dags:
        raise SystemExit(f"The DAG {dag_id} did not load: {dags.import_errors}")
    return int(dags.dags[dag_id].test(run_conf=json.loads(conf)).state != "success")


if __name__ == "__main__":
    sys.exit(_run_here(*sys.argv[1:]))
