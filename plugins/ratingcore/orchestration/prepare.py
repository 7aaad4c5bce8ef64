"""Readies an Airflow for our DAGs: its database, the pool that tasks wait for, and our roles."""

import os
from pathlib import Path

from ratingcore.orchestration.settings import POOL


def prepare() -> None:
    from airflow.configuration import conf
    from airflow.models.pool import Pool
    from airflow.utils.db import initdb

    initdb()
    Pool.create_or_update_pool(POOL, slots=1, description="One writer", include_deferred=False)
    if conf.get("core", "auth_manager").endswith(".FabAuthManager"):
        from ratingcore.orchestration.roles import add_roles_and_accounts

        default = Path(os.environ.get("AIRFLOW_HOME", "~/airflow"), "passwords.json").expanduser()
        add_roles_and_accounts(Path(os.environ.get("RATINGCORE_AIRFLOW_PASSWORDS", default)))


if __name__ == "__main__":
    prepare()
