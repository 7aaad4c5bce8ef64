"""Hands things in to the inbox, once each, and keeps the index of receipts and the log."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import polars as pl
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from ratingcore import clock
from ratingcore.ingestion import receipts
from ratingcore.publish.workbook import write_workbook
from ratingcore.web import background, limits
from ratingcore.web.guards import Request, TooManyError
from ratingcore.web.models import Account, Event, Receipt
from ratingcore.web.settings import office

KEY_LENGTH = 12

Row = Mapping[str, Any]


def key_of(request: Request) -> str:
    """The same for a form that is sent twice. Each showing of a form has a token of its own."""
    typed = sorted((k, v) for k, v in request.POST.lists() if k != "csrfmiddlewaretoken")
    said = repr((request.user.username, request.get_full_path(), typed))
    return hashlib.sha256(said.encode()).hexdigest()[:KEY_LENGTH]


def sent_already(key: str) -> Receipt | None:
    return Receipt.objects.filter(key=key).first()


def write_table(path: Path, rows: Sequence[Row]) -> Path:
    """As a workbook of text cells, so that nothing becomes a formula if someone opens it."""
    cells = [{name: None if v in (None, "") else str(v) for name, v in row.items()} for row in rows]
    write_workbook(path, {path.stem: pl.DataFrame(cells, dict.fromkeys(rows[0], pl.String))})
    return path


@contextmanager
def as_table(name: str, rows: Sequence[Row]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield write_table(Path(folder, f"{name}.xlsx"), rows)


def send(
    account: Account,
    key: str,
    kind: str,
    file: Path | None = None,
    tournament_id: str | None = None,
    **details: object,
) -> Receipt:
    now = clock.now()
    with transaction.atomic():
        if found := sent_already(key):
            return found
        recent = Receipt.objects.filter(sent_by=account.username, sent_at__gt=now - limits.WINDOW)
        if not account.is_office and recent.count() >= limits.MOST_IN_WINDOW:
            raise TooManyError
        last = Receipt.objects.last()
        receipt = receipts.Receipt(
            f"{last.number + 1 if last else 1:06}-{key}",
            account.username,
            now.isoformat(),
            kind,
            tournament_id,
            json.loads(json.dumps(details, cls=DjangoJSONEncoder)),
        )
        indexed = _index(office().hand_in(receipt, {file.name: file} if file else {}))
    background.ask_for_refresh()
    return indexed


def catch_up() -> None:
    """After a crash, or when the accounts come from an older backup than the archive."""
    with transaction.atomic():
        known = set(Receipt.objects.values_list("pk", flat=True))
        for receipt in receipts.all_receipts(office().home):
            number = receipt.receipt_id.partition("-")[0]
            # A program may hand files in too, under ids of its own.
            if receipt.receipt_id not in known and len(number) == 6 and number.isdecimal():
                _index(receipt)


def log(account: Account, action: str, subject: str = "") -> None:
    Event.objects.create(at=clock.now(), username=account.username, action=action, subject=subject)


def _index(sent: receipts.Receipt) -> Receipt:
    receipt = Receipt.objects.create(
        receipt_id=sent.receipt_id,
        key=sent.receipt_id.partition("-")[2],
        sent_by=sent.sent_by,
        sent_at=datetime.fromisoformat(sent.sent_at),
        kind=sent.kind,
        tournament_id=sent.tournament_id,
        details=sent.details,
        files=sent.files,
    )
    subject = sent.details.get("subject") or sent.tournament_id or ", ".join(sent.files)
    Event.objects.create(
        at=receipt.sent_at,
        username=sent.sent_by,
        action=sent.kind,
        subject=subject,
        receipt=receipt,
    )
    return receipt
