"""The office goes on working while a draft waits."""

import shutil

import pytest

from ratingcore.errors import RefusalError
from ratingcore.stages import publish
from tests.history.changing_office import CHECK, MARCH, deduction, game, prepare


@pytest.fixture
def club(prepared):
    return prepared(prepare)


STALE = {
    "a decision": lambda office: office.send([deduction(10)], "decisions.csv"),
    "a lost row": lambda office: office.send([deduction(3, "D2")], "decisions.csv"),
    "a revocation": lambda office: office.decide("R1", "revoke", value="D1"),
    "a result": lambda office: office.report("A B 0-1"),
    "an announcement": lambda office: office.announce(time_control="3+2"),
    "a birth date": lambda office: office.register("A", birth_date="2010"),
    "the rulebook": lambda office: office.home.rulebook.write_text("k_standard = 30"),
}


def prepare_draft(office):
    prepare(office)
    office.report("A B 1-0")
    office.send([deduction(100)], "decisions.csv")
    office.draft("2024-03")


def waiting(office):
    return office.command("status", "--format", "json").json()["draft_id"]


@pytest.mark.parametrize(
    ("change", "is_loaded"), [*((each, True) for each in STALE), ("a decision", False)]
)
def test_a_draft_is_refused_once_what_it_was_made_from_has_changed(prepared, change, is_loaded):
    office = prepared(prepare_draft)
    STALE[change](office)
    if is_loaded:
        office.load()
    with pytest.raises(RefusalError, match="is out of date"):
        publish.publish(office.home, waiting(office), "it must not help")


def test_a_blank_reason_acknowledges_nothing(club):
    club.decide("W1", "withdraw", value="no such file.csv")
    with pytest.raises(RefusalError, match=CHECK):
        club.publish("2024-03", acknowledge=" ")


def test_a_draft_outlasts_new_rows_and_an_emptied_inbox(prepared):
    office = prepared(prepare_draft)
    office.send([deduction(100), deduction(3, "D2")], "decisions.csv")
    office.play("A B 0-1", tournament_id="T2", **MARCH)
    office.load()
    office.empty_inbox()
    publish.publish(office.home, waiting(office))
    assert office.ratings("2024-03")["A"] == 1712


def test_a_draft_outlasts_its_results_coming_again_beside_later_ones(prepared):
    office = prepared(prepare_draft)
    office.announce("T2", **MARCH)
    office.send([game("T1", "A B 1-0"), game("T2", "C D 1-0")], "T1.csv")
    assert publish.publish(office.home, waiting(office)).new_lists == ["2024-03"]


@pytest.mark.parametrize("is_mended_at_home", [False, True])
def test_a_draft_from_another_folder_notices_both(prepared, tmp_path, is_mended_at_home):
    office = prepared(prepare_draft)
    folder = shutil.copytree(office.home.inbox, tmp_path / "mail")
    draft = office.draft("2024-03", folder)
    mended = office.home.inbox / "decisions.csv" if is_mended_at_home else folder / "decisions.csv"
    mended.write_text(mended.read_text().replace("100", "10"))
    with pytest.raises(RefusalError, match="decision D1"):
        publish.publish(office.home, draft.release_id)
