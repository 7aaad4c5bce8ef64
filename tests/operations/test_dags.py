import json
import subprocess
import sys

import pytest

from ratingcore.errors import RefusalError
from ratingcore.orchestration.embedded import run_dag
from ratingcore.orchestration.settings import airflow_environment
from ratingcore.progress import silently
from tests.operations.airflow_api import DUE, fill_inbox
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

NOTIFIER = """
from pathlib import Path
from airflow.sdk import BaseNotifier

class FileNotifier(BaseNotifier):
    template_fields = ("text",)

    def __init__(self, path, text):
        super().__init__()
        self.path, self.text = path, text

    def notify(self, context):
        Path(self.path).write_text(self.text)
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
            "first_list_is_due",
            "ask_for_first_list",
        ],
        "hand_out_list": ["hand_out"],
        "verify_lists": ["verify"],
        "keep_house": ["back_up", "prune", "watch"],
        "office_job": ["do_job", "after_publication"],
        "preview_list": ["preview"],
        "publish_list": [
            "load",
            "clean",
            "rate",
            "build",
            "audit",
            "approve",
            "publish",
            "resume_previews",
        ],
    }
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "errors": {},
        "with_fide": ["0 6 1 * *"],
        # Six in the morning in Zurich, in winter and in summer.
        "due": ["2025-03-08T05:00:00+00:00", "2025-05-10T04:00:00+00:00"],
        "dags": {
            name: {"described": True, "tasks": sorted(ids), "timed": True}
            for name, ids in tasks.items()
        },
    }


@pytest.mark.usefixtures("on_loopback_only")
def test_the_real_dag_publishes_and_a_refusal_notifies_with_its_cause(
    office, tmp_path, monkeypatch
):
    move_to_odd_home(office)
    fill_inbox(office)
    run_dag(office.home, "publish_list", {}, silently)
    assert office.ratings(DUE.id) == {"A": 1812, "B": 1788, "C": 1800}

    (tmp_path / "file_notifier.py").write_text(NOTIFIER)
    arguments = {"path": str(tmp_path / "told"), "text": "{{ ti.task_id }}: {{ exception }}"}
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("RATINGCORE_NOTIFIER", "file_notifier.FileNotifier")
    monkeypatch.setenv("RATINGCORE_NOTIFIER_ARGUMENTS", json.dumps(arguments))
    with pytest.raises(RefusalError, match="can only be previewed"):
        run_dag(office.home, "publish_list", {"through": DUE.shifted(3).id}, silently)
    assert (tmp_path / "told").read_text().startswith("clean: The period of list")


def test_the_guard_of_these_tests_notices_an_outside_name(outside_log):
    # Only the event is raised: nothing is looked up.
    program = "import sys; sys.audit('socket.getaddrinfo', 'outside.invalid', 80, 0, 0, 0)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 1
    assert outside_log.read_text().startswith("outside.invalid")


REJECT = """
import sys
from datetime import datetime
from ratingcore.orchestration.approval import ApproveDraftOperator

asking = ApproveDraftOperator(task_id="approve", audited={"draft_id": sys.argv[1]})
answer = {"chosen_options": ["Reject"], "params_input": {}, "responded_at": datetime.now()}
asking.execute_complete({}, answer | {"responded_by_user": {"id": "1", "name": "admin"}})
"""


def test_a_rejection_fails_the_task_and_discards_the_draft(office):
    fill_inbox(office)
    draft_id = office.draft(DUE.id).release_id
    environment = airflow_environment(office.home, office.home.airflow)
    command = [sys.executable, "-c", REJECT, draft_id]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert f"AirflowFailException: admin rejected draft {draft_id}" in done.stdout + done.stderr
    assert "There is no draft" in office.command("publish", draft_id).err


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
