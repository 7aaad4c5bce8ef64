"""What our DAGs expect of the Airflow that runs them."""

import os
import sys
from pathlib import Path

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import paths

POOL = "ratingcore_writer"
PAGES = "ratingcore"  # where our pages are, under the API server's address
# Connections are what a notifier needs.
_FOR_WATCHING = ("AIRFLOW_CONN_", "AIRFLOW__METRICS__", "AIRFLOW__OPENLINEAGE__")
QUIET_DAYS = 21


def folder_in(variable: str) -> Path | None:
    name = os.environ.get(variable)
    return Path(name).expanduser().resolve() if name else None


def most_quiet_days() -> int:
    days = os.environ.get("RATINGCORE_QUIET_DAYS", "").strip() or str(QUIET_DAYS)
    if not days.isdecimal():
        raise RefusalError(f"RATINGCORE_QUIET_DAYS is {days}.\nWrite a number, as in 21.")
    return int(days)


def airflow_environment(home: Home, airflow_home: Path) -> dict[str, str]:
    """Ours alone: settings meant for another Airflow on this machine must not reach this one."""
    from sqlalchemy import URL  # a cost that parsing a DAG need not pay

    paths.require_writable(home)
    _require_no_variable(airflow_home)
    database = URL.create("sqlite", database=str(airflow_home / "airflow.db"))
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("AIRFLOW") or name.startswith(_FOR_WATCHING)
    }
    return inherited | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
        "PYTHONUNBUFFERED": "1",
        "RATINGCORE_HOME": str(home.root),
        "AIRFLOW_HOME": str(airflow_home),
        # Airflow would write these paths into its own settings, and a copied home would keep them.
        # It also gets them wrong if they have a % in them.
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": database.render_as_string(),
        "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(airflow_home / "logs"),
        "AIRFLOW__LOGGING__DAG_PROCESSOR_CHILD_PROCESS_LOG_DIRECTORY": str(
            airflow_home / "logs" / "dag_processor"
        ),
        "AIRFLOW__CORE__PLUGINS_FOLDER": str(airflow_home / "plugins"),
        "AIRFLOW__CORE__DAGS_FOLDER": str(bundle.DAGS),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "false",
    }


def _require_no_variable(path: Path) -> None:
    """Airflow expands variables in every setting, and knows no way to escape them."""
    if (expanded := os.path.expandvars(path)) != str(path):
        raise RefusalError(
            f"Airflow would read a variable in {path}, and write to {expanded}.\n"
            "Rename the folder so that it has no $, or name another home with --home."
        )
