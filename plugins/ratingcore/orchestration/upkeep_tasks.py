"""The routine around the lists as tasks. Each imports its work as it runs."""

from pathlib import Path
from typing import Any

from airflow.sdk import task
from airflow.sdk.exceptions import AirflowSkipException

from ratingcore import bundle, clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration.reporting import log_counts, log_progress, refusal_fails_task
from ratingcore.orchestration.settings import folder_in, most_quiet_days


def _folder(variable: str) -> Path:
    if not (folder := folder_in(variable)):
        raise AirflowSkipException(f"{variable} names no folder.")
    return folder


def _published_home() -> Home:
    if not (home := Home.locate()).published.exists():
        raise AirflowSkipException("No list is published yet.")
    return home


@task
@refusal_fails_task()
def hand_out(unless_current: bool = False) -> dict[str, Any]:
    """Builds each series' pages and exports in RATINGCORE_PUBLIC, and swaps them in."""
    from ratingcore.upkeep.handing_out import hand_out, is_current

    folder, home = _folder("RATINGCORE_PUBLIC"), _published_home()
    if unless_current and is_current(home, folder):
        raise AirflowSkipException("The pages are those of the published release.")
    return log_counts(hand_out(home, folder, clock.now().date(), log_progress))


@task
@refusal_fails_task()
def verify() -> None:
    """Replays the archive, and compares every published list."""
    from ratingcore.stages.verify import verify

    if faults := verify(_published_home(), log_progress):
        raise RefusalError("\n".join(faults))


@task
@refusal_fails_task()
def backup() -> dict[str, Any]:
    """Writes a backup to RATINGCORE_BACKUPS, and removes the oldest."""
    from ratingcore.upkeep import pruning
    from ratingcore.upkeep.backup import backup

    folder = _folder("RATINGCORE_BACKUPS")
    folder.mkdir(parents=True, exist_ok=True)
    written = backup(Home.locate(), folder / pruning.backup_name(clock.now()))
    return log_counts({"file": written.name, "removed": pruning.prune_backups(folder, clock.now())})


@task
@refusal_fails_task()
def prune() -> dict[str, Any]:
    """Removes old reports, and old logs of our DAGs."""
    from airflow.sdk.configuration import conf

    from ratingcore.upkeep.pruning import prune_reports

    base = Path(str(conf.get("logging", "base_log_folder")))
    logs = [base / f"dag_id={path.stem}" for path in bundle.DAGS.glob("*.py")]
    return log_counts({"removed": prune_reports(Home.locate(), logs, clock.now())})


@task
@refusal_fails_task()
def watch() -> None:
    """Sends the home's figures as metrics, and fails if a list is late or the inbox is quiet."""
    from airflow.sdk.observability import stats

    from ratingcore.administration.health import health_of

    health = health_of(Home.locate(), clock.now().date())
    for name, value in log_counts(health.gauges()).items():
        stats.gauge(f"ratingcore.{name}", value)
    if alarms := health.alarms(most_quiet_days()):
        raise RefusalError("\n".join(alarms))
