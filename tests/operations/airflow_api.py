"""A running Airflow, through its public API, and a home that is due a list by the real clock."""

import socket
import time
from datetime import datetime, timedelta
from urllib.parse import quote

import httpx

from ratingcore import clock
from ratingcore.lists import RatingList

TODAY = datetime.now(clock.ZURICH).date()
DUE = RatingList.latest_due(TODAY)
ENDED = {"success", "failed"}
WAITING = {"awaiting_input", "deferred"}


def fill_inbox(office):
    """An opening list, and one game in the list that is due."""
    office.today = TODAY
    office.register("A", "B", "C")
    office.send(
        [{"list_id": DUE.shifted(-1).id, "member_code": code, "rating": 1800} for code in "ABC"]
    )
    office.play("A B 1-0", start_date=DUE.period_start, end_date=DUE.period_start + timedelta(1))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(found, seconds=900, pause=1):
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return value


class Airflow:
    def __init__(self, port, password, user="admin"):
        self.address = f"http://127.0.0.1:{port}"
        self.client = httpx.Client(base_url=self.address, trust_env=False, timeout=60)
        login = self.client.post("/auth/token", json={"username": user, "password": password})
        self.client.headers["Authorization"] = f"Bearer {login.json()['access_token']}"

    def get(self, path):
        return self.client.get(f"/api/v2/{path}").json()

    def states(self, dag_id):
        runs = self.get(f"dags/{dag_id}/dagRuns?order_by=id").get("dag_runs", [])
        return [run["state"] for run in runs]

    def question(self):
        """The approval that is waiting, if one is."""
        query = "response_received=false&state=awaiting_input&state=deferred"
        return next(iter(self.get(f"dags/~/dagRuns/~/hitlDetails?{query}")["hitl_details"]), None)

    def send(self, method, path, **body):
        return self.client.request(method, f"/api/v2/{path}", json=body).raise_for_status().json()

    def trigger(self):
        self.send("POST", "dags/publish_list/dagRuns", logical_date=None)


class Run:
    """One run of publish_list."""

    def __init__(self, airflow, run_id):
        self.airflow, self.id = airflow, run_id
        self.path = f"dags/publish_list/dagRuns/{quote(run_id)}"

    def task(self, task_id):
        return self.airflow.get(f"{self.path}/taskInstances/{task_id}")

    def ending(self):
        """Waits until the run has ended, and says how."""
        return eventually(lambda: {self.airflow.get(self.path)["state"]} & ENDED).pop()

    def failure(self, task_id):
        """Waits until the run has failed, and gives the log of the task that made it fail."""
        assert self.ending() == "failed"
        assert self.task(task_id)["state"] == "failed"
        return "\n".join(line["event"] for line in self.log(task_id))

    def log(self, task_id):
        latest = self.task(task_id)["try_number"]
        return self.airflow.get(f"{self.path}/taskInstances/{task_id}/logs/{latest}")["content"]

    def approve(self, reason):
        self.airflow.send(
            "PATCH",
            f"{self.path}/taskInstances/approve/-1/hitlDetails",
            chosen_options=["Approve"],
            params_input={"reason": reason},
        )

    def clear(self):
        self.airflow.send("POST", f"{self.path}/clear", dry_run=False)

    def clear_only(self, *task_ids):
        self.airflow.send(
            "POST",
            "dags/publish_list/clearTaskInstances",
            dag_run_id=self.id,
            task_ids=task_ids,
            only_failed=False,
            dry_run=False,
        )
