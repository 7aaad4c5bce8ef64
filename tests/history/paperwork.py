"""An office's files, and beside them what the office means by each thing that it does to them."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from tests.reference.federation import write_table

KEYS = {
    "members": "member_code",
    "foreign_ratings": "member_code",
    "tournaments": "tournament_id",
    "results": "tournament_id",
    "decisions": "decision_id",
}
MINUTES_A_STEP = 5


@dataclass(eq=False)
class Entry:
    """One row or, of results, one tournament's games."""

    table: str
    key: str
    says: object
    is_meant: bool = True
    is_published: bool = False  # a list came after it
    is_filed_away: bool = False  # its file's name went to the next period's rows

    @property
    def rows(self):
        if self.table != "results":
            return [{KEYS[self.table]: self.key, **self.says}]
        return [
            {"tournament_id": self.key, "round": number, "white_code": white, "black_code": black}
            | {"result": result}
            for number, (white, black, result) in enumerate(self.says, start=1)
        ]


@dataclass
class Paperwork:
    files: dict = field(default_factory=dict)  # the entries of each name in the inbox
    removed: dict = field(default_factory=dict)
    entries: list = field(default_factory=list)
    steps: int = 0

    def new(self, table, key, says):
        self.entries.append(Entry(table, key, says))
        return self.entries[-1]

    def free_name(self, letter):
        self.steps += 1
        return f"{letter} {self.steps}.csv"

    def free_key(self, letter):
        taken = {entry.key for entry in self.entries}
        return next(key for number in count(1) if (key := f"{letter}{number}") not in taken)

    def save(self, inbox, name, entries):
        self.files[name] = list(entries)
        self.removed.pop(name, None)
        write_table(inbox / name, [row for entry in entries for row in entry.rows])
        self.steps += 1
        os.utime(inbox / name, (60 * MINUTES_A_STEP * self.steps,) * 2)

    def versions(self, entry):
        return [each for each in self.entries if (each.table, each.key) == (entry.table, entry.key)]

    def holders(self, entry):
        return [name for name, entries in self.files.items() if entry in entries]

    def reconsider(self):
        """A version that has gone is no longer meant while an earlier one is in the inbox."""
        for entry in self.entries:
            if not self.holders(entry):
                continue
            entry.is_meant = True
            versions = self.versions(entry)
            for later in versions[versions.index(entry) + 1 :]:
                later.is_meant &= bool(self.holders(later)) or later.is_filed_away

    def facts(self, known=None):
        """What is meant now; with `known`, only of the keys that those entries have."""
        keys = {(entry.table, entry.key) for entry in (self.entries if known is None else known)}
        facts = defaultdict(dict)
        for entry in self.entries:
            if entry.is_meant and (entry.table, entry.key) in keys:
                facts[entry.table][entry.key] = entry.says
        return facts
