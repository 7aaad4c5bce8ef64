"""Files are mended, removed and put back."""

import os
import shutil

import pytest

from ratingcore.errors import RefusalError
from ratingcore.stages import preview
from tests.history.changing_office import (
    CHECK,
    deduction,
    follow_the_advice,
    foreign,
    named,
    prepare,
)
from tests.office import ANNOUNCEMENT


@pytest.fixture
def club(prepared):
    return prepared(prepare)


@pytest.mark.parametrize("is_loaded_between", [False, True])
@pytest.mark.parametrize("list_id", ["2024-03", "2024-05"])
def test_of_two_rival_files_the_one_that_is_put_back_prevails(club, list_id, is_loaded_between):
    first, second = club.report("A B 1-0", name="a.csv"), club.report("A B 0-1", name="a2.csv")
    club.load()
    first.unlink()
    club.publish("2024-03") if list_id == "2024-05" else club.load()
    club.report("A B 1-0", name="a.csv")
    if is_loaded_between:
        club.load()
    second.unlink()
    club.publish(list_id)
    assert club.ratings(list_id)["A"] == 1812


def test_a_rival_that_is_put_back_takes_no_published_game_away(club):
    first = club.report("A B 1-0", name="a.csv")
    club.report("A B 0-1", name="a2.csv")
    club.load()
    first.unlink()
    club.publish("2024-03")
    club.report("A B 1-0", name="a.csv")
    club.publish("2024-05")
    assert club.ratings("2024-05")["A"] == 1788
    assert club.review_kinds() == ["conflicting_results"]


@pytest.mark.parametrize("list_id", ["2024-03", "2024-05"])
def test_a_correction_that_goes_while_the_original_stays_is_named(club, list_id):
    club.report("A B 1-0")
    club.load()
    wrong = club.report("A B 0-1", name="correction.csv")
    club.publish("2024-03") if list_id == "2024-05" else club.load()
    wrong.unlink()
    follow_the_advice(club, list_id)
    assert club.ratings(list_id)["A"] == 1812


def test_a_changed_row_that_goes_while_the_original_stays_is_named_even_once_all_has_gone(club):
    club.report("A B 1-0")
    wrong = club.send([{"tournament_id": "T1", "name": "Open", **ANNOUNCEMENT, "software": "x"}])
    club.load()
    wrong.unlink()
    club.load()
    club.empty_inbox()
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


@pytest.mark.parametrize("is_inbox_emptied", [False, True])
def test_a_foreign_rating_is_mended_to_another_member(club, is_inbox_emptied):
    club.send([foreign("4")], "ratings.csv")
    club.load()
    if is_inbox_emptied:
        club.empty_inbox()
    club.send([foreign("5")], "ratings.csv")
    follow_the_advice(club)
    assert club.points("2024-03", "entry") == {"5": 1900}


def test_an_entry_by_a_rating_that_is_withdrawn_later_is_taken_back(club):
    club.send([foreign("A"), foreign("4")], "ratings.csv")
    club.publish("2024-03")
    club.send([foreign("A"), foreign("5")], "ratings.csv")
    follow_the_advice(club, "2024-05")
    assert club.points("2024-05", "struck") == {"4": -1900}
    assert club.ratings("2024-05").keys() & {"4", "5"} == {"5"}


def test_an_entry_by_a_rating_that_is_mended_later_is_named_once(club):
    club.send([foreign("4", 2900)], "ratings.csv")
    club.publish("2024-03")
    club.send([foreign("4", 1900)], "ratings.csv")
    (cause,) = named(club, "2024-05")
    assert "Member 4 entered list 2024-03 at 2900" in cause
    club.publish("2024-05")
    assert named(club, "2024-07") == []
    club.decide("W1", "withdraw", value="entry:4")
    club.publish("2024-07")
    assert club.rows("select rating, peak from rating_history where member_code = '4'")[-1] == (
        1900,
        1900,
    )
    assert club.review_kinds() == []


def test_a_register_with_wrong_codes_is_mended(club):
    def send(first_code):
        people = [{"last_name": f"Neu{each}", "first_name": "Nina"} for each in "abcde"]
        rows = [{"member_code": code, **row} for code, row in enumerate(people, first_code)]
        club.send(rows, "joined.csv")

    send(900)
    club.load()
    send(100)
    follow_the_advice(club)
    codes = club.rows("select member_code from players where first_name = 'Nina' order by 1")
    assert codes == [(str(code),) for code in range(100, 105)]


def test_a_row_that_two_versions_had_is_named_until_it_is_gone_from_both(club):
    for rows in ([deduction(10)], [deduction(10), deduction(5, "D2")], [deduction(5, "D2")]):
        club.send(rows, "decisions.csv")
        club.load()
    follow_the_advice(club)
    assert club.points("2024-03", "deduction") == {"A": -5}


@pytest.mark.parametrize("name", ["opening.csv", "opening, mended.csv"])
def test_an_unpublished_opening_list_is_replaced_whole(office, name):
    def send(name, *codes):
        office.send([{"list_id": "2024-01", "member_code": c, "rating": 1800} for c in codes], name)

    office.register("A", "B", "C")
    send("opening.csv", "A", "8")
    send("another part.csv", "C")
    with pytest.raises(RefusalError, match="not in the register"):
        office.draft("2024-01")
    send(name, "A", "B")
    office.publish("2024-01", acknowledge=None)
    assert set(office.ratings("2024-01")) == {"A", "B", "C"}


def test_results_under_a_mistyped_id_are_named(club):
    club.announce("T2")
    club.report("A B 1-0", tournament_id="T2", name="results.csv")
    club.load()
    club.report("A B 0-1", name="results.csv")
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1788


def test_a_leagues_round_under_a_mistyped_number_is_named(club):
    club.announce(rated_by="round")
    for number in (3, 4):
        club.report(("A B 1-0", {"round": number}))
        club.load()
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


@pytest.mark.parametrize("games", [["A B 1-0"], ["A B 1-0", "A B 2-0"]], ids=["fewer", "refused"])
def test_results_that_stand_though_their_file_was_overwritten_are_named(club, games):
    club.report("A B 1-0", "A B 1-0")
    club.load()
    club.report(*games)
    (cause,) = named(club)
    assert cause.startswith("T1.csv")


def test_a_file_renamed_from_another_tournament_goes_to_the_right_one(club):
    club.announce("T2")
    path = club.send(
        [{"round": 1, "white_code": "A", "black_code": "B", "result": "1-0"}], "T2.csv"
    )
    club.load()
    path.rename(path.with_name("T1.csv"))
    club.publish("2024-03")
    assert club.rows("select tournament_id from games where white_member_code = 'A'") == [("T1",)]


def test_an_older_file_that_wins_by_its_name_alone_is_named(club):
    club.send([deduction(10)], "a, mended.csv")
    os.utime(club.send([deduction(100)], "b.csv"), (0, 0))
    follow_the_advice(club)
    assert club.points("2024-03", "deduction") == {"A": -10}


def test_an_edit_that_brings_a_corrected_row_back_is_named(club):
    for name, rows in [
        ("all.csv", [deduction(100)]),
        ("a copy.csv", [deduction(100)]),
        ("mended.csv", [deduction(10)]),
        ("all.csv", [deduction(100), deduction(5, "D2")]),
    ]:
        club.send(rows, name)
        club.load()
    follow_the_advice(club)
    assert club.points("2024-03", "deduction") == {"A": -15}


def test_an_edit_that_brings_corrected_results_back_is_named(club):
    game = {"tournament_id": "T1", "round": 1, "white_code": "A", "black_code": "B"}
    for name, rows in [
        ("all.csv", [game | {"result": "0-1"}]),
        ("mended.csv", [game | {"result": "1-0"}]),
        ("all.csv", [game | {"result": "0-1"}, game | {"tournament_id": "T9", "result": "1-0"}]),
    ]:
        club.send(rows, name)
        club.load()
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


def test_a_second_thought_stops_a_preview_until_it_is_dismissed(club):
    for code in "45":
        club.send([foreign(code)], "ratings.csv")
        club.load()
    with pytest.raises(RefusalError, match=CHECK):
        preview.preview(club.home)
    (item,) = club.command("status", "--format", "json").json()["review_items"]
    club.decide("K1", "dismiss", value=item["item_id"])
    assert named(club) == []


def test_the_advice_spares_the_results_of_another_file(club):
    club.announce("T2")
    club.report("A B 1-0")
    for tournament_id in ("T1", "T2"):
        club.load()
        club.report("A B 0-1", tournament_id=tournament_id, name="correction.csv")
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1800


def test_a_rating_is_mended_to_another_member_after_a_list(club):
    club.send([foreign("4") | {"valid_from": "2024-03-01"}], "ratings.csv")
    club.publish("2024-03")
    club.send([foreign("5") | {"valid_from": "2024-03-01"}], "ratings.csv")
    follow_the_advice(club, "2024-05")
    assert club.points("2024-05", "entry") == {"5": 1900}


def test_a_season_that_loses_a_round_is_named_though_the_inbox_is_emptied(club):
    club.announce(rated_by="round")
    club.report("A B 1-0", "A C 1-0")
    club.load()
    club.empty_inbox()
    club.report("A B 1-0")
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1812


def test_a_withdrawal_that_is_deleted_from_its_file_is_to_be_revoked(club):
    club.report("A B 1-0")
    withdrawal = deduction("T1.csv", "W1", action="withdraw")
    for rows in ([deduction(2), withdrawal], [deduction(2)]):
        club.load()
        club.send(rows, "decisions.csv")
    follow_the_advice(club)
    assert club.ratings("2024-03")["A"] == 1810


def test_removing_a_wrong_opening_list_brings_back_the_one_that_it_replaced(office):
    office.register(*"ABCD")
    rows = [{"list_id": "2024-01", "member_code": code, "rating": 1800} for code in "ABCD"]
    for sent in (rows, rows[:3]):
        last = office.send(sent)
        office.load()
    last.unlink()
    office.publish("2024-01")
    assert set(office.ratings("2024-01")) == set("ABCD")


def test_a_correction_from_another_folder_is_not_undone_by_the_homes_inbox(club, tmp_path):
    club.report("A B 1-0")
    club.load()
    (folder := tmp_path / "mail").mkdir()
    shutil.move(club.report("A B 0-1", name="correction.csv"), folder)
    club.publish("2024-03", folder)
    assert len(named(club, "2024-05")) == 1
    club.publish("2024-05")
    assert club.ratings("2024-05")["A"] == 1788
