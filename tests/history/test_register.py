"""The register changes over the years, and is sometimes the wrong file."""

import pytest

CODES = [f"P{number}" for number in range(20)]
ANNA = {"member_code": "A", "last_name": "Muster", "first_name": "Anna"}
PARTICULARS = {"birth_date": "2010-04-17", "sex": "f", "club": "Bern", "fide_id": 1300001}


def prepare(office):
    office.open_with(A=1800, **dict.fromkeys(CODES, 1800))
    office.send([ANNA | PARTICULARS])
    office.register(*CODES, birth_date="1990-05-06")
    office.play("P0 P1 1-0")
    office.publish("2024-01")


@pytest.fixture
def club(prepared):
    return prepared(prepare)


def findings(office):
    return [each["name"] for each in office.draft("2024-03").findings]


@pytest.mark.parametrize("written", [{"white_code": "A"}, {"white_birth_year": 2010}])
def test_a_former_name_goes_on_matching(club, written):
    game = ("- P2 1-0", {"white_code": "", "white_name": "Muster, Anna", **written})
    club.play(game, "P3 P4 1-0", tournament_id="T2")
    club.publish("2024-03")
    club.send([ANNA | {"last_name": "Keller"}])
    club.send([ANNA | {"member_code": "N", "birth_date": 1950}])
    club.report(game, "P3 P4 0-1", tournament_id="T2")
    club.publish("2024-05")
    assert club.points("2024-05", "correction") == {"P3": -24, "P4": 24}
    assert club.review_kinds() == []


def test_a_former_name_outlasts_the_mending_of_a_slip_in_the_birth_year(club):
    club.send([ANNA | {"last_name": "Keller", "birth_date": "2001-04-17"}])
    club.play(("A P2 1-0", {"white_name": "Muster, Anna"}), tournament_id="T2")
    club.publish("2024-03")
    assert club.ratings("2024-03")["A"] == 1812


def test_another_persons_name_that_a_code_had_by_mistake_is_no_former_name(club):
    club.send(
        [{"member_code": "A", "last_name": "Rossi", "first_name": "Gina", "birth_date": 1950}]
    )
    club.load()
    club.send([ANNA | PARTICULARS | {"club": "Biel"}])
    club.play(("A P2 1-0", {"white_name": "Rossi, Gina"}), tournament_id="T2")
    club.publish("2024-03")
    assert club.ratings("2024-03")["A"] == 1800
    assert "doubtful_match" in club.review_kinds()


def test_a_missing_column_leaves_values_and_an_empty_cell_clears_one(club):
    query = "select birth_year, sex, club, fide_id from players where member_code = 'A'"
    club.send([ANNA | {"club": "Basel"}])
    club.play("A P2 1-0", tournament_id="T2")
    club.publish("2024-03", acknowledge=None)
    assert club.rows(query) == [(2010, "f", "Basel", 1300001)]
    assert club.ratings("2024-03")["A"] == 1818
    club.send([ANNA | {"fide_id": ""}])
    club.publish("2024-05")
    assert club.rows(query) == [(2010, "f", "Basel", None)]


def test_the_draft_says_which_names_birth_dates_and_ids_changed(club):
    club.send([ANNA | {"last_name": "Keller", "birth_date": "2011-04-17", "fide_id": 1300002}])
    shown = club.command("run", "--draft").out
    assert "Finding" not in shown
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    for change in ("name Muster, Anna Keller, Anna", "2010-04-17 2011-04-17", "1300001 1300002"):
        assert any(change in line for line in lines), change
    club.publish("2024-03")
    assert b"04-17" not in (club.home.published / "release.json").read_bytes()
    club.today = "2024-05-11"
    assert "1300001" not in club.command("run", "--draft").out


def test_last_years_list_as_the_register_is_stopped_and_can_be_withdrawn(club):
    rows = [
        {"Code": c, "Name": f"Last{c}", "Vorname": f"First{c}", "Jahrgang": 1990} for c in CODES
    ]
    club.send(rows[:2], "two.csv")
    assert findings(club) == []
    club.send(rows[2:5], "list.csv")
    assert findings(club) == ["register_holds"]
    club.decide("W1", "withdraw", value="list.csv")
    assert findings(club) == []


def test_a_start_number_as_a_code_is_stopped_even_for_one_member(club):
    club.send([{"Code": "A", "Name": "Rossi", "Vorname": "Gina", "Jahrgang": 1950}])
    assert findings(club) == ["register_holds"]


def test_an_entry_list_whose_start_numbers_are_no_codes_is_stopped(club):
    rows = [{"Name": f"Last{c}", "Vorname": f"First{c}", "Jahrgang": 1990} for c in CODES[:4]]
    club.send([{"Code": number, **row} for number, row in enumerate(rows, start=1)])
    assert findings(club) == ["register_holds"]


def test_filling_in_what_was_unknown_is_no_finding(club):
    rows = [{"member_code": c, "last_name": f"Last{c}", "first_name": f"First{c}"} for c in CODES]
    club.send([row | {"fide_id": 1400000 + place} for place, row in enumerate(rows)])
    assert findings(club) == []


def test_a_member_who_plays_after_leaving_is_pointed_out(club):
    club.register("P0", member_until="2024-01-13")
    club.register("P1", member_until="2024-01-14")
    club.publish("2024-03")
    assert club.rows("select kind, member_code, tournament_id from review_items") == [
        ("plays_after_leaving", "P0", "T1")
    ]


def test_two_members_of_one_name_and_birth_date_are_pointed_out_until_merged(club):
    club.send([ANNA | {"member_code": "A2", "last_name": "MUSTER", "birth_date": "2010-04-17"}])
    club.send([ANNA | {"member_code": "A3", "birth_date": "2010-04-18"}])
    club.publish("2024-03")
    ((kind, message),) = club.rows("select kind, message from review_items")
    assert (kind, "A, A2 " in message) == ("registered_twice", True)
    club.decide("M1", "merge", member_code="A2", value="A")
    club.publish("2024-05")
    assert club.review_kinds() == []
