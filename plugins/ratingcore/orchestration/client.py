"""A running Airflow, through its public API. This module does not import Airflow."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import httpx

JOB_DAG = "office_job"
POLL_SECONDS = 1
MOST_MISSED_POLLS = 120


@dataclass(frozen=True)
class Airflow:
    url: str
    user: str
    passwords_file: Path  # JSON, by user

    @classmethod
    def from_environment(cls) -> Self | None:
        url = os.environ.get("RATINGCORE_AIRFLOW_URL")
        user = os.environ.get("RATINGCORE_AIRFLOW_USER", "admin")
        passwords = Path(os.environ.get("RATINGCORE_AIRFLOW_PASSWORDS", ""))
        return cls(url, user, passwords) if url else None

    def is_running(self) -> bool:
        """With its scheduler, and with our DAG switched on."""
        try:
            with self._session() as api:
                health, dag = (
                    _call(api, "GET", "monitor/health"),
                    _call(api, "GET", f"dags/{JOB_DAG}"),
                )
        except (httpx.HTTPError, OSError, ValueError, KeyError):
            return False
        return bool(health["scheduler"]["status"] == "healthy" and not dag["is_paused"])

    def run_job(self, number: int) -> None:
        """Returns when the DAG run has ended, however it did."""
        with self._session() as api:
            path = f"dags/{JOB_DAG}/dagRuns"
            run = _call(api, "POST", path, logical_date=None, conf={"job": number})
            missed = 0
            while run["state"] not in ("success", "failed"):
                time.sleep(POLL_SECONDS)
                try:
                    run, missed = _call(api, "GET", f"{path}/{quote(run['dag_run_id'])}"), 0
                except httpx.HTTPError:
                    # The run goes on while the API server restarts.
                    if (missed := missed + 1) > MOST_MISSED_POLLS:
                        raise

    def close_questions(self, published_id: str | None, waiting_id: str | None) -> None:
        """Answers each approval that asks about a draft that no longer waits."""
        with self._session() as api:
            path = "dags/publish_list/dagRuns"
            asked = _call(api, "GET", f"{path}/~/hitlDetails?response_received=false")
            for question in asked["hitl_details"]:
                task, shown = (
                    question["task_instance"],
                    re.findall(r"draft (\w+)", question["subject"]),
                )
                if task["state"] not in ("awaiting_input", "deferred") or shown == [waiting_id]:
                    continue
                is_published = shown == [published_id]
                _call(
                    api,
                    "PATCH",
                    f"{path}/{quote(task['dag_run_id'])}/taskInstances/approve/-1/hitlDetails",
                    chosen_options=["Approve" if is_published else "Reject"],
                    params_input={"reason": "It was settled in the web office."},
                )

    @contextmanager
    def _session(self) -> Iterator[httpx.Client]:
        password = json.loads(self.passwords_file.read_bytes())[self.user]
        with httpx.Client(base_url=self.url, trust_env=False, timeout=60) as api:
            login = api.post("/auth/token", json={"username": self.user, "password": password})
            api.headers["Authorization"] = (
                f"Bearer {login.raise_for_status().json()['access_token']}"
            )
            yield api


def _call(api: httpx.Client, method: str, path: str, **body: object) -> Any:
    return api.request(method, f"/api/v2/{path}", json=body or None).raise_for_status().json()
