"""What could stop every later run: a reader that dies, and an archive older than its home."""

import shutil

import pytest

from ratingcore.errors import RefusalError
from ratingcore.intake.isolation import ReaderStoppedError
from ratingcore.intake.submission import Problem
from ratingcore.stages import applying, load
from ratingcore.warehouse import journal
from tests.shared_files import SHARED, needs_shared

DIED = Problem("error", None, "The reader died.", "Save it again.")


def prepare(office):
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    office.load()


def stop_reading(monkeypatch, name):
    read = applying.read_isolated

    def read_or_stop(path, given_name, *arguments):
        if given_name == name:
            raise ReaderStoppedError(DIED)
        return read(path, given_name, *arguments)

    monkeypatch.setattr(applying, "read_isolated", read_or_stop)
    return lambda: monkeypatch.setattr(applying, "read_isolated", read)


@needs_shared
@pytest.mark.parametrize("is_left_by_format_1", [False, True])
def test_a_workbook_that_kills_its_reader_is_refused(prepared, monkeypatch, is_left_by_format_1):
    office = prepared(prepare)
    bad = shutil.copy(SHARED / "samples" / "faults" / "far_cell.xlsx", office.home.inbox)
    if is_left_by_format_1:
        monkeypatch.setattr(load, "FORMAT_VERSION", 1)
    (refusal,) = office.load().refusals
    assert refusal.startswith("far_cell.xlsx")
    assert len(journal.entries(office.home, "stopped")) == is_left_by_format_1
    (office.home.inbox / bad).unlink()
    office.publish("2024-03", acknowledge=None)
    assert office.ratings("2024-03") == {"A": 1812, "B": 1788}


def test_a_stop_replays_on_a_machine_that_could_read_the_file(prepared, monkeypatch):
    office = prepared(prepare)
    correction = office.report("A B 0-1", name="correction.csv")
    read_again = stop_reading(monkeypatch, correction.name)
    office.publish("2024-03")
    assert office.ratings("2024-03")["A"] == 1812
    read_again()
    assert office.command("verify").code == 0

    correction.rename(correction.with_name("once more.csv"))
    office.publish("2024-05")
    assert office.ratings("2024-05")["A"] == 1788
    stop_reading(monkeypatch, "once more.csv")
    assert "was read when it was loaded, but not now" in office.command("verify").err


@pytest.mark.parametrize("lists", [(None, None), (None, "2024-03"), ("2024-03", None)], ids=str)
def test_an_older_archive_is_noticed_before_anything_is_written(prepared, tmp_path, lists):
    office, (before, after) = prepared(prepare), lists
    if before:
        office.publish(before)
    backup = shutil.copytree(office.home.archive, tmp_path / "backup")
    office.report("A B 0-1")
    office.publish(after) if after else office.load()
    shutil.rmtree(office.home.archive)
    shutil.copytree(backup, office.home.archive)

    office.decide("D1", "deduct", member_code="B", value=5)
    entries = journal.entries(office.home)
    with pytest.raises(RefusalError, match=r"(?s)older than the rest of the home.*rebuild"):
        office.load()
    assert journal.entries(office.home) == entries

    done = office.command("rebuild")
    assert done.out.count("set aside") == 1 + bool(after)
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"A": 1788, "B": 1807}
    assert office.command("verify").code == 0


def test_an_older_warehouse_with_another_draft_of_the_list_is_noticed(prepared, tmp_path):
    office = prepared(prepare)
    office.draft("2024-03")
    older = shutil.copy(office.home.warehouse, tmp_path)
    office.report("A B 0-1")
    office.publish("2024-03")
    shutil.copy(older, office.home.warehouse)
    with pytest.raises(RefusalError, match="ratingcore rebuild"):
        office.load()
