"""A list that was published by mistake."""

import json
import shutil
import sys

import pytest
import typer

from ratingcore.publish import release
from ratingcore.stages import supersede
from ratingcore.warehouse import undo

MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}


def too_early(office):
    """List 2024-05 has a wrong correction of T1, and lacks the results of T3."""
    office.open_with(A=1800, B=1800, C=1800, D=1800)
    office.play("A B 1-0")
    office.publish("2024-03")
    office.report("A B 0-1")
    office.play("C D 1/2-1/2", tournament_id="T2", **MARCH)
    office.announce("T3", **MARCH)
    office.publish("2024-05")
    office.today = "2024-05-15"
    office.report("A B 1-0")
    office.report("C D 1-0", tournament_id="T3")


def answer(monkeypatch, said):
    monkeypatch.setattr(sys.modules["ratingcore.cli.run"], "is_on_terminal", lambda: True)
    monkeypatch.setattr(typer, "confirm", lambda question: print(question) or said)


def test_a_new_edition_replaces_the_list_and_the_first_stays_and_verifies(prepared):
    office = prepared(too_early)
    folder, earlier = office.home.published / "lists/2024-05", office.frozen_rows("2024-03")
    first = (folder / "list.csv").read_bytes()
    done = office.command("supersede", "--reason", "T3 was missing")
    assert "It is edition 2 of list 2024-05" in done.out, done.err
    assert office.ratings("2024-05") == {"A": 1812, "B": 1788, "C": 1812, "D": 1788}
    assert (office.frozen_rows("2024-03"), office.points("2024-05", "correction")) == (earlier, {})
    assert office.rows("select result from games where tournament_id = 'T1'") == [("1-0",)]
    assert "Edition 2 of this list" in office.command("explain", "A").out

    office.today = "2024-07-13"
    office.publish("2024-07")
    mark = json.loads((folder / "edition-1/superseded.json").read_bytes())
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert (mark["reason"], mark["manifest"]["published_on"]) == ("T3 was missing", "2024-05-11")
    assert (manifest["edition"], manifest["published_on"]) == (2, "2024-05-15")
    (folder / "edition-1/list.csv").chmod(0o644)
    (folder / "edition-1/list.csv").write_text("changed")
    faults = office.command("verify").err
    assert ("Found 1 fault:" in faults, "edition-1/list.csv is missing" in faults) == (True, True)
    shutil.rmtree(office.home.releases)
    assert office.command("rebuild").code == 0
    assert (folder / "edition-1/list.csv").read_bytes() == first
    assert office.ratings("2024-07")["C"] == 1812


def test_an_edition_that_is_blocked_refused_or_cut_off_changes_nothing(prepared, monkeypatch):
    office = prepared(too_early)
    before = office.published_bytes()
    office.decide("D1", "adjust", member_code="D", value=700, decided_on="2024-05-01")
    assert "Blocked by" in office.command("supersede", "--reason", "x").err
    office.decide("D2", "revoke", value="D1", decided_on="2024-05-01")
    answer(monkeypatch, False)
    assert (
        "edition 2 of list 2024-05?\nNothing was changed"
        in office.command("supersede", "--reason", "x").out
    )

    def die(*given):
        # As a kill would, it leaves nobody to tidy up.
        patch.setattr(supersede.access, "abandon_new_edition", lambda home: None)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(supersede, "build", die)
        with pytest.raises(KeyboardInterrupt):
            supersede.supersede(office.home, "x")
    assert undo.is_open(office.home)
    assert office.published_bytes() == before
    office.publish("2024-07")
    assert office.points("2024-07", "correction") == {"A": 24, "B": -24}


def test_on_a_terminal_run_shows_the_list_and_asks(prepared, monkeypatch):
    office = prepared(too_early)
    office.today = "2024-07-13"
    answer(monkeypatch, False)
    shown = office.command("run").out
    assert shown.index("Largest moves") < shown.index("Publish up to list 2024-07?")
    assert f"ratingcore publish {release.waiting_draft(office.home).release_id}" in shown
    assert not office.ratings("2024-07")
    answer(monkeypatch, True)
    assert "Published 1 list" in office.command("run").out


def test_an_opening_list_is_not_superseded(office):
    office.open_with(A=1800)
    office.publish("2024-01")
    assert "an opening list cannot be" in office.command("supersede", "--reason", "x").err
