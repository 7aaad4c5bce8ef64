"""Backups, the health of a home, and the routine after a publication."""

import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from ratingcore import clock
from ratingcore.api import Office
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration import panels
from ratingcore.publish import release
from ratingcore.stages import audit, build, clean, publish, rate
from ratingcore.stages.findings import findings_of
from ratingcore.upkeep import backup, pruning
from ratingcore.upkeep.handing_out import hand_out, is_current
from ratingcore.warehouse import stage_log
from tests.club import prepare_club


def test_a_backup_made_during_a_run_restores_the_home_and_a_damaged_one_is_refused(
    prepared, tmp_path
):
    office, file, new = prepared(prepare_club), tmp_path / "home.zip", Home(tmp_path / "new")
    (tmp_path / "outside.csv").write_text("member_code,last_name\nX,Outside\n")
    (office.home.inbox / "link.csv").symlink_to(tmp_path / "outside.csv")
    office.home.web_office.mkdir()
    with closing(sqlite3.connect(office.home.accounts)) as accounts, office.home.lock():
        accounts.executescript("create table t (n); insert into t values (1)")
        accounts.execute("insert into t values (2)")
        assert office.command("backup", file).code == 0
    assert "is not empty" in office.command("restore", file).err

    (cut := tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-100])
    with pytest.raises(RefusalError, match="is no whole backup"):
        backup.restore(new, cut)
    with ZipFile(file) as whole, ZipFile(cut, "w") as lacking:
        lost = next(name for name in whole.namelist() if name.startswith("archive/files"))
        for name in set(whole.namelist()) - {lost}:
            lacking.writestr(name, whole.read(name))
    with pytest.raises(RefusalError, match="1 archived files are gone"):
        backup.restore(new, cut)

    backup.restore(new, file)
    listed = "lists/2024-05/list.csv"
    assert (new.published / listed).read_bytes() == (office.home.published / listed).read_bytes()
    assert Office(new).load().files_read == 0
    with closing(sqlite3.connect(new.accounts)) as accounts:
        assert accounts.execute("select n from t").fetchall() == [(1,)]


def test_a_backup_is_restored_around_an_inbox_that_outlived_its_home(office, tmp_path):
    office.register("A")
    office.load()
    office.register("B")
    assert office.command("backup", tmp_path / "home.zip").code == 0
    (new := Home(tmp_path / "new")).inbox.mkdir(parents=True)
    (new.inbox / "001.csv").write_text("edited since")
    backup.restore(new, tmp_path / "home.zip")
    assert (new.inbox / "001.csv").read_text() == "edited since"
    assert "LastB" in (new.inbox / "002.csv").read_text()
    assert new.warehouse.exists()


def test_each_stage_can_run_again_and_a_block_shows_until_it_is_settled(office, monkeypatch):
    home = office.home
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0", name="Aare Open")
    office.play("A B 1-0", tournament_id="T2", name="Aare Opne")
    assert [Office(home).load().games for _ in range(2)] == [2, 0]
    assert Office(home).status().next_list == "2024-01"

    monkeypatch.setenv("AIRFLOW_CTX_DAG_ID", "publish_list")
    monkeypatch.setenv("AIRFLOW_CTX_DAG_RUN_ID", "manual")
    clean.clean(home)
    run_id, through = clean.clean(home), Office(home).last_lists()
    assert [rate.rate(home, run_id, through) for _ in range(2)] == [["2024-01", "2024-03"]] * 2
    assert build.build(home, run_id) == build.build(home, run_id)
    draft = audit.audit(home, run_id)
    assert audit.audit(home, run_id) == release.read(home.releases / draft.release_id)
    with pytest.raises(RefusalError):
        publish.publish(home, draft.release_id)
    blocked = office.command("status", "--check")
    assert (blocked.code, "Blocked by no_tournament_stands_twice" in blocked.out) == (1, True)
    assert "T1 (Aare Open, T1.csv) and T2 (Aare Opne, T2.csv)" in findings_of(draft)[0].sentences[0]

    (home.inbox / "<late>.txt").write_text("A note")
    page = panels.run_page(home, "publish_list", "manual")
    assert "are not in it: &lt;late&gt;.txt" in page
    assert f'href="../../reports/{run_id}"' in page
    assert "Blocked by" in panels.health_page(home, date(2024, 3, 9))
    (home.inbox / "<late>.txt").unlink()

    done = [publish.publish(home, draft.release_id, "both were played") for _ in range(2)]
    assert done[0].release_id == done[1].release_id
    assert office.command("status", "--check").code == 0
    assert "Nobody need act" in panels.health_page(home, date(2024, 3, 9))
    late = panels.health_page(home, date(2024, 5, 12))
    assert "List 2024-05 of fse was due on 2024-05-11." in late
    assert "No file has come for 64 days." in late
    with home.stage_log.open("a") as log:
        log.write('\n{"cut short')
    query = "select outcome, counts.adds_lists::boolean from runs where stage = 'publish'"
    assert Office(home).sql(query).rows() == [("refused", None), ("done", True), ("done", True)]


def test_pages_are_swapped_in_whole_and_old_files_are_pruned(prepared, tmp_path):
    office, public = prepared(prepare_club), tmp_path / "public"
    (public / "ratingcore-build-of-a-killed-run").mkdir(parents=True)
    (public / "build-2024").mkdir()
    assert not is_current(office.home, public)
    for _ in range(2):
        hand_out(office.home, public, date(2024, 5, 11))
    assert (public / "current/fse/de/index.html").exists()
    assert "Müller" in (public / "current/fse/exports/2024-05.csv").read_text()
    kept = {"current", "build-2024", str((public / "current").readlink())}
    assert {path.name for path in public.iterdir()} == kept
    assert is_current(office.home, public)
    assert stage_log.read(office.home)[-1].counts == {"fse": 7}

    lasting = set(office.home.reports.glob("*.html"))
    (logs := tmp_path / "logs").mkdir()
    old, new = [office.home.report_of("20230101-1"), logs / "1.log"], logs / "2.log"
    for path, days in (*((each, 91) for each in (*old, *lasting)), (new, 89)):
        path.touch()
        os.utime(path, ((clock.now() - timedelta(days)).timestamp(),) * 2)
    assert pruning.prune_reports(office.home, [logs], clock.now()) == 2
    assert [path.exists() for path in (*old, new, *lasting)] == [False, False, True, True, True]

    names = [pruning.backup_name(clock.now() + timedelta(days)) for days in range(15)]
    for name in (*names, "ratingcore-by-hand.zip"):
        (tmp_path / name).touch()
    (killed := tmp_path / f"{backup.UNFINISHED}x").mkdir()
    os.utime(killed, ((clock.now() - timedelta(2)).timestamp(),) * 2)
    pruning.prune_backups(tmp_path, clock.now())
    assert not killed.exists()
    assert {path.name for path in tmp_path.glob("*.zip")} == {*names[1:], "ratingcore-by-hand.zip"}


def test_old_lines_leave_the_log_of_stages_but_for_the_last_of_each(office):
    office.home.root.mkdir(exist_ok=True)
    office.home.warehouse.touch()
    for day, stage in (
        ("2024-01-01", "verify"),
        ("2024-01-02", "verify"),
        ("2024-01-03", "load"),
        ("2024-01-05", "load"),
        ("2024-01-06", "load"),
    ):
        office.today = day
        stage_log.note(office.home, stage, "failed", 1, {"day": day}, "Zürich")
    office.today = "2024-04-03"  # 91 days after 3 January
    pruning.prune_reports(office.home, [], clock.now())
    stage_log.note(office.home, "clean", "done", 1, {"day": "today"})
    kept = stage_log.read(office.home)
    days = ["2024-01-02", "2024-01-05", "2024-01-06", "today"]
    assert [each.counts["day"] for each in kept] == days
    assert (kept[0].stage, kept[0].has_failed, kept[0].message) == ("verify", True, "Zürich")


def test_a_failed_verify_calls_for_action_and_a_slip_does_so_only_until_the_next_run(prepared):
    office = prepared(prepare_club)
    api = Office(office.home)
    assert office.command("publish", "0123456789ab").code == 1
    assert "There is no draft" in api.status().blocked
    assert "Nothing is new" in office.command("run", "--through", api.status().latest_list).out
    assert (api.status().blocked, api.status().failures) == (None, [])

    damaged = next(path for path in (office.home.archive / "files").rglob("*") if path.is_file())
    damaged.chmod(0o600)
    damaged.write_text("changed")
    assert office.command("verify").code == 1
    checked = office.command("status", "--check")
    assert (checked.code, "The last verify failed" in checked.out) == (1, True)
    assert "The last verify failed" in panels.health_page(office.home, office.today)


def test_with_no_opening_list_the_first_is_that_of_the_earliest_tournament(office):
    office.register("A", "B")
    office.play("A B 1-0")
    office.load()
    office.today = date(2024, 8, 1)
    status = Office(office.home).status()
    assert (status.next_list, status.is_overdue) == ("2024-03", True)


def test_a_mistyped_number_of_quiet_days_is_named_on_the_health_page(prepared, monkeypatch):
    monkeypatch.setenv("RATINGCORE_QUIET_DAYS", "3w")
    office = prepared(prepare_club)
    assert "RATINGCORE_QUIET_DAYS is 3w." in panels.health_page(office.home, office.today)
