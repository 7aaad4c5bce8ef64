"""`ratingcore up`, from the first file to an approved list."""

import json
import re
import signal
import subprocess
import sys

import psutil
import pytest

from tests.intake.report_files import player_line, trf
from tests.machine import only_in_full_run
from tests.operations.airflow_api import DUE, TODAY, Airflow, eventually, fill_inbox, free_port

pytestmark = [only_in_full_run, pytest.mark.usefixtures("on_loopback_only")]


@pytest.fixture
def up(office):
    """A finding waits: C is to gain 600 points."""
    fill_inbox(office)
    office.register("C", last_name="<img src=x> [x](y)", birth_date="1990")
    office.register("A", "B", birth_date="1990")
    office.decide("D1", "adjust", member_code="C", value=600, decided_on=DUE.period_end)
    office.publish(DUE.shifted(-1).id)
    port = free_port()
    command = [
        sys.executable,
        "-u",
        "-m",
        "ratingcore",
        "up",
        "--port",
        str(port),
        "--home",
        office.home.root,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            password = next(line for line in process.stdout if "Password" in line).split()[-1]
            yield process, Airflow(port, password), password
        finally:
            process.terminate()


def approve(office, page, airflow):
    asked = eventually(airflow.question)["task_instance"]
    # Airflow fails a task that is answered in the seconds before its asking process has ended.
    log = office.home.airflow / "logs" / "scheduler.log"
    ended = rf"Received executor event .*'approve', run_id='{re.escape(asked['dag_run_id'])}"
    eventually(lambda: re.search(ended, log.read_text()))
    page.goto(
        f"{airflow.address}/dags/publish_list/runs/{asked['dag_run_id']}/tasks/approve/required_actions"
    )
    page.get_by_text("Finding: no_player_leaps").wait_for()
    assert page.get_by_text("<img src=x> [x](y), FirstC").count()
    page.locator("[name=element_reason]").fill("an upheld appeal")
    page.get_by_role("button", name="Approve").click()


def test_a_list_is_approved_in_the_browser_and_a_dropped_file_moves_live_ratings(
    office, up, browser
):
    process, airflow, password = up
    page = browser.new_page()
    page.set_default_timeout(60_000)
    page.goto(airflow.address)
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(password)
    page.locator("[type=submit]").click()
    page.wait_for_url(f"{airflow.address}/")

    # The missed list is taken up with no act of ours.
    approve(office, page, airflow)
    page.close()
    eventually(lambda: office.ratings(DUE.id))
    office.announce("open", start_date=TODAY, end_date=TODAY)
    players = (
        player_line(1, "LastA, FirstA", "2 w 0", birth="1990"),
        player_line(2, "LastB, FirstB", "1 b 1", birth="1990"),
    )
    (office.home.inbox / "open.trf").write_text(trf(*players, header=["012 Open"]))
    manifest = json.loads((office.home.published / "lists" / DUE.id / "manifest.json").read_bytes())
    assert (manifest["approved_by"], manifest["acknowledgement"]) == ("admin", "an upheld appeal")
    eventually(lambda: office.rows("from live_ratings where member_code = 'A' and rating = 1799"))

    family = psutil.Process(process.pid).children(recursive=True)
    pids = {each.pid for each in family}
    listening = [
        each for each in psutil.net_connections() if each.pid in pids and each.status == "LISTEN"
    ]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    process.send_signal(signal.SIGINT)
    assert process.wait() == 0
    eventually(
        lambda: all(not each.is_running() or each.status() == "zombie" for each in family), 20
    )
