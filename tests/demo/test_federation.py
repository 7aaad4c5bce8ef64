"""The demo's inbox is readable, repeatable and eventful, and gives the gate nothing to find."""

import csv
import shutil
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean

import pytest

from ratingcore.demo.federation import write_inbox
from ratingcore.demo.names import to_ascii
from ratingcore.intake.read import read_file
from ratingcore.lists import RatingList
from tests.reference.calculate import expected_tables

THROUGH = RatingList(2025, 3)


@pytest.fixture(scope="module")
def inbox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_inbox(folder, THROUGH)
    return folder


@pytest.fixture(scope="module")
def tables(inbox, tmp_path_factory):
    """By the reference calculation, which reads neither the TRF files nor the appeals."""
    folder = tmp_path_factory.mktemp("rated") / "inbox"
    shutil.copytree(inbox, folder, ignore=shutil.ignore_patterns("appeals.csv"))
    return expected_tables(folder, THROUGH.id)


@pytest.fixture(scope="module")
def ratings(inbox, tables):
    """Each list's ratings by member code, the opening list first."""
    lists = defaultdict(dict)
    for row in read_rows(inbox / "opening.csv"):
        lists[row["list_id"]][row["member_code"]] = int(row["rating"])
    for list_id, member_code, rating, *_ in tables["rating_history"]:
        lists[list_id][member_code] = int(rating)
    return list(lists.values())


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_same_arguments_give_the_same_bytes(inbox, tmp_path):
    write_inbox(tmp_path, THROUGH)
    assert contents(tmp_path) == contents(inbox)


def test_another_seed_and_list_give_another_federation_in_its_own_two_years(inbox, tmp_path):
    through = RatingList(2030, 9)
    write_inbox(tmp_path, through, seed=1)
    days = [row["date"] for path in tmp_path.glob("results/*.csv") for row in read_rows(path)]
    assert "2028-09-01" <= min(days) < max(days) <= "2030-08-31"
    assert read_rows(tmp_path / "opening.csv")[0]["list_id"] == "2028-09"
    assert read_rows(tmp_path / "members.csv") != read_rows(inbox / "members.csv")


def test_every_file_is_read_without_a_problem(inbox):
    submissions = {name: read_file(inbox / name) for name in contents(inbox)}
    assert {name: read.problems for name, read in submissions.items() if read.problems} == {}
    assert Counter(read.format for read in submissions.values())["trf"] >= 3
    assert len(submissions) <= 60


def test_a_trf_file_agrees_with_its_announcement_and_the_register(inbox):
    path = min(inbox.glob("results/*.trf"))
    report = read_file(path)
    announced = next(
        row for row in read_rows(inbox / "tournaments.csv") if row["tournament_id"] == path.stem
    )
    assert str(report.header.start_date) == announced["start_date"]
    assert str(report.rows["played_on"].max()) == announced["end_date"]
    assert len(report.rows) == 5 * report.header.players // 2

    register = {
        (to_ascii(f"{row['last_name']}, {row['first_name']}"), int(row["birth_date"][:4]))
        for row in read_rows(inbox / "members.csv")
    }
    players = set(report.rows.select("white_name", "white_birth_year").iter_rows())
    assert 0.8 < len(players & register) / len(players) < 1


def test_twelve_lists_of_at_least_2000_players_follow_the_opening(ratings):
    assert len(ratings) == 13
    assert min(map(len, ratings)) >= 2000


def test_no_two_members_share_a_name(inbox):
    names = Counter((r["last_name"], r["first_name"]) for r in read_rows(inbox / "members.csv"))
    assert set(names.values()) == {1}


def test_nobody_plays_twice_in_a_round(tables):
    assert set(Counter(row[1:4] for row in tables["game_verdicts"]).values()) == {1}


def test_the_lists_are_plausible(tables, ratings):
    assert len({list_id for list_id, *_ in tables["game_changes"]}) == 12
    for before, after in pairwise(ratings):
        assert len(after) > 0.95 * len(before)
        assert abs(mean(after.values()) - mean(before.values())) < 10
        assert max(abs(after[code] - before[code]) for code in after.keys() & before) < 400


def test_tournaments_are_rejected_for_every_reason_but_seldom(tables):
    reasons = Counter(reason for *_, reason in tables["tournaments"])
    assert reasons.pop("") > 10 * reasons.total()
    assert set(reasons) == {
        "announced_late",
        "excluded",
        "not_fide_rules",
        "software_not_recognised",
        "time_control_too_short",
        "too_few_rated",
    }


def test_members_enter_and_are_struck_and_one_returns(tables, ratings):
    first_ratings = {code for _, code, _, k, _ in tables["rating_history"] if k == ""}
    entered = ratings[-1].keys() - ratings[0].keys()
    struck = {code for before, after in pairwise(ratings) for code in before.keys() - after.keys()}
    assert len(first_ratings) > 50
    assert len(entered - first_ratings) > 20
    assert len(struck) > 10
    assert len(struck & ratings[-1].keys()) == 1


def test_juniors_improve(inbox, ratings):
    gains = [
        ratings[-1][row["member_code"]] - ratings[0][row["member_code"]]
        for row in read_rows(inbox / "members.csv")
        if row["birth_date"] > "2005" and row["member_code"] in ratings[0]
    ]
    assert mean(gains) > 30
