"""`verify` and `rebuild`, on a home with a correction, a suppression and a changed rulebook."""

import shutil

import pytest

from ratingcore.publish.tables import PRESENT
from ratingcore.rating import curve
from ratingcore.stages import preview
from tests.club import prepare_club


def prepare(office):
    prepare_club(office)
    office.home.rulebook.write_text("[from.2024-05-01]\nk_standard = 30")
    office.report("1 2 1-0", tournament_id="awaited")
    office.load()
    preview.preview(office.home)
    office.today = "2024-07-20"
    office.publish("2024-07")
    office.home.rulebook.unlink()
    office.register("after the last list")
    office.load()


def contents(office):
    files = {name: sha256 for name, sha256 in office.published_bytes().items() if "lists/" in name}
    return (
        files,
        office.frozen_rows(),
        [office.rows(f"from {each} order by all") for each in PRESENT],
    )


def test_rebuild_restores_every_list_with_the_same_hashes(prepared):
    office = prepared(prepare)
    before = contents(office)
    office.home.warehouse.unlink()
    shutil.rmtree(office.home.releases)
    office.today = "2024-09-14"
    assert "ratingcore rebuild" in office.command("run").err
    assert office.command("rebuild").code == 0
    assert contents(office) == before
    office.publish("2024-09")
    assert office.rows("from players where member_code = 'after the last list'")
    assert office.command("verify").out.startswith("Verified 5 lists")


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.unlink()
    path.write_bytes(content)


@pytest.mark.parametrize("pattern", ["archive/files/*/*", "archive/journal/*1.json"])
def test_verify_and_rebuild_find_a_changed_byte_in_the_archive(prepared, pattern):
    office = prepared(prepare)
    path = min(office.home.root.glob(pattern))
    flip_a_byte(path)
    for command in ("verify", "rebuild"):
        done = office.command(command)
        assert (done.code, str(path) in done.err) == (1, True)


def test_verify_finds_a_changed_byte_in_each_kind_of_published_file(prepared):
    office = prepared(prepare)
    names = [
        "ratings.duckdb",
        "release.json",
        *(f"lists/2024-03/{each}" for each in ("list.csv", "list.parquet", "manifest.json")),
    ]
    for name in names:
        flip_a_byte(office.home.published / name)
    done = office.command("verify")
    assert done.code == 1
    assert [name for name in names if name not in done.err] == []


def test_arithmetic_that_has_changed_fails_verify_and_rebuilds_nothing(prepared, monkeypatch):
    office = prepared(prepare)
    before = office.published_bytes()
    monkeypatch.setattr(curve, "whole_points", lambda hundredths: hundredths // 50)
    found = office.command("verify")
    assert (found.code, "another rating_ledger of 2024-03" in found.err) == (1, True)
    assert "Nothing was changed" in office.command("rebuild").err
    assert office.published_bytes() == before
