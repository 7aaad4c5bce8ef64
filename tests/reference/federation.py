"""Small seeded federations that sit on the boundaries of the rules."""

import csv
import random
from collections import defaultdict
from pathlib import Path

from tests.reference.cast import draw_cast
from tests.reference.periods import lists_between, shift
from tests.reference.season import Season

RESULT_FILES = 3


def write_federation(inbox: Path, seed: int) -> str:
    """Returns the list to run through. Every fourth seed (3, 7, ...) has no opening list."""
    rng = random.Random(seed)
    opening_list = rng.choice(["2015-07", "2015-09", "2015-11"])
    # Every run spans the fee's change in 2016, and 2017-03: five years after a 29 February.
    through = rng.choice(lists_between("2017-03", shift(opening_list, 12)))
    list_ids = lists_between(shift(opening_list, 1), through)

    cast = draw_cast(rng, list_ids)
    season = Season(rng, cast, list_ids)
    season.play(has_opening=seed % 4 != 3)

    tables = defaultdict(list)
    tables["members"] = [person.register_row for person in cast.members]
    tables["foreign_ratings"] = [
        row for person in cast.members + cast.guests for row in person.foreign_ratings
    ]
    if seed % 4 != 3:
        tables["opening"] = [
            {"list_id": opening_list, "member_code": person.code, **person.opening}
            for person in cast.members
            if person.opening
        ]
    tables["tournaments"] = season.announcements
    tables["decisions"] = season.decisions
    for rows in season.results.values():
        tables[f"results/part_{rng.randrange(RESULT_FILES)}"] += rows
    for name, rows in tables.items():
        write_table(inbox / f"{name}.csv", rng.sample(rows, len(rows)))
    return through


def write_table(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    columns = list(dict.fromkeys(column for row in rows for column in row))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
