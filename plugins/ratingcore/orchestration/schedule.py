"""When `publish_list` runs: on each day on which one of the home's series has a list."""

from airflow.sdk import CronTriggerTimetable, MultipleCronTriggerTimetable

from ratingcore.clock import ZURICH
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.series import SERIES
from ratingcore.series_settings import series_names


def publication_days() -> CronTriggerTimetable | MultipleCronTriggerTimetable:
    """One run takes all lists that were missed."""
    try:
        names = series_names(Home.locate().rulebook_text())
    except RefusalError:
        # A run then says what is wrong with the rulebook, which a missing DAG would not.
        names = tuple(SERIES)
    crons = list(dict.fromkeys(SERIES[name].lists.CRON for name in names))
    if len(crons) == 1:
        return CronTriggerTimetable(crons[0], timezone=ZURICH.key, run_immediately=True)
    return MultipleCronTriggerTimetable(*crons, timezone=ZURICH.key, run_immediately=True)
