"""Works out in the background what an unsent file would do, and keeps the answer."""

import logging
import shutil
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import asdict
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import connection, transaction

from ratingcore import clock
from ratingcore.errors import RefusalError
from ratingcore.ingestion.receipts import RECEIPT
from ratingcore.intake.inbox import is_ignored
from ratingcore.printable import printable
from ratingcore.web import labels, limits
from ratingcore.web.guards import Request, TooManyError
from ratingcore.web.models import Account, Receipt, Trial
from ratingcore.web.settings import office

WAIT_SECONDS = 8
FAILED = "The answer could not be worked out. Nothing was sent."

log = logging.getLogger(__name__)
# An organiser's answer does not queue behind the office's longer ones.
_quick, _slow = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
_starting = threading.Lock()
_running: dict[UUID, Future[None]] = {}
_doing: dict[UUID, str] = {}


def make(
    account: Account,
    kind: str,
    file_name: str,
    content: Iterable[bytes] = (),
    tournament_id: str | None = None,
    **details: object,
) -> Trial:
    now = clock.now()
    with transaction.atomic():
        for old in Trial.objects.filter(made_at__lt=now - limits.UNSENT_KEPT):
            shutil.rmtree(old.file.parent, ignore_errors=True)
            old.delete()
        recent = Trial.objects.filter(account=account, made_at__gt=now - limits.WINDOW)
        if not account.is_office and recent.count() >= limits.MOST_IN_WINDOW:
            raise TooManyError
        trial = Trial.objects.create(
            account=account,
            made_at=now,
            kind=kind,
            tournament_id=tournament_id,
            file_name=_plain(file_name),
            details=details,
        )
    trial.file.parent.mkdir(parents=True)
    with trial.file.open("wb") as file:
        file.writelines(content)
    return trial


def forget_if_overtaken(request: Request, trial: Trial) -> bool:
    """Nobody sends on the strength of an answer that a later receipt may have changed."""
    if trial.outcome is None or trial.outcome.get("as_of") == _as_of(trial):
        return False
    trial.outcome = None
    trial.save(update_fields=["outcome"])
    messages.warning(request, labels.OVERTAKEN)
    return True


def _as_of(trial: Trial) -> str | None:
    said = Receipt.objects.filter(tournament_id=trial.tournament_id)
    last = said.exclude(kind__in=("appeal", "sanction", "declined")).last()
    return last.pk if last else None


def await_outcome(trial: Trial) -> str | None:
    """Starts the work if need be, and waits a little. Returns what is being done, until it is."""
    with _starting:
        trial.refresh_from_db()
        if trial.outcome is not None:
            return None
        if trial.key not in _running:
            pool = _quick if trial.kind == "results" else _slow
            _running[trial.key] = pool.submit(_work_out, trial.key)
        work = _running[trial.key]
    wait([work], WAIT_SECONDS if trial.kind == "results" else 1)
    trial.refresh_from_db()
    return _doing.get(trial.key, "") if trial.outcome is None else None


def _plain(name: str) -> str:
    """A name that any file system takes, and that the inbox does not pass over."""
    path = PurePosixPath(
        printable(name).replace("\\", "_").replace("/", "_").lstrip(".~ ") or "file"
    )
    stem = path.stem.encode()[:100].decode(errors="ignore")
    name = stem + path.suffix[:10]
    if is_ignored(name):
        return f"{name}_"
    return f"_{name}" if name == RECEIPT else name


def _work_out(key: UUID) -> None:
    def progress(doing: str, done: int, total: int) -> None:
        _doing[key] = doing

    try:
        trial = Trial.objects.get(key=key)
        as_of = _as_of(trial)
        try:
            outcome = _outcome(trial, progress)
        except RefusalError as refusal:
            outcome = {"refusal": str(refusal)}
        except Exception:
            log.exception("A trial failed")
            outcome = {"refusal": FAILED}
        trial.outcome = outcome | {"as_of": as_of}
        trial.save(update_fields=["outcome"])
    finally:
        connection.close()
        with _starting:
            _running.pop(key, None)
            _doing.pop(key, None)


def _outcome(trial: Trial, progress: Callable[[str, int, int], None]) -> dict[str, Any]:
    progress("Reading", 0, 1)
    if trial.kind == "results":
        sending = office().try_sending(trial.file, trial.tournament_id or "")
        return asdict(sending) | {"is_refused": sending.is_refused}
    if trial.kind == "fide_report":
        report = office().fide_report(rating_list=trial.details["list_id"], load=False)
        uploads = [asdict(each) | {"file_name": each.file_name} for each in report.uploads]
        return {"uploads": uploads, "left_out": report.left_out}
    effect = office().rehearse(trial.file, progress)
    return asdict(effect) | {"is_refused": effect.is_refused}
