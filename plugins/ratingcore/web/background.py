"""Does the jobs in turn: through Airflow if it runs, else each in a process of its own."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import httpx

from ratingcore import jobs
from ratingcore.home import Home
from ratingcore.jobs import Job, Work
from ratingcore.orchestration.client import Airflow
from ratingcore.publish import release
from ratingcore.web.settings import office

CUT_OFF = "The work was cut off. Nothing is lost, so ask for it again."
BY_HAND = {"by": "hand"}

log = logging.getLogger(__name__)
_adding, _is_asked, _is_stopping = threading.Lock(), threading.Event(), threading.Event()


def ask_for(work: Work, asked_by: str, **arguments: str) -> Job:
    with _adding:
        job = jobs.add(office().home, work, asked_by, **arguments)
    _is_asked.set()
    return job


def ask_for_refresh() -> None:
    ask_for("refresh", "")


def latest_job(*works: Work) -> Job | None:
    """The one under way or, with none, the last to end."""
    wanted = [job for job in jobs.all_jobs(office().home) if job.work in works]
    return next((job for job in wanted if not job.has_ended), wanted[-1] if wanted else None)


@contextmanager
def working(airflow: Airflow | None) -> Iterator[None]:
    home = office().home
    for job in jobs.all_jobs(home):
        # Nobody is to be surprised by a publication that was asked for before a restart.
        if not job.has_ended:
            jobs.write(home, replace(job, state="failed", message=CUT_OFF))
    _is_stopping.clear()
    worker = threading.Thread(target=_work, args=(airflow,), daemon=True)
    worker.start()
    ask_for_refresh()
    try:
        yield
    finally:
        _is_stopping.set()
        _is_asked.set()
        worker.join(5)


def work_off(airflow: Airflow | None = None) -> None:
    home = office().home
    while not _is_stopping.is_set() and (job := _next(home)):
        try:
            if airflow and airflow.is_running():
                _through(airflow, home, job)
            else:
                in_own_process(home, job)
        except httpx.HTTPError:
            log.exception("Airflow did not answer")
        if not jobs.read(home, job.number).has_ended:
            jobs.write(home, replace(job, state="failed", message=CUT_OFF))
        if job.work in ("publish", "discard"):
            ask_for_refresh()
        with _adding:
            jobs.prune(home)


def in_own_process(home: Home, job: Job) -> None:
    command = [sys.executable, "-m", jobs.__name__, str(home.root), str(job.number)]
    # In a session of its own, so that Ctrl-C reaches only us.
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True) as process:
        while process.poll() is None:
            if _is_stopping.wait(0.1):
                process.kill()


def _through(airflow: Airflow, home: Home, job: Job) -> None:
    if job.work == "refresh" and job.arguments != BY_HAND:
        # Airflow watches the inbox itself.
        jobs.write(home, replace(job, state="done"))
        return
    airflow.run_job(job.number)
    found = (release.published(home), release.waiting_draft(home))
    airflow.close_questions(*(each.release_id if each else None for each in found))


def _next(home: Home) -> Job | None:
    queued = [job for job in jobs.all_jobs(home) if job.state == "queued"]
    # Someone is waiting for a draft, but a refresh would replace one that looks ahead.
    return min(
        queued, key=lambda job: ("through" in job.arguments, job.work == "refresh"), default=None
    )


def _work(airflow: Airflow | None) -> None:
    while _is_asked.wait() and not _is_stopping.is_set():
        _is_asked.clear()
        try:
            work_off(airflow)
        except Exception:
            log.exception("A job could not be done")
