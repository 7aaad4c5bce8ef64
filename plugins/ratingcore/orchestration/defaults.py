"""What the DAGs share: their assets, and the defaults of their tasks."""

from datetime import timedelta
from typing import Any

from airflow.sdk import Asset, AssetWatcher

from ratingcore.orchestration.alerts import notifiers, tell_of_failure
from ratingcore.orchestration.inbox_trigger import InboxTrigger
from ratingcore.orchestration.observing import observe
from ratingcore.orchestration.settings import POOL

INBOX = Asset(
    "ratingcore_inbox", group="inbox", watchers=[AssetWatcher("inbox_watcher", InboxTrigger())]
)
SUBMISSIONS = Asset("ratingcore_submissions", group="warehouse")
LISTS = Asset("ratingcore_lists", group="release")
LIVE_RATINGS = Asset("ratingcore_live_ratings", group="release")
PAGES = Asset("ratingcore_pages", group="pages")


def task_defaults() -> dict[str, Any]:
    notifiers()  # A mistyped one shows as the DAG is parsed, and not only once it is needed.
    return {
        "owner": "ratingcore",
        "pool": POOL,
        "execution_timeout": timedelta(hours=1),
        # For a busy home or a lost worker. A refusal fails its task at once.
        "retries": 5,
        "retry_delay": timedelta(seconds=10),
        "retry_exponential_backoff": 2,
        "post_execute": observe,
        "on_failure_callback": tell_of_failure,
    }
