"""Habits that are no second thoughts."""

import shutil

import pytest

from tests.history.changing_office import deduction, foreign, named, prepare
from tests.office import ANNOUNCEMENT


@pytest.fixture
def club(prepared):
    return prepared(prepare)


@pytest.mark.parametrize("habit", ["empties", "reuses names", "empties and reuses names"])
def test_a_tidy_office_is_never_stopped(club, habit):
    """Twice a period where it empties its inbox, it sends new rows of each kind."""
    for number, (day, list_id) in enumerate(
        [("01-20", None), ("02-10", "2024-03"), ("03-20", None), ("04-10", "2024-05")]
    ):
        if "empties" in habit:
            club.empty_inbox()
        elif list_id is None:
            continue
        days = {"start_date": f"2024-{day}", "end_date": f"2024-{day}"}
        name = "{}.csv" if "reuses" in habit else f"{{}} {number}.csv"
        moved = {"member_code": "ABCD"[number], "club": "Bern"}
        code = moved["member_code"]
        tables = {
            "moves": moved | {"last_name": f"Last{code}", "first_name": f"First{code}"},
            "announcements": {"tournament_id": day, "name": "Open", **ANNOUNCEMENT, **days},
            "decisions": deduction(1 + number, day, decided_on=f"2024-{day}"),
            "ratings": foreign("4", 1700 + number) | {"valid_from": f"2024-{day}"},
        }
        for table, row in tables.items():
            club.send([row], name.format(table))
        club.report(*["A B 1-0"] * (1 + number), tournament_id=day, name=name.format("results"))
        club.publish(list_id, acknowledge=None) if list_id else club.load()
    assert club.review_kinds() == []
    assert club.points("2024-05", "deduction") == {"A": -7 if "empties" in habit else -4}


def test_moving_copying_and_putting_everything_back_changes_nothing(club, tmp_path):
    for result in ("1-0", "0-1"):
        club.report(f"A B {result}", name=f"as {result}.csv")
        club.load()
    away = shutil.move(club.home.inbox, tmp_path / "away")
    club.load()
    shutil.copytree(away, club.home.inbox / "done")
    shutil.copy(away / "as 1-0.csv", club.home.inbox)
    club.publish("2024-03", acknowledge=None)
    assert club.ratings("2024-03")["A"] == 1788


def test_a_months_ratings_take_the_place_of_the_last(club):
    for row in (foreign("4"), foreign("4", 1910) | {"valid_from": "2024-02-01"}):
        club.send([row], "ratings.csv")
        club.load()
    assert named(club) == []


def test_the_next_periods_files_come_before_the_list_is_out(club):
    for tournament_id, day, result in (("T2", "2024-02-03", "1-0"), ("T3", "2024-03-02", "0-1")):
        days = {"start_date": day, "end_date": day}
        row = {"tournament_id": tournament_id, "name": "Open", **ANNOUNCEMENT, **days}
        club.send([row], "announcements.csv")
        club.report(f"A B {result}", tournament_id=tournament_id, name="results.csv")
        club.load()
    assert named(club) == []


def test_a_whole_register_agrees_with_a_file_of_fewer_columns(club):
    def send(name, club_of_b, **more):
        rows = [
            {"member_code": code, "last_name": f"Last{code}", "first_name": f"First{code}"}
            | {"club": each, **more}
            for code, each in (("A", "Bern"), ("B", club_of_b))
        ]
        club.send(rows, name)
        club.load()

    send("members.csv", "Bern", birth_date=1980)
    send("changes.csv", "Thun")
    send("members.csv", "Thun", birth_date=1980)
    assert named(club) == []
