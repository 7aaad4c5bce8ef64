"""What FIDE itself has published: its combined lists, and rows for single players."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from tests.reference.fide.months import month_of

SERIES = ("fide", "fide_rapid", "fide_blitz")
SOURCES = dict(zip(("FIDE", "FIDE rapid", "FIDE blitz"), SERIES, strict=True))
HEADER = (
    "ID Number      Name                                                         "
    "Fed Sex Tit  WTit OTit           FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
)
RATING_COLUMNS = dict(zip(SERIES, map(HEADER.index, ("SRtng", "RRtng", "BRtng")), strict=True))


class Figure(NamedTuple):
    rating: int | None = None
    k: int | None = None


@dataclass(frozen=True)
class Authority:
    """One series. A person is a FIDE id, or the code of a member who has none."""

    figures: dict  # by person, then month
    whole_months: set

    def figure(self, person, month):
        """None if FIDE says nothing of the person in that month."""
        if month in self.figures[person]:
            return self.figures[person][month]
        if month in self.whole_months and person.isdigit():
            return Figure()
        return None

    def latest_rating(self, person, month):
        earlier = [each for each in self.figures[person] if each < month]
        return self.figures[person][max(earlier)].rating if earlier else None


def person_of(member):
    return member["fide_id"] or f"member {member['member_code']}"


def read_authorities(folder, inbox):
    authorities = {series: Authority(defaultdict(dict), set()) for series in SERIES}
    for row in inbox.foreign_ratings:
        if row["source"] in SOURCES:
            person = row["fide_id"] or person_of(inbox.members[row["member_code"]])
            figures = authorities[SOURCES[row["source"]]].figures
            figures[person][month_of(row["valid_from"])] = Figure(row["rating"])
    for path in folder.glob("players_list_*.txt"):
        month = re.search(r"\d{4}-\d\d", path.name).group()
        lines = path.read_text(encoding="utf-8").splitlines()[1:]
        for series, at in RATING_COLUMNS.items():
            authorities[series].whole_months.add(month)
            for line in lines:
                cells = line[at : at + 5].strip(), line[at + 10 : at + 12].strip()
                figure = Figure(*(int(cell) if cell else None for cell in cells))
                authorities[series].figures[line.split()[0]][month] = figure
    return authorities
