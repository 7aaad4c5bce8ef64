"""A notifier that can only fail. First, it answers an approval with what a test has left for it."""

import subprocess

from airflow.sdk import BaseNotifier
from airflow.sdk.configuration import conf

from ratingcore.home import Home
from ratingcore.orchestration import local
from tests.operations.airflow_api import Airflow, Run


class HastyNotifier(BaseNotifier):
    def notify(self, context):
        home = Home.locate()
        if (answer := home.root / "answer.txt").exists() and "exception" not in context:
            reason = answer.read_text()
            answer.unlink()
            airflow = Airflow(conf.getint("api", "port"), local.password(home))
            Run(airflow, context["run_id"]).approve(reason)
            # It holds the task's pipes, and so the asking process outlasts the answer.
            subprocess.Popen(["sleep", "2.5"])
        raise OSError("The mail server is down.")
