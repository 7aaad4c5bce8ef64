import os
import time

from ratingcore.intake import inbox
from ratingcore.intake.inbox import InboxListing, arrived_files


def write(folder, *names):
    paths = [folder / name for name in names]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("content")
    return paths


def test_files_just_written_are_ready_in_order(tmp_path):
    late, early = write(tmp_path, "results/b.trf", "a.csv")
    assert arrived_files(tmp_path) == InboxListing([early, late], [], [])


def test_what_is_left_alone(tmp_path):
    folder = tmp_path / ".home" / "inbox"
    (outside,) = write(tmp_path, "outside/secret.csv")
    names = [".DS_Store", "~$a.xlsx", ".~lock.a.csv#", "Thumbs.db", "desktop.ini", "a.csv.part"]
    ready, *_ = write(folder, "a.csv", ".git/config", *names)
    links = {"out": outside, "folder": outside.parent, "loop": folder / "loop", "up": folder}
    for name, target in {**links, "inside": ready}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")
    listing = arrived_files(folder)
    assert listing.ready == [ready, folder / "inside"]
    assert {path.name for path in listing.left_alone} == {*names, *links, ".git", "pipe"}


def test_a_growing_file_waits(tmp_path, monkeypatch):
    done, growing = write(tmp_path, "done.csv", "growing.csv")
    monkeypatch.setattr(inbox.time, "sleep", lambda _: growing.write_text("content and more"))
    assert arrived_files(tmp_path) == InboxListing([done], [growing], [])


def test_old_files_get_no_second_look(tmp_path, monkeypatch):
    paths = write(tmp_path, "a.csv")
    pauses = []
    in_a_minute = time.time_ns() + 60 * 10**9
    monkeypatch.setattr(inbox.time, "time_ns", lambda: in_a_minute)
    monkeypatch.setattr(inbox.time, "sleep", pauses.append)
    assert (arrived_files(tmp_path).ready, pauses) == (paths, [])
