import csv
import shutil

from ratingcore.lists import RatingList
from tests.machine import IS_THOROUGH
from tests.office import Office
from tests.shared_files import SHARED, needs_shared

INBOX = SHARED / "example" / "inbox"
LAST = RatingList(2021, 9)
TABLES = ("rating_history", "rating_ledger", "game_verdicts", "fees", "games", "players")


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def deliver(office, rating_list):
    """All that has happened by the list's day; of a league, the games played so far."""
    end = str(rating_list.period_end)
    announced = {row["tournament_id"]: row for row in rows_of(INBOX / "tournaments.csv")}
    known = {
        "tournaments.csv": [row for row in announced.values() if row["start_date"] <= end],
        "decisions.csv": [
            row
            for row in rows_of(INBOX / "decisions.csv")
            if row["decided_on"] <= str(rating_list.publication_date) or row["tournament_id"]
        ],
    }
    for path in (INBOX / "results").iterdir():
        tournament = announced[path.stem]
        is_league = tournament["rated_by"] == "round"
        known[f"results/{path.name}"] = [
            row
            for row in rows_of(path)
            if ((is_league and row["date"]) or tournament["end_date"]) <= end
        ]
    for name, rows in known.items():
        if rows:
            office.send(rows, name)


@needs_shared
def test_the_example_list_by_list_equals_one_backfill(office, tmp_path, monkeypatch):
    backfill = Office(tmp_path / "backfill", monkeypatch)
    backfill.publish(LAST.id, INBOX)
    office.today = "2015-09-12"
    for name in ("members.csv", "opening.csv", "foreign_ratings.csv"):
        shutil.copy(INBOX / name, office.home.inbox)
    lists = list(RatingList(2015, 11).through(LAST))
    for rating_list in lists if IS_THOROUGH else [*lists[:2], *lists[9:-2:12], *lists[-2:]]:
        deliver(office, rating_list)
        office.publish(rating_list.id)
    for table in TABLES:
        query = f"from {table} order by all"
        assert office.rows(query) == backfill.rows(query), table
    verdicts = "select list_id, tournament_id, status, reason from tournaments"
    verdicts += " where list_id is not null order by all"
    assert office.rows(verdicts) == backfill.rows(verdicts)
