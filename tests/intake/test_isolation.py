"""A reader that dies, fails or runs away costs one file, and never the process that asked."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ratingcore.errors import RefusalError
from ratingcore.intake import caps, isolation, limits
from ratingcore.intake.isolation import (
    ReaderStoppedError,
    read_isolated,
    run_isolated,
    stopped_submission,
)
from ratingcore.intake.submission import SCHEMAS, Kind
from ratingcore.worker import ROWS_A_MESSAGE
from tests.intake import faulty_readers
from tests.intake.table_files import zipped
from tests.shared_files import SHARED, needs_shared


@pytest.fixture
def register(tmp_path):
    path = tmp_path / "members.csv"
    path.write_text("member_code,last_name,first_name,shoes\n1,Muster,Anna,38\n")
    return path


def test_a_file_comes_back_with_its_rows_and_problems(register):
    read = read_isolated(register, "members.csv")
    assert (read.kind, read.format, read.rows.schema) == ("members", "csv", SCHEMAS[Kind.MEMBERS])
    assert read.rows.select("member_code", "last_name").rows() == [("1", "Muster")]
    assert [(problem.severity, problem.line) for problem in read.problems] == [("warning", 1)]


def test_a_table_of_several_messages_comes_back_whole(register):
    codes = [str(code) for code in range(1, ROWS_A_MESSAGE + 3)]
    register.write_text("member_code,last_name,first_name\n" + ",A,B\n".join([*codes, ""]))
    assert read_isolated(register, "a").rows["member_code"].to_list() == codes


def test_a_relative_path_follows_the_callers_folder(register, monkeypatch):
    read_isolated(register, "a")
    monkeypatch.chdir(register.parent)
    assert read_isolated(register.relative_to(register.parent), "a").rows.height == 1


def test_one_worker_outlives_the_thread_that_started_it(register):
    isolation.stop_worker()
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(run_isolated, faulty_readers.process_id, register).result()
    assert run_isolated(faulty_readers.process_id, register) == first != os.getpid()


@pytest.mark.parametrize(
    ("reader", "cap", "words"),
    [
        (faulty_readers.abort, {}, "crashed on this file (SIGABRT)"),
        (faulty_readers.be_killed, {}, "(SIGKILL)"),
        (faulty_readers.fail, {}, "failed on this file (KeyError)"),
        (faulty_readers.hoard, {"BASE_MEMORY": 400 * limits.MB}, "more than 400 MB of memory"),
        (faulty_readers.hang, {"BASE_SECONDS": 2}, "more than 2 seconds"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_stopped_reader_costs_only_its_file(register, reader, cap, words):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in cap.items():
            patch.setattr(caps, name, value)
        with pytest.raises(ReaderStoppedError) as stopped:
            run_isolated(reader, register)
    problem = stopped.value.problem
    assert (problem.severity, words in problem.cause, bool(problem.remedy)) == ("error", True, True)
    refused = stopped_submission(problem)
    assert (refused.kind, refused.format, refused.is_refused) == ("unknown_table", "unknown", True)
    assert read_isolated(register, "a").rows.height == 1


def test_a_worker_that_is_ended_from_outside_is_not_the_files_fault(register):
    idle = psutil.Process(run_isolated(faulty_readers.process_id, register))
    idle.kill()
    assert read_isolated(register, "a").rows.height == 1
    assert run_isolated(faulty_readers.be_terminated_once, register) == "read"


def test_a_missing_file_or_a_worker_that_cannot_start_refuses_no_file(register, monkeypatch):
    with pytest.raises(FileNotFoundError):
        read_isolated(register.with_name("lost"), "a")
    isolation.stop_worker()
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(RefusalError, match="could not be started") as refusal:
        read_isolated(register, "a")
    assert not isinstance(refusal.value, ReaderStoppedError)


def test_a_daemonic_fork_gets_a_worker_of_its_own(register):
    def ask():
        sending.send(run_isolated(faulty_readers.process_id, register))

    ours = run_isolated(faulty_readers.process_id, register)
    receiving, sending = multiprocessing.Pipe()
    fork = multiprocessing.get_context("fork").Process(target=ask, daemon=True)
    fork.start()
    sending.close()
    assert receiving.recv() != ours
    fork.join()
    assert run_isolated(faulty_readers.process_id, register) == ours


ABANDONING_PARENT = """
import os, pathlib, sys, threading, time
from ratingcore.intake.isolation import run_isolated
from tests.intake.faulty_readers import tell_and_hang
path = pathlib.Path(sys.argv[1])
threading.Thread(target=run_isolated, args=(tell_and_hang, path)).start()
while not path.with_suffix(".pid").exists():
    time.sleep(0.05)
os._exit(0)
"""


def test_a_busy_worker_ends_with_its_parent(register):
    # The worker shares the parent's output, which therefore ends only when both have.
    command = [sys.executable, "-c", ABANDONING_PARENT, register]
    subprocess.run(command, stdout=subprocess.PIPE, timeout=300, check=True)


def test_caps_grow_with_the_unpacked_size(tmp_path):
    def caps_of(content):
        (tmp_path / "file").write_bytes(content)
        return caps.caps_for(tmp_path / "file")

    ten_mb = "x" * 10 * limits.MB
    assert caps_of(ten_mb.encode()) == caps.Caps(1_800 * limits.MB, 160)
    assert caps_of(zipped({"list.txt": ten_mb})) == caps.Caps(1_800 * limits.MB, 160)
    assert caps_of(zipped({"xl/workbook.xml": ten_mb})) == caps.Caps(4_800 * limits.MB, 160)
    assert caps_of(b"PK\x03\x04 cut off").seconds == 60


@needs_shared
def test_a_workbook_that_aborts_the_reader_of_format_1_is_stopped():
    with pytest.raises(ReaderStoppedError):
        read_isolated(SHARED / "samples/faults/far_cell.xlsx", "far_cell.xlsx", format_version=1)
