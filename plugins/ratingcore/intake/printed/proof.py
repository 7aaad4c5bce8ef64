"""From each player's entries to games that stand on both players' rows.

An opponent's number may be a row's place, a rank or a start number. Each is tried, and the one
under which every game is told alike from both sides is the table's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.participants import Participant
from ratingcore.intake.printed.cells import POINTS, Entry, points_in, result_of, white_letter
from ratingcore.intake.printed.crosstable import Crosstable
from ratingcore.intake.printed.players import number_in
from ratingcore.intake.problem_log import ProblemLog

# For each row, its entries with their slot: the round or, in a grid, the game's place in its cell.
Entries = list[list[tuple[int, Entry]]]
WHOLE_TABLE = (
    "Send the whole table as the program prints it, or the FIDE report (TRF). On Chess-Results, "
    'choose "Show complete list" before you save the starting rank crosstable.'
)
_SCORINGS = ((1, 0.5), (3, 1), (2, 1))  # for a win and a draw


@dataclass(frozen=True, order=True)
class Meeting:
    slot: int
    white: int  # a row; the upper one where colours are not given
    black: int
    result: str  # empty while the game is unfinished
    has_colours: bool


@dataclass
class Reading:
    entries: Entries
    meetings: list[Meeting] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)  # a row and what is wrong
    beyond: list[int] = field(default_factory=list)  # opponents with no row


def prove(
    table: Crosstable,
    players: Sequence[Participant],
    ways: Sequence[Entries],
    slot_words: str,
    log: ProblemLog,
) -> Reading | None:
    """`ways` are those in which the cells can be read. None if the table contradicts itself."""
    readings = [
        _read(entries, rows, players, slot_words)
        for entries, rows in product(ways, list(_numberings(table)))
    ]
    sound = [each for each in readings if not (each.faults or each.beyond)]
    if len({tuple(sorted(each.meetings)) for each in sound}) > 1:
        raise UnreadableError(
            "The table fits two readings with different games: its opponents may go by rank or "
            "by start number.",
            "Send the table in start order, the pairings by round, or the FIDE report (TRF).",
        )
    if sound:
        return sound[0]
    best = min(readings, key=lambda each: len(each.faults) + len(each.beyond))
    if best.beyond and len(best.beyond) >= len(best.faults):
        raise UnreadableError(
            f"The table is cut short: it has {len(players):,} players, and {len(best.beyond):,} "
            f"cells name an opponent who has no row, such as number {max(best.beyond)}.",
            WHOLE_TABLE,
        )
    for row, fault in best.faults:
        remedy = "Each game must stand alike on both players' rows. Correct the cell that is wrong."
        log.error(table.rows[row].line, fault, remedy)
    return None


def _numberings(table: Crosstable) -> Iterator[dict[int, int]]:
    """From an opponent's number to their row."""
    places = list(range(1, len(table.rows) + 1))
    tried = [places]
    for column in table.other_columns:
        # Tied players may have no rank, and then their place is meant.
        numbers = [
            (number_in(row[column]) or 0) if row[column] else place
            for row, place in zip(table.rows, places, strict=True)
        ]
        if all(numbers) and len(set(numbers)) == len(numbers) and numbers not in tried:
            tried.append(numbers)
    return ({number: row for row, number in enumerate(numbers)} for numbers in tried)


def _read(
    entries: Entries, rows: dict[int, int], players: Sequence[Participant], slot_words: str
) -> Reading:
    reading = Reading(entries)
    white = white_letter(entry for own in entries for _, entry in own)
    told = {
        (row, slot, rows.get(entry.opponent)): entry
        for row, own in enumerate(entries)
        for slot, entry in own
    }
    for (row, slot, other), entry in told.items():
        if other is None:
            # SwissChess gives its bye the number after the last player's, and no row.
            if (entry.opponent, entry.score) != (len(players) + 1, "+"):
                reading.beyond.append(entry.opponent)
            continue
        if players[row].is_bye or players[other].is_bye:
            continue
        answer = told.get((other, slot, row)) if other != row else None
        if fault := _disagreement(entry, answer):
            if row < other or answer is None:
                who = f"{players[row].label} has {players[other].label} as opponent"
                reading.faults.append((row, f"{slot_words.format(slot)}{who}, {fault}."))
        elif answer and (entry.colour == white if entry.colour and white else row < other):
            result = result_of(entry.score, answer.score) or ""
            reading.meetings.append(Meeting(slot, row, other, result, bool(entry.colour and white)))
    return reading


def _disagreement(entry: Entry, answer: Entry | None) -> str | None:
    if answer is None:
        return "whose row does not have that game"
    if (entry.score or answer.score) and not result_of(entry.score, answer.score):
        return f"and their scores disagree: {entry.score or 'none'} and {answer.score or 'none'}"
    if bool(entry.colour) != bool(answer.colour) or (
        entry.colour and entry.colour == answer.colour
    ):
        return "and their colours disagree"
    return None


def check_points(
    table: Crosstable,
    players: Sequence[Participant],
    entries: Entries,
    byes: Sequence[int],
    log: ProblemLog,
) -> None:
    """A cell with no opponent may be worth anything up to a win."""
    stated = [points_in(row[table.columns.get("points")]) for row in table.rows]

    def gaps(win: float, draw: float) -> dict[int, float]:
        worth = {1: win, 0.5: draw, 0: 0}
        found = {}
        for row, points in enumerate(stated):
            least = sum(worth[POINTS[entry.score]] for _, entry in entries[row])
            if points is not None and not least <= points <= least + win * byes[row]:
                found[row] = points - least
        return found

    wrong = min((gaps(*scoring) for scoring in _SCORINGS), key=len)
    if 3 * sum(gap > 0 for gap in wrong.values()) > len(players) and len(wrong) > 1:
        raise UnreadableError(
            f"The table is cut short: {len(wrong):,} players have more points than their games "
            "give, so columns are missing.",
            WHOLE_TABLE,
        )
    for row, gap in wrong.items():
        log.warn(
            table.rows[row].line,
            f"The points of {players[row].label} are {abs(gap):g} "
            f"{'more' if gap > 0 else 'less'} than the games give.",
            "Only the games are used, so check that none is missing.",
        )
