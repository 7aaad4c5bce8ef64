"""Reading never waits for the writer, and sending loses nothing."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection

from ratingcore import jobs
from ratingcore.administration.sending import Sending
from ratingcore.api import Office
from ratingcore.errors import RefusalError
from ratingcore.ingestion import receipts
from ratingcore.intake.check_report import CheckReport
from ratingcore.publish import swap
from ratingcore.publish.reading import newest_tables
from ratingcore.warehouse import durable, journal
from ratingcore.web import background, outbox
from ratingcore.web.models import Receipt
from ratingcore.web.templating import url
from tests.office import ANNOUNCEMENT
from tests.web.visitors import clerk, organiser, results

JULY = ANNOUNCEMENT | {"start_date": "2024-07-06", "end_date": "2024-07-07"}
READABLE = Sending([CheckReport("results.csv", "read", "results", "csv", rows=1)])

HOLD = """
import duckdb, filelock, sys
with filelock.FileLock(sys.argv[1]), duckdb.connect(sys.argv[2]):
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def writer(home):
    command = [sys.executable, "-c", HOLD, home.root / ".lock", home.warehouse]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield


def test_check_and_every_page_answer_while_another_process_writes(club, tmp_path):
    (tmp_path / "awaited.csv").write_text(results("1 3 1-0"))
    club.load()
    with writer(club.home):
        assert "awaited would be accepted" in club.command("check", tmp_path / "awaited.csv").out
        assert club.command("review").code == 0
        assert "Fee: CHF 2.00" in clerk().upload("awaited", results("1 3 1-0")).text
        assert "Overdue results" in clerk().get("/").text


def test_twenty_uploads_during_a_publication_lose_nothing(club, monkeypatch):
    people = [organiser(f"o{number}") for number in range(20)]
    rows = [{"tournament_id": f"U{number}", "name": "U", **JULY} for number in range(20)]
    club.send(rows)
    draft = club.draft("2024-07")
    for number, person in enumerate(people):
        outbox.send(
            clerk().account,
            f"k{number}",
            "assignment",
            None,
            f"U{number}",
            owner=person.account.username,
        )
    # The verdict is not the point here, and takes a second each.
    monkeypatch.setattr(Office, "try_sending", lambda *given: READABLE)

    def send(number):
        try:
            return people[number].send(f"U{number}", results(*["1 3 1-0"] * (number + 1))).address
        finally:
            connection.close()

    stamp, sent = swap.stamp, []

    def stamp_amid_uploads(*arguments):
        with ThreadPoolExecutor(20) as browsers, newest_tables(club.home):
            sending = browsers.map(send, range(20))
            stamped = stamp(*arguments)
            sent.extend(sending)
        return stamped

    monkeypatch.setattr(swap, "stamp", stamp_amid_uploads)
    Office(club.home).publish(draft, "a test")
    monkeypatch.setattr(swap, "stamp", stamp)
    club.publish("2024-09")
    assert len(set(sent)) == 20
    query = "select tournament_id, count(*) from games where list_id = '2024-09' group by all"
    assert dict(club.rows(query)) == {f"U{number}": number + 1 for number in range(20)}


def test_a_full_disk_leaves_nothing_in_the_inbox_and_a_crash_loses_no_receipt(club, monkeypatch):
    olga = organiser()

    def fail(*arguments):
        raise OSError("No space left on device")

    for module, name, files in ((durable, "write_json", 0), (outbox, "_index", 1)):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, fail)
            with pytest.raises(OSError, match="No space"):
                olga.announce()
        assert len(list((club.home.inbox / receipts.FOLDER).iterdir())) == files
    assert not Receipt.objects.exists()
    outbox.catch_up()
    assert "Aare Open" in olga.get("/").text


def test_a_receipt_is_loaded_once_and_a_damaged_one_is_named(club):
    organiser().announce()
    (folder,) = (club.home.inbox / receipts.FOLDER).iterdir()
    (folder / "tournaments.xlsx").rename(club.home.root / "aside")
    with pytest.raises(RefusalError, match=f"{folder.name} is damaged"):
        club.load()
    (club.home.root / "aside").rename(folder / "tournaments.xlsx")
    assert [club.load().files_read for _ in range(2)] == [1, 0]
    last = journal.latest(club.home)
    shutil.rmtree(folder)
    club.load()
    assert journal.latest(club.home) == last


def test_an_office_that_empties_its_inbox_may_correct_what_was_sent(club):
    own = organiser().announce()
    organiser().send(own, results("1 3 1-0"))
    club.load()
    club.announce(own, start_date="2024-06-01", end_date="2024-06-03")
    club.report("1 3 0-1", tournament_id=own)
    club.load()
    for path in club.home.inbox.glob("*.csv"):
        path.unlink()
    assert not club.draft("2024-07").findings


def test_work_that_a_restart_cut_off_is_not_taken_up_again(club, monkeypatch):
    jobs.add(club.home, "publish", "clerk", draft_id="0" * 12)
    monkeypatch.setattr(background, "work_off", lambda airflow: None)
    with background.working(None):
        assert "was cut off" in clerk().get(url("draft")).text
