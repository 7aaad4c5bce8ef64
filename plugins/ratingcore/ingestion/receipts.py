"""What the web office puts into the inbox: a folder of files, and a receipt for who sent them.

Each is loaded once, by itself and in its turn, however many wait.
"""

import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.intake.submission import Kind, Problem, Submission
from ratingcore.warehouse import durable, journal

FOLDER = "web-office"
RECEIPT = "receipt.json"
RESULTS = "results"


@dataclass(frozen=True)
class Receipt:
    receipt_id: str  # the folder's name. They sort in the order of sending
    sent_by: str
    sent_at: str
    kind: str  # with `results`, the files count for `tournament_id` and for no other
    tournament_id: str | None = None
    details: dict[str, Any] = field(default_factory=dict)  # such as the grounds of an appeal
    files: list[str] = field(default_factory=list)

    @property
    def sent_on(self) -> date:
        return datetime.fromisoformat(self.sent_at).date()

    def path_of(self, name: str) -> str:
        """Within the inbox."""
        return f"{FOLDER}/{self.receipt_id}/{name}"


def hand_in(home: Home, receipt: Receipt, files: Mapping[str, Path]) -> Receipt:
    """Puts the files into the inbox under these names, all of them or none. It takes no lock."""
    if any(name != Path(name).name or name in (RECEIPT, "..") for name in files):
        raise ValueError(f"{', '.join(files)} cannot be the names of files in the inbox.")
    receipt = replace(receipt, files=list(files))
    folder = home.inbox / FOLDER / receipt.receipt_id
    # No load looks into a hidden folder.
    unfinished = folder.with_name(f".{folder.name}")
    unfinished.mkdir(parents=True)
    try:
        for name, source in files.items():
            durable.sync(Path(shutil.copyfile(source, unfinished / name)))
        durable.write_json(unfinished / RECEIPT, asdict(receipt))
        durable.put_in_place(unfinished, folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return receipt


def ids_in(inbox: Path) -> list[str]:
    return sorted(path.parent.name for path in inbox.glob(f"{FOLDER}/[!.]*/{RECEIPT}"))


def waiting(inbox: Path, loaded_ids: set[str]) -> list[Receipt]:
    """Those in the inbox but for the loaded ones, oldest first."""
    return [_read(inbox / FOLDER / each) for each in ids_in(inbox) if each not in loaded_ids]


def journalled(loads: list[journal.Entry]) -> list[Receipt]:
    return [Receipt(**entry["receipt"]) for entry in loads if "receipt" in entry]


def all_receipts(home: Home) -> list[Receipt]:
    loaded = journalled(journal.loads(home))
    return loaded + waiting(home.inbox, {receipt.receipt_id for receipt in loaded})


def as_sent(submission: Submission, receipt: Receipt) -> Submission:
    """Whoever may send one tournament's results can change nothing else, whatever a file says."""
    if receipt.kind != RESULTS or not receipt.tournament_id:
        return submission
    problem = None
    if not submission.kind.may_be_results:
        problem = Problem("error", None, "The file is a table of another kind.", "Send results.")
    elif len(submission.header.tournament_ids) > 1:
        cause = "The file holds the results of several tournaments."
        problem = Problem("error", None, cause, "Send each tournament in its own file.")
    if problem:
        submission = Submission(Kind.RESULTS, submission.format, problems=(problem,))
    header = replace(submission.header, tournament_ids=(receipt.tournament_id,))
    if submission.is_refused:
        # A table of unknown kind would stop the next list.
        kind = Kind.UNKNOWN if submission.kind == Kind.UNKNOWN_TABLE else submission.kind
        return replace(submission, kind=kind, header=header)
    rows = submission.rows.with_columns(tournament_id=pl.lit(receipt.tournament_id))
    return replace(submission, rows=rows, header=header)


def _read(folder: Path) -> Receipt:
    try:
        receipt = Receipt(**durable.read_json(folder / RECEIPT))
        datetime.fromisoformat(receipt.sent_at)
        present = {path.name for path in folder.iterdir()}
        if receipt.receipt_id != folder.name or not present.issuperset(receipt.files):
            raise ValueError("its name or its files are not those of its receipt")
    except (ValueError, TypeError) as error:
        raise RefusalError(
            f"{folder} is damaged: {error}.\n"
            "Restore it, or take it out of the inbox and have it sent again."
        ) from error
    return receipt
