"""What a release stored must open in every later one."""

import pytest

from ratingcore.warehouse import database, durable, formats
from tests.club import GUEST, prepare_club
from tests.fide.offices import keep, ratings, run, send_fide_list
from tests.operations.stored import unpack_home


def snapshot(home):
    return {path: durable.sha256_of(path) for path in home.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("version", range(1, formats.FORMAT_VERSION + 1))
def test_a_stored_home_opens_verifies_goes_on_and_gains_a_series(office, version):
    unpack_home(version, office.home)
    assert durable.read_json(office.home.format_file) == {"format_version": version}
    assert "New rating" in office.command("explain", "1").out
    assert office.command("verify").code == 0
    frozen = office.frozen_rows()
    results = office.report("1 2 0-1", ("1 - 1/2-1/2", GUEST), "1 3 +/-", "4 1 0-1", "8 9 +/-")
    # Until the next run, these two use the models that the older release compiled.
    assert "2024-03" in office.command("check", results).out
    (entries := office.home.root / "entries.txt").write_text("1\n2\n")
    assert "Keller" in office.command("start-list", entries, "--first-round", "2024-05-20").out
    office.publish("2024-07")
    assert office.frozen_rows("2024-05") == frozen
    assert office.points("2024-07", "correction") == {"1": -24, "2": 24}
    if version < formats.FORMAT_VERSION:  # tests/fide/test_series.py has today's format
        add_a_series(office)


def add_a_series(office):
    swiss = office.frozen_rows()
    keep(office, "fse", "fide", more='[fide]\nopening_list = "2024-07"')
    send_fide_list(office, "2024-07", id1300001=1900, id1300003=1900)
    office.play("1 3 1-0", tournament_id="T3", start_date="2024-07-20", end_date="2024-07-21")
    run(office, "2024-08-01")
    # Between equals, a win is worth half of K = 20.
    assert ratings(office, "fide", "2024-08") == {"1": 1910, "3": 1890}
    assert office.frozen_rows() == swiss
    assert "Verified 6 lists" in office.command("verify").out


def test_a_list_from_before_a_setting_existed_is_corrected_with_its_default(prepared):
    office = prepared(prepare_club)
    with database.connect(office.home.warehouse) as connection:
        connection.execute(
            "update sealed.periods set rules = json_merge_patch(rules, {'curve_scale': null})"
        )
    office.report("1 2 0-1", ("1 - 1/2-1/2", GUEST), "1 3 +/-", "4 1 0-1", "8 9 +/-")
    office.publish("2024-07")
    assert office.points("2024-07", "correction") == {"1": -24, "2": 24}
    assert "rulebook_changed" not in office.review_kinds()


def test_a_newer_home_is_refused_untouched(prepared):
    office = prepared(prepare_club)
    durable.write_json(office.home.format_file, {"format_version": formats.FORMAT_VERSION + 1})
    before = snapshot(office.home)
    for command in (
        ["run"],
        ["status"],
        ["rebuild"],
        ["verify"],
        ["up"],
        ["sql", "select 1"],
        ["publish", "x"],
    ):
        done = office.command(*command)
        assert (done.code, "Install a newer ratingcore" in done.err) == (1, True)
    assert snapshot(office.home) == before


def test_migrations_run_in_order_and_once(prepared, monkeypatch):
    office, ran = prepared(prepare_club), []
    first = formats.FORMAT_VERSION
    monkeypatch.setattr(formats, "FORMAT_VERSION", first + 2)
    monkeypatch.setattr(
        formats,
        "MIGRATIONS",
        {first + 1: lambda home: ran.append("second"), first: lambda home: ran.append("first")},
    )
    office.load()
    office.load()
    assert ran == ["first", "second"]
