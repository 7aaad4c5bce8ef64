"""A rating office in a temporary folder, with a clock that the test sets."""

import csv
import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache

import duckdb
import pytest

from ratingcore import cli, clock
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.publish import reading, release
from ratingcore.publish.tables import FROZEN
from ratingcore.stages import load, pipeline, publish
from ratingcore.warehouse import database, durable

ANNOUNCEMENT = {
    "start_date": "2024-01-13",
    "end_date": "2024-01-14",
    "announced_on": "2023-01-01",
    "time_control": "90+30",
    "software": "Vega",
    "director": "SK Aare",
}


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)


@lru_cache(maxsize=2)
def _open_copy_of(path, *its_state):
    """Opening takes longer than most queries. A copy can stay open, as it holds nothing up."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, folder)
        return duckdb.connect(copy, read_only=True, config=database.SETTINGS | {"threads": 1})


class Office:
    """The helpers' defaults are an opening list 2024-01 and a tournament of list 2024-03."""

    def __init__(self, root, monkeypatch, capsys=None):
        self.home = Home(root)
        self.home.inbox.mkdir(parents=True, exist_ok=True)
        self._monkeypatch = monkeypatch
        self._capsys = capsys
        self.today = date(2024, 3, 9)

    @property
    def today(self):
        return self._today

    @today.setter
    def today(self, day):
        self._today = date.fromisoformat(day) if isinstance(day, str) else day
        now = datetime.combine(self._today, time(9), clock.ZURICH)
        self._monkeypatch.setattr(clock, "now", lambda: now)

    def send(self, rows, name=None):
        """Writes dicts as a CSV table into the inbox, under a new name unless one is given."""
        last = max((int(path.stem) for path in self.home.inbox.glob("[0-9]*.csv")), default=0)
        path = self.home.inbox / (name or f"{last + 1:03}.csv")
        path.parent.mkdir(exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)
        return path

    def register(self, *codes, **columns):
        names = [{"last_name": f"Last{code}", "first_name": f"First{code}"} for code in codes]
        self.send([{"member_code": c, **n, **columns} for c, n in zip(codes, names, strict=True)])

    def open_with(self, **ratings):
        """Registers the members, and puts them on the opening list: a rating, or a whole row."""
        self.register(*ratings)
        rows = {c: r if isinstance(r, dict) else {"rating": r} for c, r in ratings.items()}
        self.send(
            [{"list_id": "2024-01", "member_code": c, "rating": "", **r} for c, r in rows.items()]
        )

    def announce(self, tournament_id="T1", **columns):
        self.send([{"tournament_id": tournament_id, "name": "Open", **ANNOUNCEMENT, **columns}])

    def report(self, *games, tournament_id="T1", name=None):
        """A game is "A B 1-0", in a round of its own, or that and a dict of other columns."""
        rows = []
        for number, game in enumerate(games, start=1):
            text, columns = (game, {}) if isinstance(game, str) else game
            white, black, result = text.split()
            sides = {"white_code": white, "black_code": black, "result": result}
            rows.append({"tournament_id": tournament_id, "round": number, **sides, **columns})
        return self.send(rows, name or f"{tournament_id.strip('./')}.csv")

    def play(self, *games, tournament_id="T1", **announcement):
        self.announce(tournament_id, **announcement)
        self.report(*games, tournament_id=tournament_id)

    def decide(self, decision_id, action, **columns):
        row = {"decision_id": decision_id, "decided_on": self.today, "action": action}
        self.send([row | columns])

    def empty_inbox(self):
        shutil.rmtree(self.home.inbox)
        self.home.inbox.mkdir()

    def copy_to(self, root):
        return shutil.copytree(
            self.home.root, root, symlinks=True, ignore=shutil.ignore_patterns("cache")
        )

    def load(self, inbox=None):
        return load.load(self.home, inbox)

    def draft(self, through, inbox=None):
        """Loads and audits, on the list's publication date unless the clock is past it."""
        rating_list = RatingList.parse(through)
        self.today = max(self.today, rating_list.publication_date)
        self.load(inbox)
        return pipeline.make_draft(self.home, rating_list)

    def publish(self, through, inbox=None, acknowledge="a small test"):
        draft = self.draft(through, inbox)
        return draft and self.publish_draft(draft, acknowledge)

    def publish_draft(self, draft, acknowledge="a small test"):
        return publish.publish(self.home, draft.release_id, acknowledge)

    def command(self, *arguments):
        """Runs the command line in this process, on this home."""
        line = ["ratingcore", *map(str, arguments), "--home", str(self.home.root)]
        self._monkeypatch.setattr(sys, "argv", line)
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return Outcome(ended.value.code, *self._capsys.readouterr())

    def rows(self, query, **parameters):
        return self._published_tables().execute(query, parameters).fetchall()

    def records(self, query, **parameters):
        return database.records(self._published_tables(), query, **parameters)

    def _published_tables(self):
        path = reading.folder_of(self.home) / release.DATABASE
        return _open_copy_of(path, path.stat().st_ino, path.stat().st_ctime_ns).cursor()

    def ratings(self, list_id):
        query = "select member_code, rating from rating_history where list_id = $id"
        return dict(self.rows(query, id=list_id))

    def points(self, list_id, kind):
        query = """
            select member_code, sum(points)::double from rating_ledger
            where list_id = $id and kind = $kind group by all
        """
        return dict(self.rows(query, id=list_id, kind=kind))

    def review_kinds(self):
        return [
            kind for (kind,) in self.rows("select kind from review_items where is_open order by 1")
        ]

    def frozen_rows(self, through="9999"):
        query = "from {} where list_id <= $through order by all"
        return {table: self.rows(query.format(table), through=through) for table in FROZEN}

    def published_bytes(self):
        folder = self.home.published
        return {
            str(path.relative_to(folder)): durable.sha256_of(path)
            for path in folder.rglob("*")
            if path.is_file()
        }
