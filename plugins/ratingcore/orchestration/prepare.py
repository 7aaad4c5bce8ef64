"""Readies an Airflow for our DAGs: its database, and the pool without which tasks wait for ever."""

from ratingcore.orchestration.settings import POOL


def prepare() -> None:
    from airflow.models.pool import Pool
    from airflow.utils.db import initdb

    initdb()
    Pool.create_or_update_pool(POOL, slots=1, description="One writer", include_deferred=False)


if __name__ == "__main__":
    prepare()
