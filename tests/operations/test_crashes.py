"""Whenever a run dies or the disk is full, `published/` is wholly old or wholly new."""

import resource
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

import duckdb
import pytest

from ratingcore.lists import RatingList
from ratingcore.publish import release
from ratingcore.stages import clean
from ratingcore.warehouse import durable, journal
from tests.machine import IS_THOROUGH
from tests.operations import faults

NEXT = RatingList(2024, 5)
KILL, FULL_DISK = (faults.kill, -signal.SIGKILL), (faults.fill_disk, faults.REFUSED)
FAULTS = {"load": (KILL, FULL_DISK), "rate": (KILL,), "publish": (KILL, FULL_DISK)}


def prepare(office):
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    office.announce("T2")
    office.publish("2024-03")
    office.today = NEXT.publication_date
    # One file, with a correction and a late arrival.
    office.report("A B 0-1", ("A B 1-0", {"tournament_id": "T2"}))


def arguments_up_to(office, stage):
    if stage == "load":
        return ()
    if stage == "publish":
        return office.draft(NEXT.id).release_id, "a small test"
    office.load()
    return clean.clean(office.home), NEXT


def tables_after_the_next_run(office):
    assert office.command("run").code == 0
    assert len(journal.publications(office.home)) == 2
    return office.frozen_rows(), office.rows("from games order by all")


def assert_whole(office, old):
    published = release.published(office.home)
    if office.published_bytes() != old:
        assert published.last_list == NEXT.id
        assert release.hashes(office.home.published) == published.files
        assert (office.home.published / "lists" / NEXT.id / "manifest.json").exists()


def files_of(home):
    return frozenset(
        (path.relative_to(home.root), durable.sha256_of(path) if path.is_file() else None)
        for path in home.root.rglob("*")
        if not path.is_relative_to(home.cache) and path != home.stage_log
    ), home.published.readlink()


@pytest.mark.parametrize("stage", FAULTS)
def test_a_fault_at_every_write(prepared, tmp_path, stage):
    office = prepared(prepare)
    arguments = arguments_up_to(office, stage)
    start, old = office.copy_to(tmp_path / "start"), office.published_bytes()
    undisturbed, recovered = tables_after_the_next_run(office), set()
    for fault, ending in FAULTS[stage]:
        for write in count(1):
            shutil.rmtree(office.home.root)
            shutil.copytree(start, office.home.root, symlinks=True)
            code = faults.run_with_fault(fault, write, stage, office.home, *arguments)
            if code == 0:
                break
            assert code == ending
            assert_whole(office, old)
            # Many faults leave the very same files, and a run from those need not be repeated.
            is_sampled = IS_THOROUGH or write % 3 == (fault is faults.kill)
            if is_sampled and (left := files_of(office.home)) not in recovered:
                assert tables_after_the_next_run(office) == undisturbed, (fault, write)
                recovered.add(left)
        assert write > 2


def test_a_write_that_fails_inside_duckdb_is_a_refusal_and_loses_nothing(prepared):
    office = prepared(prepare)
    old = office.published_bytes()
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "ratingcore",
            "run",
            "--through",
            NEXT.id,
            "--home",
            office.home.root,
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "warehouse.duckdb" in done.stderr
    assert office.published_bytes() == old
    tables_after_the_next_run(office)
    assert office.points("2024-05", "correction") == {"A": -24, "B": 24}


def test_a_second_run_is_told_why_not(prepared):
    office = prepared(prepare)
    command = [sys.executable, "-m", "ratingcore", "run", "--home", office.home.root]
    with office.home.lock():
        done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr[:22]) == (1, "Another run is writing")
    tables_after_the_next_run(office)


ANALYST = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
while True:
    rows = connection.sql("select max(list_id), count(*) from rating_history").fetchall()
    print(rows, flush=True)
    input()
"""


def test_an_analyst_neither_blocks_a_publication_nor_sees_half_of_one(prepared):
    office = prepared(prepare)
    command = [sys.executable, "-c", ANALYST, office.home.published / release.DATABASE]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as analyst:
        before = analyst.stdout.readline()
        office.publish("2024-05")
        office.publish("2024-07")
        print(file=analyst.stdin, flush=True)
        assert analyst.stdout.readline() == before == "[('2024-03', 4)]\n"
        analyst.kill()
    assert office.ratings("2024-07")


@contextmanager
def held_by_another_process(path, read_only):
    holding = f"import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only={read_only})"
    command = [sys.executable, "-c", f"{holding}; print(flush=True); input()", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"\n"
        yield
        holder.kill()


@pytest.mark.parametrize("holding", [held_by_another_process, duckdb.connect])
def test_a_locked_release_and_a_draft_that_is_being_read_hold_nothing_up(prepared, holding):
    office = prepared(prepare)
    published = release.published_database(office.home)
    published.chmod(0o644)
    with holding(published, read_only=False):
        draft = office.draft("2024-05")
    with holding(office.home.releases / draft.release_id / release.DATABASE, read_only=True):
        office.publish_draft(draft)
    assert office.rows("select count(published_at) from lists") == [(3,)]
    assert release.hashes(office.home.published) == release.published(office.home).files
