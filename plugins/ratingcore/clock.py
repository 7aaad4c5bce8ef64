"""The clock for every deadline and record. It is Swiss, wherever the machine stands."""

from datetime import datetime
from zoneinfo import ZoneInfo

ZURICH = ZoneInfo("Europe/Zurich")


def now() -> datetime:
    return datetime.now(ZURICH).replace(microsecond=0)
