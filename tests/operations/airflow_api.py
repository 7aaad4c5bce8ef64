"""A running Airflow, through its public API, and a home that is due a list by the real clock."""

import socket
import time
from datetime import datetime, timedelta

import httpx

from ratingcore import clock
from ratingcore.lists import RatingList

TODAY = datetime.now(clock.ZURICH).date()
DUE = RatingList.latest_due(TODAY)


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


def eventually(found, seconds=400):
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(1)
    return value


class Airflow:
    def __init__(self, port, password):
        self.address = f"http://127.0.0.1:{port}"
        self.client = httpx.Client(base_url=self.address, trust_env=False, timeout=60)
        login = self.client.post("/auth/token", json={"username": "admin", "password": password})
        self.client.headers["Authorization"] = f"Bearer {login.json()['access_token']}"

    def get(self, path):
        return self.client.get(f"/api/v2/{path}").json()

    def states(self, dag_id):
        runs = self.get(f"dags/{dag_id}/dagRuns?order_by=id").get("dag_runs", [])
        return [run["state"] for run in runs]

    def question(self):
        """The approval that is waiting, if one is."""
        return next(
            iter(self.get("dags/~/dagRuns/~/hitlDetails?response_received=false")["hitl_details"]),
            None,
        )
