"""`ratingcore up`, from the first file to an approved list."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from ratingcore.publish import release
from tests.compiled_dbt import spare_parsing
from tests.intake.report_files import player_line, trf
from tests.machine import only_in_full_run
from tests.operations.airflow_api import (
    DUE,
    ENDED,
    TODAY,
    WAITING,
    Airflow,
    Run,
    eventually,
    fill_inbox,
    free_port,
)
from tests.operations.odd_home import move_to_odd_home
from tests.operations.web_office import WebOffice

pytestmark = [only_in_full_run, pytest.mark.usefixtures("on_loopback_only")]


@pytest.fixture
def up(office, monkeypatch):
    """A finding waits: C is to gain 600 points."""
    move_to_odd_home(office)
    monkeypatch.setenv("RATINGCORE_PUBLIC", str(office.home.root / "public"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.setenv("RATINGCORE_NOTIFIER", "tests.operations.hasty_notifier.HastyNotifier")
    (office.home.root / "answer.txt").write_text(" \t")
    fill_inbox(office)
    spare_parsing(office.home)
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
        "--office-port",
        "0",
        "--home",
        office.home.root,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            password = next(line for line in process.stdout if "Password" in line).split()[-1]
            yield process, Airflow(port, password), password
        finally:
            process.terminate()


def waiting(airflow):
    """The run that asks, and the draft that its page shows."""
    question = eventually(airflow.question)
    run = Run(airflow, question["task_instance"]["dag_run_id"])
    return run, re.search(r"draft (\w+)", question["subject"])[1]


def a_hasty_answer_is_heard_and_its_blank_reason_brings_the_question_back(office, airflow):
    logs = office.home.airflow / "logs"
    eventually(lambda: any("gave no reason" in log.read_text() for log in logs.rglob("attempt*")))
    run, shown = waiting(airflow)
    assert release.waiting_draft(office.home).release_id == shown
    return run, shown


def an_answer_does_not_pass_to_a_draft_made_meanwhile(office, run, shown):
    office.decide("D2", "adjust", member_code="C", value=1, decided_on=DUE.period_end)
    run.clear_only("load", "clean", "rate", "build", "audit")
    eventually(lambda: run.task("audit")["state"] == "success")
    run.approve("I read the first draft")
    assert f"The answer was for draft {shown}" in run.failure("approve")


def a_cleared_run_does_not_ask_with_its_old_page(run, shown):
    run.clear()
    eventually(lambda: run.task("approve")["state"] in WAITING | ENDED)
    assert run.task("approve")["state"] == "failed"
    assert f"still shows draft {shown}" in run.failure("approve")


def approve_in_browser(browser, airflow, password, run):
    page = browser.new_page()
    page.set_default_timeout(60_000)
    page.goto(airflow.address)
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(password)
    page.locator("[type=submit]").click()
    page.wait_for_url(f"{airflow.address}/")
    page.goto(f"{airflow.address}/dags/publish_list/runs/{run.id}/tasks/approve/required_actions")
    page.get_by_text("Finding: no_player_leaps").wait_for()
    assert page.get_by_text("<img src=x> [x](y), FirstC").count()
    page.get_by_text("moves by 601 points in list").wait_for()
    report = page.get_by_role("link", name="The run's report").get_attribute("href")
    assert httpx.get(report, trust_env=False).status_code == 401
    assert "Files loaded since the last list" in page.request.get(report).text()
    approval = page.url
    page.get_by_role("link", name="Health").click()
    page.frame_locator("iframe").get_by_text("waits to be approved").wait_for()
    page.goto(f"{airflow.address}/dags/publish_list/runs/{run.id}")
    page.get_by_role("link", name="Rating office").click()
    page.frame_locator("iframe").get_by_text("are not in it: late.csv").wait_for()
    page.frame_locator("iframe").get_by_text("The run's report").click()
    page.frame_locator("iframe").get_by_text("The draft has findings").wait_for()
    page.goto(approval)
    page.locator("button:disabled", has_text="Approve").wait_for()
    page.locator("[name=element_reason]").fill("an upheld appeal")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_role("button", name="Approve").click()
    page.close()


def the_web_office_discards_a_draft_through_airflow(office, process, airflow):
    address = next(line for line in process.stdout if "web office" in line).split()[-1]
    invite = [sys.executable, "-m", "ratingcore", "invite", "clerk", "--url", address]
    link = subprocess.check_output([*invite, "--home", office.home.root], text=True).split()[-1]
    with WebOffice(address) as web:
        web.submit(link, new_password1="a long password", new_password2="a long password")
        web.submit("/draft/", to="/draft/discard/")
    eventually(lambda: airflow.states("office_job") == ["success"])
    assert release.waiting_draft(office.home) is None


def an_unreadable_file_turns_its_run_red(office, airflow):
    office.report("A B one", tournament_id="open")
    query = "dags/ingest_submissions/dagRuns?state=failed"
    (failed,) = eventually(lambda: airflow.get(query)["dag_runs"])
    page = airflow.client.get(f"/ratingcore/runs/ingest_submissions/{failed['dag_run_id']}")
    assert "open.csv, line 2" in page.text


def the_assets_have_their_counts(airflow):
    def latest(name):
        events = airflow.get(f"assets/events?name_pattern=ratingcore_{name}&order_by=-timestamp")
        return next((each["extra"] for each in events["asset_events"]), None)

    assert latest("inbox")["payload"]["files"] > latest("submissions")["files"] > 0
    assert (latest("lists")["lists"], latest("lists")["players"]) == ([DUE.id], 3)
    assert eventually(lambda: latest("pages")) == {"fse": 3}


def clearing_publish_publishes_nothing_else(office, run):
    before = office.published_bytes()
    run.clear_only("publish")
    assert run.ending() == "success"
    assert run.task("publish")["try_number"] > 1
    assert office.published_bytes() == before


def test_only_the_draft_that_was_shown_is_published_and_a_dropped_file_moves_live_ratings(
    office, up, browser
):
    """One story, since each step needs an Airflow that takes a minute to get there."""
    process, airflow, password = up
    # The missed list is taken up with no act of ours.
    run, shown = a_hasty_answer_is_heard_and_its_blank_reason_brings_the_question_back(
        office, airflow
    )
    an_answer_does_not_pass_to_a_draft_made_meanwhile(office, run, shown)
    a_cleared_run_does_not_ask_with_its_old_page(run, shown)
    the_web_office_discards_a_draft_through_airflow(office, process, airflow)
    assert not office.ratings(DUE.id)

    airflow.trigger()
    run, shown = waiting(airflow)
    audit_log = run.log("audit")
    assert len(audit_log) < 30
    assert "error" not in {line.get("level") for line in audit_log}
    office.send([{"member_code": "L", "last_name": "Late", "first_name": "Lea"}], "late.csv")
    approve_in_browser(browser, airflow, password, run)
    assert run.ending() == "success"
    assert release.published(office.home).release_id == shown
    office.announce("open", start_date=TODAY, end_date=TODAY)
    players = (
        player_line(1, "LastA, FirstA", "2 w 0", birth="1990"),
        player_line(2, "LastB, FirstB", "1 b 1", birth="1990"),
    )
    (office.home.inbox / "open.trf").write_text(trf(*players, header=["012 Open"]))
    manifest = json.loads((office.home.published / "lists" / DUE.id / "manifest.json").read_bytes())
    assert (manifest["approved_by"], manifest["acknowledgement"]) == ("admin", "an upheld appeal")
    eventually(lambda: office.rows("from live_ratings where member_code = 'A' and rating = 1799"))
    eventually((office.home.root / "public/current/fse/en/index.html").exists)
    the_assets_have_their_counts(airflow)
    assert "model.ratingcore.top_lists" in airflow.client.get("/ratingcore/dbt", timeout=300).text
    clearing_publish_publishes_nothing_else(office, run)
    an_unreadable_file_turns_its_run_red(office, airflow)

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
