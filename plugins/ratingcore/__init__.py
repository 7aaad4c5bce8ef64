"""The rating office of the Swiss Chess Federation. docs/python.md describes these names."""

import os

from ratingcore import moved
from ratingcore.api import CheckedFile, Office, check_file, open_home, rate_games
from ratingcore.errors import BusyError, RefusalError
from ratingcore.lists import RatingList

__all__ = [
    "BusyError",
    "CheckedFile",
    "Office",
    "RatingList",
    "RefusalError",
    "check_file",
    "open_home",
    "rate_games",
]
__version__ = "0.1.0"

# For our own processes: looking for garbage while dbt and Airflow are imported costs seconds.
GC_THRESHOLD = 100_000

# Set on import, since dbt, Great Expectations and Airflow read these as they are imported.
os.environ.update(
    DO_NOT_TRACK="1",
    DBT_SEND_ANONYMOUS_USAGE_STATS="false",
    GX_ANALYTICS_ENABLED="false",
    SCARF_NO_ANALYTICS="true",
)

moved.install()
