"""The pages that Airflow shows on a home and on a run. This module does not import Airflow."""

from datetime import date

from ratingcore.administration.health import health_of
from ratingcore.administration.latecomers import latecomers_notice
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration.settings import QUIET_DAYS, most_quiet_days
from ratingcore.pages.templating import environment
from ratingcore.publish import release
from ratingcore.warehouse import dbt_results, stage_log

SHOWN = 20


def health_page(home: Home, today: date) -> str:
    health = health_of(home, today)
    waiting = {
        title: [
            {"series": each.series}
            | {name: row[name] for name in ("tournament_id", "name", "end_date", "remedy")}
            for each in health.statuses
            for row in getattr(each, field)
        ]
        for title, field in (("Held", "held"), ("Awaited", "awaited"))
    }
    try:
        alarms = health.alarms(most_quiet_days())
    except RefusalError as refusal:
        alarms = [str(refusal), *health.alarms(QUIET_DAYS)]
    if (draft := release.waiting_draft(home)) and (late := latecomers_notice(home, draft)):
        alarms.append(late)
    page = environment().get_template("health.html")
    return page.render(
        health=health,
        alarms=alarms,
        waiting=waiting,
        draft_adds_lists=draft and draft.adds_lists,
        shown=SHOWN,
    )


def run_page(home: Home, dag_id: str, dag_run_id: str) -> str:
    ended = stage_log.of_dag_run(home, (dag_id, dag_run_id))
    run_id = next((e.counts["run_id"] for e in reversed(ended) if "run_id" in e.counts), None)
    draft, has_report = release.waiting_draft(home), home.report_of(str(run_id)).exists()
    return (
        environment()
        .get_template("dag_run.html")
        .render(
            ended=ended,
            latecomers=latecomers_notice(home, draft) if draft and draft.run_id == run_id else None,
            report=f"../../reports/{run_id}" if has_report else None,
            models=dbt_results.read(home, (dag_id, dag_run_id), "run"),
            tests=dbt_results.read(home, (dag_id, dag_run_id), "test"),
        )
    )
