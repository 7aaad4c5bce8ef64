"""What the DAGs share: their assets, and the defaults of their tasks."""

import json
import os
from datetime import timedelta
from pkgutil import resolve_name
from typing import Any

from airflow.sdk import Asset, AssetWatcher, BaseNotifier

from ratingcore.orchestration.inbox_trigger import InboxTrigger
from ratingcore.orchestration.settings import POOL

INBOX = Asset("ratingcore_inbox", watchers=[AssetWatcher("inbox_watcher", InboxTrigger())])
SUBMISSIONS = Asset("ratingcore_submissions")
LISTS = Asset("ratingcore_lists")
LIVE_RATINGS = Asset("ratingcore_live_ratings")
PAGES = Asset("ratingcore_pages")


def notifiers() -> list[BaseNotifier]:
    """The Airflow notifier that RATINGCORE_NOTIFIER names, if it names one."""
    name = os.environ.get("RATINGCORE_NOTIFIER")
    arguments = json.loads(os.environ.get("RATINGCORE_NOTIFIER_ARGUMENTS") or "{}")
    return [resolve_name(name)(**arguments)] if name else []


def task_defaults() -> dict[str, Any]:
    return {
        "owner": "ratingcore",
        "pool": POOL,
        "execution_timeout": timedelta(hours=1),
        # For a busy home or a lost worker. A refusal fails its task at once.
        "retries": 3,
        "retry_delay": timedelta(minutes=2),
        "on_failure_callback": notifiers(),
    }
