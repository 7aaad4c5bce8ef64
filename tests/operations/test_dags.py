import json
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest

from ratingcore.errors import RefusalError
from ratingcore.orchestration import panels
from ratingcore.orchestration.embedded import run_dag
from ratingcore.orchestration.settings import airflow_environment
from ratingcore.progress import silently
from ratingcore.publish import release
from ratingcore.stages import clean
from ratingcore.warehouse import stage_log
from tests.compiled_dbt import spare_parsing
from tests.operations.airflow_api import DUE, fill_inbox
from tests.operations.listeners import mail_server, statsd_server
from tests.operations.odd_home import move_to_odd_home

DESCRIBE = """
import json
import pendulum
from airflow.dag_processing.dagbag import DagBag
from airflow.timetables.trigger import CronTriggerTimetable
from ratingcore.home import Home
from ratingcore.orchestration.schedule import publication_days

bag = DagBag()
cron = bag.dags["publish_list"].timetable
due = CronTriggerTimetable(cron.expression, timezone=cron.timezone)._get_next
Home.locate().rulebook.write_text('series = ["fse", "fide", "fide_rapid"]')
print(json.dumps({
    "with_fide": [each.expression for each in publication_days().timetables][1:],
    "errors": bag.import_errors,
    "resumed_after": sorted(bag.dags["publish_list"].get_task("resume_previews").upstream_task_ids),
    "leaves": sorted(task.task_id for task in bag.dags["publish_list"].leaves),
    "due": [due(pendulum.parse(day)).isoformat() for day in ("2025-01-12", "2025-03-09")],
    "dags": {
        name: {
            "described": bool(dag.description),
            "tasks": sorted(dag.task_ids),
            "timed": all(task.execution_timeout or task.response_timeout for task in dag.tasks),
        }
        for name, dag in bag.dags.items()
    },
}))
"""


def test_the_described_dags_load_and_lists_are_due_on_second_saturdays(office):
    environment = airflow_environment(office.home, office.home.airflow)
    done = subprocess.run(
        [sys.executable, "-c", DESCRIBE], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    tasks = {
        "ingest_submissions": [
            "load",
            "report_refusals",
            "report_latecomers",
            "first_list_is_due",
            "ask_for_first_list",
        ],
        "hand_out_list": ["hand_out"],
        "verify_lists": ["verify"],
        "keep_house": ["hand_out", "backup", "prune", "watch"],
        "office_job": ["do_job", "after_publication", "after_discarding"],
        "preview_list": ["preview"],
        "publish_list": [
            "load",
            "clean",
            "rate",
            "build",
            "audit",
            "approve",
            "publish",
            "published",
            "resume_previews",
        ],
    }
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "errors": {},
        "resumed_after": ["approve", "publish"],
        "leaves": ["published", "resume_previews"],
        "with_fide": ["0 6 1 * *"],
        # Six in the morning in Zurich, in winter and in summer.
        "due": ["2025-03-08T05:00:00+00:00", "2025-05-10T04:00:00+00:00"],
        "dags": {
            name: {"described": True, "tasks": sorted(ids), "timed": True}
            for name, ids in tasks.items()
        },
    }


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """With mail, metrics and lineage switched on."""
    transport = {"type": "file", "log_file_path": str(tmp_path / "lineage.jsonl"), "append": True}
    with mail_server() as (mails, mailing), statsd_server() as (metrics, measuring):
        tracing = {"AIRFLOW__OPENLINEAGE__TRANSPORT": json.dumps(transport)}
        for name, value in (mailing | measuring | tracing).items():
            monkeypatch.setenv(name, value)
        yield mails, metrics, tmp_path / "lineage.jsonl"


def datasets(lineage, job):
    events = map(json.loads, lineage.read_text().splitlines())
    (done,) = (e for e in events if (e["job"]["name"], e["eventType"]) == (job, "COMPLETE"))
    return [[unquote(each["name"]) for each in done[side]] for side in ("inputs", "outputs")]


@pytest.mark.usefixtures("on_loopback_only")
def test_the_real_dag_publishes_under_watch_and_a_refusal_is_mailed_with_its_cause(office, watched):
    mails, metrics, lineage = watched
    move_to_odd_home(office)
    fill_inbox(office)
    home = office.home
    spare_parsing(home)
    run_dag(home, "publish_list", {}, silently)
    assert office.ratings(DUE.id) == {"A": 1812, "B": 1788, "C": 1800}
    assert not mails
    assert {"airflow.ratingcore.load.games:1|g", "airflow.ratingcore.publish.players:3|g"} <= set(
        metrics()
    )
    assert datasets(lineage, "publish_list.load") == [
        [str(home.inbox)],
        [str(home.archive), str(home.warehouse)],
    ]
    # Here all tasks share a process, so each also names what those before it did.
    assert datasets(lineage, "publish_list.publish")[1][-1] == f"{home.published}/ratings.duckdb"
    page = panels.run_page(home, "publish_list", stage_log.read(home)[-1].dag_run_id)
    assert re.search(r">stg_files</a></td><td class=.good.>success<", page)
    assert re.search(r"<summary>\d+ tests run</summary>", page)

    with pytest.raises(RefusalError, match=r"is not a list\. Name it .* as in 2025-03"):
        run_dag(home, "publish_list", {"through": "<March>"}, silently)
    ((to, subject, text),) = mails
    assert (to, subject) == (["oncall@example.org"], "publish_list failed at clean")
    assert "&lt;March&gt;" in text
    page = panels.run_page(home, "publish_list", stage_log.read(home)[-1].dag_run_id)
    assert "Trigger again with another `through`" in page


def test_the_guard_of_these_tests_notices_an_outside_name(outside_log):
    # Only the event is raised: nothing is looked up.
    program = "import sys; sys.audit('socket.getaddrinfo', 'outside.invalid', 80, 0, 0, 0)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 1
    assert outside_log.read_text().startswith("outside.invalid")


REJECT = """
import sys
from datetime import datetime
from unittest.mock import MagicMock
from ratingcore.orchestration.approval import ApproveDraftOperator

asking = ApproveDraftOperator(task_id="approve", audited={"draft_id": sys.argv[1]})
answer = {"chosen_options": ["Reject"], "params_input": {}, "responded_at": datetime.now()}
asking.execute_complete(MagicMock(), answer | {"responded_by_user": {"id": "1", "name": "admin"}})
"""


def test_a_rejection_fails_the_task_and_discards_the_draft(office):
    fill_inbox(office)
    draft_id = office.draft(DUE.id).release_id
    environment = airflow_environment(office.home, office.home.airflow)
    command = [sys.executable, "-c", REJECT, draft_id]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert f"AirflowFailException: admin rejected draft {draft_id}" in done.stdout + done.stderr
    assert "There is no draft" in office.command("publish", draft_id).err


AFTER_THE_END = """
import sys
from itertools import product
from types import SimpleNamespace
from unittest.mock import patch
from airflow.sdk.exceptions import AirflowSkipException
from ratingcore import jobs
from ratingcore.api import Office
from ratingcore.home import Home
from ratingcore.orchestration import tasks
from ratingcore.stages import preview

NO_LIST_YET = SimpleNamespace(latest_list=None, draft_id=None, is_overdue=True)
home = Home.locate()
print("Before:", preview.why_not_now(home))
tasks.resume_previews.function()
print("After:", preview.why_not_now(home))
tasks.get_current_context = lambda: {"params": {"job": 1}}
try:
    tasks.do_job.function()
except Exception as refusal:
    print("Without a job:", refusal)
job = jobs.write(home, jobs.Job(1, "publish", "clerk", "", {"draft_id": sys.argv[1]}, "done"))
print("Lists:", tasks.after_publication.function(tasks.do_job.function())["lists"])

def is_skipped(task, *arguments):
    try:
        task.function(*arguments)
    except AirflowSkipException:
        return True
    return False

for work, state in product(("publish", "discard", "refresh"), ("done", "failed")):
    jobs.write(home, jobs.Job(1, work, "clerk", "", {}, state))
    if not is_skipped(tasks.after_discarding):
        print("A preview follows:", work, state)

for tries in (1, 2):
    tasks.get_current_context = lambda: {"task_instance": SimpleNamespace(try_number=tries)}
    with patch.object(Office, "status", return_value=NO_LIST_YET):
        print("Asks at try", tries, not is_skipped(tasks.first_list_is_due, tasks.load.function()))
"""


def test_previews_go_on_after_a_failed_run_or_job_and_a_finished_task_can_run_again(office):
    fill_inbox(office)
    opening = DUE.shifted(-1).id
    office.publish(opening)
    clean.clean(office.home)
    environment = airflow_environment(office.home, office.home.airflow)
    command = [sys.executable, "-c", AFTER_THE_END, release.published(office.home).release_id]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "Before: A publication is under way" in done.stdout, done.stderr
    assert "After: None" in done.stdout
    assert "Without a job: No job 1 is waiting." in done.stdout, done.stdout
    assert f"Lists: ['{opening}']" in done.stdout, done.stderr
    followed = re.findall("A preview follows: (.+)", done.stdout)
    assert followed == ["publish failed", "discard done"]
    assert re.findall("Asks at try (.+)", done.stdout) == ["1 False", "2 True"], done.stderr


PUBLISH = """
from airflow.sdk.exceptions import AirflowFailException
from ratingcore.errors import RefusalError
from ratingcore.orchestration import tasks
from ratingcore.stages import publish

def refuse(*arguments):
    raise RefusalError("The draft is out of date.\\nIts input has changed.")

publish.publish = refuse
for approved in ({"draft_id": "0123456789ab"}, None):
    try:
        tasks.publish.function(approved)
    except AirflowFailException as failure:
        print("Failed:", repr(str(failure)))
"""


def test_a_refused_or_unapproved_draft_fails_publish_at_once_and_says_what_to_do(office):
    environment = airflow_environment(office.home, office.home.airflow)
    command = [sys.executable, "-c", PUBLISH]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    refused, unapproved = (line for line in done.stdout.splitlines() if line.startswith("Failed"))
    assert r"'The draft is out of date.\nIts input has changed.\nTrigger publish_list" in refused
    assert "'No draft was approved" in unapproved
