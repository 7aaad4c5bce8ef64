"""Runs a DAG once on Airflow's embedded SQLite, with no server and in a process of its own."""

import gc
import json
import re
import subprocess
import sys
from typing import Any

from ratingcore import GC_THRESHOLD, bundle
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration.prepare import prepare
from ratingcore.orchestration.settings import airflow_environment
from ratingcore.progress import Progress

PROGRESS_MARK = "Progress:"
_PROGRESS_LINE = re.compile(rf"{PROGRESS_MARK} (.+) \((\d+) of (\d+)\)")
_CAUSE_LINE = re.compile(r"AirflowFailException: (.+)")


def run_dag(home: Home, dag_id: str, conf: dict[str, Any], progress: Progress) -> None:
    environment = airflow_environment(home, home.cache / "airflow")
    log_path = home.reports / "airflow.log"
    home.reports.mkdir(parents=True, exist_ok=True)
    progress("Starting Airflow", 0, 1)
    causes: list[str] = []
    with (
        log_path.open("w", encoding="utf-8") as log,
        subprocess.Popen(
            [sys.executable, "-m", __name__, dag_id, json.dumps(conf)],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as airflow,
    ):
        for line in airflow.stdout or ():
            log.write(line)
            causes += _CAUSE_LINE.findall(line)
            if found := _PROGRESS_LINE.search(line):
                progress(found[1], int(found[2]) - 1, int(found[3]))
    if airflow.returncode:
        raise RefusalError(f"The DAG {dag_id} failed. {''.join(causes[:1])}\nIts log is {log_path}")


def _run_here(dag_id: str, conf: str) -> int:
    from airflow.dag_processing.dagbag import DagBag

    prepare()
    dags = DagBag(bundle.DAGS)
    if dag_id not in dags.dags:
        raise SystemExit(f"The DAG {dag_id} did not load: {dags.import_errors}")
    return int(dags.dags[dag_id].test(run_conf=json.loads(conf)).state != "success")


if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)
    sys.exit(_run_here(*sys.argv[1:]))
