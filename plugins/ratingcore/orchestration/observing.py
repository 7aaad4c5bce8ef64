"""What a finished task tells Airflow's asset view, its metrics and OpenLineage."""

from pathlib import Path
from typing import Any

from airflow.sdk import Context

from ratingcore.home import Home
from ratingcore.orchestration.settings import folder_in
from ratingcore.publish.release import DATABASE


def observe(context: Context, counts: Any) -> None:
    from airflow.sdk.observability import stats

    task = context["task"]
    counts = counts if isinstance(counts, dict) else {}
    for asset in task.outlets:
        context["outlet_events"][asset].extra = counts
    for name, value in counts.items():
        if isinstance(value, int | float):
            stats.gauge(f"ratingcore.{task.task_id}.{name}", value)
    _collect_lineage(task)


def _collect_lineage(task: Any) -> None:
    """Our assets go by name, which OpenLineage cannot place. So it gets the files behind them."""
    from airflow.sdk.lineage import get_hook_lineage_collector

    reads, writes = _datasets(Home.locate()).get(task.task_id, ([], []))
    for path in reads:
        get_hook_lineage_collector().add_input_asset(task, uri=path.as_uri())
    for path in writes:
        get_hook_lineage_collector().add_output_asset(task, uri=path.as_uri())


def _datasets(home: Home) -> dict[str, tuple[list[Path], list[Path]]]:
    """What each task reads, and what it writes."""
    published = home.published / DATABASE
    public, backups = (
        [folder] if (folder := folder_in(variable)) else []
        for variable in ("RATINGCORE_PUBLIC", "RATINGCORE_BACKUPS")
    )
    return {
        "load": ([home.inbox], [home.archive, home.warehouse]),
        "clean": ([home.warehouse], [home.warehouse]),
        "rate": ([home.warehouse], [home.warehouse]),
        "build": ([home.warehouse], [home.releases]),
        "audit": ([home.releases], []),
        "publish": ([home.releases], [published]),
        "preview": ([home.warehouse], [published]),
        "hand_out": ([published], public),
        "verify": ([home.archive, published], []),
        "backup": ([home.archive, home.inbox], backups),
    }
