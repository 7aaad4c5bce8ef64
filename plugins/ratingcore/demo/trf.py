"""Writes a demo tournament in FIDE's Tournament Report Format, as a pairing program would."""

from collections import defaultdict
from dataclasses import dataclass

from ratingcore.demo.events import Tournament
from ratingcore.demo.names import to_ascii
from ratingcore.demo.people import Person

# White's mark and Black's.
MARKS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+/-": "+-", "-/+": "-+"}
POINTS = {"1": 1.0, "+": 1.0, "=": 0.5, "0": 0.0, "-": 0.0}
COLUMNS_BEFORE_ROUNDS = 89


@dataclass(frozen=True)
class Cell:
    opponent: Person
    colour: str
    mark: str


def trf_text(tournament: Tournament) -> str:
    """For a tournament in which everyone is paired in every round."""
    cells: defaultdict[Person, list[Cell]] = defaultdict(list)
    for game in tournament.games:
        cells[game.white].append(Cell(game.black, "w", MARKS[game.result][0]))
        cells[game.black].append(Cell(game.white, "b", MARKS[game.result][1]))
    points = {person: sum(POINTS[cell.mark] for cell in row) for person, row in cells.items()}
    seeded = sorted(cells, key=lambda person: (-(person.fide_rating or 0), person.name))
    numbers = {person: number for number, person in enumerate(seeded, start=1)}
    standings = sorted(seeded, key=lambda person: -points[person])
    ranks = {person: rank for rank, person in enumerate(standings, start=1)}
    round_dates = {game.round: game.played_on for game in tournament.games}.values()

    lines = [
        f"012 {to_ascii(tournament.name)}",
        f"022 {to_ascii(tournament.place)}",
        "032 SUI",
        f"042 {tournament.start_date:%Y/%m/%d}",
        f"052 {tournament.end_date:%Y/%m/%d}",
        f"062 {len(seeded)}",
        "092 Individual: Swiss-System",
        f"122 {tournament.time_control}",
        "132".ljust(COLUMNS_BEFORE_ROUNDS) + "".join(f"  {day:%y/%m/%d}" for day in round_dates),
    ]
    for person in seeded:
        sex = "w" if person.sex == "f" else "m"
        rounds = "".join(f"  {numbers[c.opponent]:4} {c.colour} {c.mark}" for c in cells[person])
        lines.append(
            f"001 {numbers[person]:4} {sex}    {to_ascii(person.name):33} "
            f"{person.fide_rating or '':4} {person.federation} {person.fide_id or '':11} "
            f"{person.birth_date:%Y/%m/%d} {points[person]:4.1f} {ranks[person]:4}{rounds}"
        )
    return "".join(f"{line}\r\n" for line in lines)
