"""An office adds, edits, removes, puts back, renames and copies files, drafts, publishes and
restores backups, in any order. Each list is compared with the reference on what the office meant.

A story follows from its number. For a long run, set RATINGCORE_STORIES to how many.
"""

import os
import random
import re
import shutil
from collections import Counter
from copy import deepcopy
from datetime import timedelta

import pytest

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.stages import publish, rebuild, verify
from ratingcore.warehouse import journal
from tests.history.paperwork import Paperwork
from tests.machine import IS_THOROUGH
from tests.office import ANNOUNCEMENT
from tests.reference.history import SCORES, History

STORIES = int(os.environ.get("RATINGCORE_STORIES", "20" if IS_THOROUGH else "3"))
STEPS = 30

# Two are a win away from another K.
RATINGS = {"A": 1845, "B": 1800, "C": 2195, "D": 2100}
UNLISTED = [f"N{number}" for number in range(1, 9)]
PAIRS = ("AB", "CD", "BC")
MOST_DRAFTS = 8


def prepare(office):
    office.open_with(**RATINGS)
    office.register(*UNLISTED)
    office.publish("2024-01")
    office.empty_inbox()
    office.load()


class Administrator:
    def __init__(self, office, number):
        self.office, self.tally, self.inbox = office, Counter(), office.home.inbox
        self.papers, self.history = Paperwork(), History(RATINGS)
        self.coming = RatingList(2024, 3)
        self.waiting = self.backup = None
        self.unloaded, self.story = set(), []
        self.frozen = office.frozen_rows()
        self.is_tidy, self.has_ended = True, False
        self.rng = random.Random(number)

    # What the office types

    def _says(self, table, before=None):
        if table == "results":
            return [(*pair, self.rng.choice(list(SCORES))) for pair in PAIRS]
        if table == "tournaments":
            other = {"90+30": "3+2", "3+2": "90+30"}
            return before | {"time_control": other[before["time_control"]]}
        if table == "members":
            is_junior = before and before["birth_date"] > "2000"
            born = f"{1980 if is_junior else 2010}-{self.rng.randint(1, 9):02}-15"
            return (before or {}) | {"birth_date": born}
        if table == "decisions":
            taken = {"action": "deduct", "decided_on": str(self.coming.period_start)}
            code = self.rng.choice(list(RATINGS))
            return taken | {"member_code": code, "value": self.rng.randint(1, 99)}
        rating = self.rng.randint(1300, 2400)
        return {"source": "FIDE", "rating": rating, "valid_from": "2024-01-01"}

    def _announcement(self, kind):
        day = self.rng.choice([self.coming, self.coming, self.coming.shifted(1)]).period_start
        day += timedelta(self.rng.randrange(50))
        key, code = self.papers.free_key("T"), self.rng.choice(list(RATINGS))
        row = ANNOUNCEMENT | {"name": f"Open {key}", "start_date": str(day), "end_date": str(day)}
        row |= {"kind": kind, "member_code": code * (kind == "foreign")}
        return self.papers.new("tournaments", key, row)

    def _free_key(self, table):
        used = {entry.key for entry in self.papers.entries if entry.table == table}
        announced = self.papers.facts()["tournaments"]
        free = {
            "members": RATINGS,
            "foreign_ratings": UNLISTED,
            "results": [key for key, row in announced.items() if row["kind"] == "open"],
        }.get(table, [self.papers.free_key("D" if table == "decisions" else "T")])
        return self._pick([key for key in free if key not in used])

    def _new_entry(self, table):
        if table == "tournaments":
            return self._announcement(self.rng.choice(["open", "open", "foreign"]))
        key = self._free_key(table)
        says = self._says(table)
        if table == "members":
            says |= {"last_name": f"Last{key}", "first_name": f"First{key}"}
        return key and self.papers.new(table, key, says)

    def _changed(self, entry):
        """Another version than any before, or None. A published decision cannot be edited."""
        says = self._says(entry.table, entry.says)
        if (entry.table == "decisions" and entry.is_published) or any(
            says == each.says for each in self.papers.versions(entry)
        ):
            return None
        return self.papers.new(entry.table, entry.key, says)

    def _pick(self, choices):
        return self.rng.choice(list(choices)) if choices else None

    def _did(self, step, *details):
        self.tally[step] += 1
        self.story.append((step, *details))
        self.papers.reconsider()

    def _save(self, name, entries):
        self.papers.save(self.inbox, name, entries)
        self.unloaded.add(name)
        return name, [(entry.key, entry.says) for entry in entries]

    def _file(self, entry):
        """Into a new file, or below the rows of one of its kind."""
        alike = [n for n, entries in self.papers.files.items() if entries[0].table == entry.table]
        name = self._pick([*alike, self.papers.free_name(self.rng.choice("amz"))])
        # Or nothing would show that the file's other rows are older than their corrections.
        others = self.papers.files.get(name, [])
        self._load_if(name in self.unloaded and any(self.papers.versions(e)[1:] for e in others))
        self._did("add", *self._save(name, [*self.papers.files.get(name, []), entry]))

    def _loaded_file(self):
        """No load could tell two things that are done to one file since the last."""
        name = self._pick(self.papers.files)
        if name in self.unloaded:
            self.load()
        return name

    def load(self):
        self.office.load()
        self.unloaded.clear()
        self._did("load")

    # What the office does

    def add_a_tournament(self):
        self._file(announcement := self._announcement("open"))
        self._file(self.papers.new("results", announcement.key, self._says("results")))

    def add_rows(self):
        table = self._pick(["members", "foreign_ratings", "tournaments", "results", "decisions"])
        for _ in range(self.rng.randint(1, 2)):
            if entry := self._new_entry(table):
                self._file(entry)

    def correct_in_another_file(self):
        entry = self._pick(
            [e for e in self.papers.entries if e.is_meant and e.table != "decisions"]
        )
        if entry and entry.table == "results":
            self.load()
        if entry and (correction := self._changed(entry)):
            self.is_tidy = False
            name = self.papers.free_name(self.rng.choice("amz"))
            self._did("correct", *self._save(name, [correction]))

    def edit(self):
        if not (name := self._loaded_file()):
            return
        entries = list(self.papers.files[name])
        place = self.rng.randrange(len(entries))
        entry, how = entries[place], self.rng.choice(["value", "key", "drop"])
        if how == "value" and (changed := self._changed(entry)):
            entries[place] = changed
        elif how == "value" or not self._can_be_taken_back(entry, name):
            return
        elif how == "drop" and len(entries) > 1:
            entry.is_meant = False
            del entries[place]
        elif entry.table != "members" and (key := self._free_key(entry.table)):
            entry.is_meant = False
            entries[place] = self.papers.new(entry.table, key, entry.says)
        else:
            return
        self.is_tidy = False
        self._did(f"edit a {how}", *self._save(name, entries))
        if len(entries) == 1 and entry.table == "results":
            # With no file left as it was, it would look like a name that is used again.
            self.load()

    def _can_be_taken_back(self, entry, name):
        """By the manual, leaving out a row from before the last list takes nothing back."""
        has_results = entry.table == "tournaments" and any(
            (each.table, each.key) == ("results", entry.key) for each in self.papers.entries
        )
        return (
            not (entry.is_published or has_results)
            and self.papers.versions(entry) == [entry]
            and self.papers.holders(entry) == [name]
            and self.papers.files.keys() - self.unloaded - {name}
        )

    def use_a_name_for_the_next_period(self):
        if not (name := self._loaded_file()):
            return
        old = self.papers.files[name]
        if all(entry.is_published for entry in old) and (new := self._new_entry(old[0].table)):
            for entry in old:
                entry.is_filed_away = self.papers.holders(entry) == [name]
            self._did("reuse a name", *self._save(name, [new]))

    def remove(self):
        if name := self._loaded_file():
            self._load_if(self.unloaded)
            self.papers.removed[name] = self.papers.files.pop(name)
            (self.inbox / name).unlink()
            self._did("remove", name)
            self.load()

    def empty_the_inbox(self):
        self.load()
        self.papers.removed |= self.papers.files
        self.papers.files.clear()
        self.office.empty_inbox()
        self._did("empty")
        self._load_if(self.rng.random() < 0.5)

    def put_back(self):
        name = self._pick(self.papers.removed)
        entries = self.papers.removed.get(name, [])
        # A row that was taken back since would be meant again, which it is not.
        if name and all(each.is_meant or len(self.papers.versions(each)) > 1 for each in entries):
            self._did("put back", *self._save(name, entries))

    def rename_or_copy(self):
        if name := self._loaded_file():
            other, step = self.papers.free_name("done/z"), self.rng.choice(["rename", "copy"])
            self._save(other, self.papers.files[name])
            if step == "rename":
                del self.papers.files[name]
                (self.inbox / name).unlink()
            self._did(step, name, other)
            self.load()

    def _load_if(self, is_due):
        if is_due:
            self.load()

    def draft(self):
        if self.waiting is None:
            self._draft()

    def back_up_or_restore(self):
        home, kept = self.office.home, self.office.home.root.with_name("backup")
        if self.backup is None:
            self.load()
            for folder in (home.archive, home.inbox):
                shutil.copytree(folder, kept / folder.name)
            state = (self.papers, self.history, self.coming, self.frozen)
            self.backup = deepcopy(state), journal.latest(home)["number"]
            self._did("back up")
        elif self.backup[1] < journal.latest(home)["number"]:
            for folder in (home.archive, home.inbox):
                shutil.rmtree(folder)
                shutil.move(kept / folder.name, folder)
            with pytest.raises(RefusalError, match="is older than the rest of the home"):
                self.office.load()
            rebuild.rebuild(home)
            (self.papers, self.history, self.coming, self.frozen), _ = self.backup
            self.waiting = self.backup = None
            self.unloaded.clear()
            self._did("restore")

    def _draft(self):
        """The office withdraws what the gate advises it to, and drafts again."""
        findings = []
        for _ in range(MOST_DRAFTS):
            draft = self.office.draft(self.coming.id)
            causes = [
                row["cause"] for each in draft.findings for row in each["rows"] if "cause" in row
            ]
            # Birth dates are changed on purpose here, and the register is small.
            causes = [cause for cause in causes if "If it is not the register" not in cause]
            values = {value for cause in causes for value in re.findall(r'withdraw "(.*?)"', cause)}
            findings += causes
            self.unloaded.clear()
            self._did("draft", *causes)
            if not values:
                break
            for value in sorted(values):
                name = self.papers.free_name("withdrawal")
                row = {"decision_id": name, "decided_on": self.office.today, "action": "withdraw"}
                self.office.send([row | {"value": value}], name)
            # What is withdrawn stays so, even if its file comes back.
            self.papers.removed.clear()
        assert not (findings and self.is_tidy), self._told()
        self.tally["findings"] += len(findings)
        self.waiting = draft, list(self.papers.entries), findings

    def publish(self):
        if self.waiting is None:
            self._draft()
        try:
            publish.publish(self.office.home, self.waiting[0].release_id, "a story")
        except RefusalError as refusal:
            if "is out of date" not in str(refusal):
                raise
            self._did("stale draft refused", str(refusal))
            self._draft()
            publish.publish(self.office.home, self.waiting[0].release_id, "a story")
        (_, known, findings), self.waiting = self.waiting, None
        self._did("publish", self.coming.id)
        self.unloaded.clear()
        assert self.office.frozen_rows(self.coming.shifted(-1).id) == self.frozen
        self.frozen = self.office.frozen_rows()
        self._compare(self.history.publish(self.coming.id, self.papers.facts(known)), findings)
        for entry in known:
            entry.is_published = True
        self.coming = self.coming.shifted(1)

    def _compare(self, meant, findings):
        query = "select member_code, (rating, k, peak) from rating_history where list_id = $id"
        published = dict(self.office.rows(query, id=self.coming.id))
        is_held = "conflicting_results" in self.office.review_kinds()
        if published != meant:
            assert findings or is_held, f"{self._told()}\n{published}\n{meant}"
            self.tally["differs, with a finding" if findings else "differs, with a hold"] += 1
            print(f"\nDiffers:\n{self._told()}\n{published}\n{meant}")
            self.has_ended = True

    def _told(self):
        return "\n".join(" ".join(map(str, step)) for step in self.story)


WEIGHTS = {
    Administrator.add_a_tournament: 4,
    Administrator.add_rows: 5,
    Administrator.correct_in_another_file: 4,
    Administrator.edit: 8,
    Administrator.use_a_name_for_the_next_period: 2,
    Administrator.remove: 3,
    Administrator.empty_the_inbox: 0.5,
    Administrator.put_back: 2,
    Administrator.rename_or_copy: 1.5,
    Administrator.load: 1,
    Administrator.draft: 1,
    Administrator.publish: 2,
    Administrator.back_up_or_restore: 1,
}


@pytest.mark.parametrize("number", range(STORIES))
def test_each_list_is_what_the_office_meant_or_has_a_finding(prepared, number):
    office = prepared(prepare)
    administrator = Administrator(office, number)
    steps = administrator.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)
    for step in [Administrator.add_a_tournament, *steps, Administrator.publish]:
        if not administrator.has_ended:
            step(administrator)
    if number % 10 == 0:
        assert verify.verify(office.home) == []
    print("Tally:", dict(administrator.tally))
    shutil.rmtree(office.home.root)
