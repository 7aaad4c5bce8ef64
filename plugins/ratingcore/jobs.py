"""Long work that the web office asks for. A job is a file, so that any process can do it."""

import gc
import os
import sys
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal

from ratingcore import GC_THRESHOLD, clock
from ratingcore.api import Office, open_home
from ratingcore.errors import BusyError, RefusalError
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import release
from ratingcore.warehouse import durable

KEPT = 50

Work = Literal["refresh", "draft", "publish", "discard"]


@dataclass(frozen=True)
class Job:
    number: int
    work: Work
    asked_by: str
    asked_at: str
    arguments: dict[str, str] = field(default_factory=dict)  # `through`; `draft_id` and `reason`
    state: Literal["queued", "running", "done", "failed"] = "queued"
    doing: str = ""
    message: str = ""  # why it failed, or why it made nothing

    @property
    def has_ended(self) -> bool:
        return self.state in ("done", "failed")


def all_jobs(home: Home) -> list[Job]:
    """Oldest first."""
    jobs = []
    for path in sorted(_folder(home).glob("[0-9]*.json")):
        with suppress(FileNotFoundError):  # it was pruned meanwhile
            jobs.append(Job(**durable.read_json(path)))
    return jobs


def read(home: Home, number: int) -> Job:
    return Job(**durable.read_json(_path(home, number)))


def write(home: Home, job: Job) -> Job:
    durable.write_json(_path(home, job.number), asdict(job))
    return job


def add(home: Home, work: Work, asked_by: str, **arguments: str) -> Job:
    """Only one process adds jobs. The same work, asked for twice, is done once."""
    jobs = all_jobs(home)
    for job in jobs:
        # A refresh that has begun may have missed the latest files.
        is_in_time = job.state == "queued" or (job.state == "running" and work != "refresh")
        if is_in_time and (job.work, job.arguments) == (work, arguments):
            return job
    number = jobs[-1].number + 1 if jobs else 1
    return write(home, Job(number, work, asked_by, clock.now().isoformat(), arguments))


def perform(home: Home, number: int, progress: Progress = silently) -> Job:
    """A refusal ends the job as failed. A busy home is waited for."""
    job = replace(read(home, number), state="running")

    def note(doing: str, done: int, total: int) -> None:
        progress(doing, done, total)
        if read(home, number).doing != doing:
            write(home, replace(job, doing=doing))

    write(home, job)
    while True:
        try:
            return write(home, replace(job, state="done", message=_work(Office(home), job, note)))
        except BusyError:
            note("Waiting for another run", 0, 1)
            time.sleep(1)
        except (RefusalError, OSError) as refusal:
            return write(home, replace(job, state="failed", message=str(refusal)))


def prune(home: Home) -> None:
    for job in all_jobs(home)[:-KEPT]:
        if job.has_ended:
            _path(home, job.number).unlink()


def _work(office: Office, job: Job, progress: Progress) -> str:
    from ratingcore.stages import pipeline, preview
    from ratingcore.stages.clean import clean

    asked = job.arguments
    with office.lock():
        if job.work == "publish":
            progress("Publishing", 0, 1)
            office.publish(asked["draft_id"], asked.get("reason"), job.asked_by)
        elif job.work == "discard":
            office.discard(asked["draft_id"])
        elif job.work == "refresh":
            office.load(progress=progress)
            if release.published(office.home):
                preview.preview(office.home, progress)
            elif not release.waiting_draft(office.home):
                # There is nothing to preview yet, but members can be found from now on.
                clean(office.home, is_preview=True)
        else:
            office.load(progress=progress)
            try:
                if not office.draft(asked.get("through"), progress):
                    return pipeline.why_nothing_is_new(office.home, None)
            except RefusalError:
                preview.wait_no_longer(office.home)
                raise
    return ""


def _folder(home: Home) -> Path:
    return home.web_office / "jobs"


def _path(home: Home, number: int) -> Path:
    return _folder(home) / f"{number:08}.json"


if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)
    os.nice(10)  # people who wait for a page go first
    perform(open_home(sys.argv[1]).home, int(sys.argv[2]))
