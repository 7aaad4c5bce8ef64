"""What our DAGs expect of the Airflow that runs them."""

import os
import sys
from pathlib import Path

from ratingcore import bundle
from ratingcore.home import Home

POOL = "ratingcore_writer"


def airflow_environment(home: Home, airflow_home: Path) -> dict[str, str]:
    """Ours alone: settings meant for another Airflow on this machine must not reach this one."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        # Connections are what a notifier needs.
        if not name.startswith("AIRFLOW") or name.startswith("AIRFLOW_CONN_")
    }
    return inherited | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
        "PYTHONUNBUFFERED": "1",
        "RATINGCORE_HOME": str(home.root),
        "AIRFLOW_HOME": str(airflow_home),
        # Airflow would write these paths into its own settings, and a copied home would keep them.
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{airflow_home / 'airflow.db'}",
        "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(airflow_home / "logs"),
        "AIRFLOW__CORE__DAGS_FOLDER": str(bundle.DAGS),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "false",
    }
