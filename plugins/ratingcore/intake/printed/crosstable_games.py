"""The two shapes of crosstable: a progress table, and a round robin's grid."""

import re
from collections.abc import Sequence

from ratingcore.intake.game_rows import Game
from ratingcore.intake.limits import UnreadableError
from ratingcore.intake.participants import Participant, warn_of_doubles
from ratingcore.intake.printed import cells
from ratingcore.intake.printed.cells import NOTATIONS, THREE_POINTS, Entry
from ratingcore.intake.printed.crosstable import Crosstable, find_crosstable
from ratingcore.intake.printed.players import number_in, read_player
from ratingcore.intake.printed.proof import WHOLE_TABLE, Entries, Reading, check_points, prove
from ratingcore.intake.printed.rows import Row
from ratingcore.intake.printed.understood import Understood, warn_of_no_result
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.submission import Shape

_GRID_SCORES = re.compile(r"(?:[013½=+-][kf]?[ /,;]?){1,4}")
_NO_GAME = re.compile(r"[\W_x]*")
_WORTH_NOTHING = ("", "0", "-0", "--")
_CLEAR_SHARE = 0.8


def read_crosstable(rows: Sequence[Row], log: ProblemLog) -> Understood | None:
    table = find_crosstable(rows, lambda table: _is_grid(table) or _is_progress_table(table))
    if table is None:
        return None
    if table.columns.get("team") == table.columns["name"]:
        raise UnreadableError(
            "The table ranks teams, and has no games.", "Send the pairings of the boards."
        )
    # Vega heads its start numbers ID.
    ids = {row[table.columns.get("code")] for row in table.rows}
    is_numbered = ids == {str(number + 1) for number in range(len(table.rows))}
    columns = {role: at for role, at in table.columns.items() if role != "code" or not is_numbered}
    players = [
        read_player(row, columns, number_in(row[table.columns.get("number")]) or place, log)
        for place, row in enumerate(table.rows, start=1)
    ]
    warn_of_doubles(players, log)
    is_grid = _is_grid(table)
    found = Understood(Shape.GRID if is_grid else Shape.PROGRESS_TABLE, players)
    try:
        reading = (_read_grid if is_grid else _read_progress_table)(table, players, log)
    except UnreadableError as error:
        log.error(None, error.problem.cause, error.problem.remedy)
        return found
    for meeting in sorted(reading.meetings) if reading else []:
        white, black = players[meeting.white], players[meeting.black]
        game = Game(white.line, 0 if is_grid else meeting.slot, white, black, meeting.result)
        if not meeting.result:
            warn_of_no_result(game, log)
        else:
            found.add(game, has_colours=meeting.has_colours)
    return found


def _all_cells(table: Crosstable) -> list[str]:
    return [cell for row in table.rows for cell in table.cells_of(row) if cell]


def _is_grid(table: Crosstable) -> bool:
    written = _all_cells(table)
    scores = sum(bool(_GRID_SCORES.fullmatch(cell)) for cell in written)
    signs = sum(bool(_NO_GAME.fullmatch(cell)) for cell in written if cell not in "+-=")
    is_of_teams = "team" in table.columns and table.columns["team"] == table.columns["name"]
    return table.is_headed_by_numbers and (
        is_of_teams or (scores > 1 and scores + signs >= _CLEAR_SHARE * len(written))
    )


def _is_progress_table(table: Crosstable) -> bool:
    written = [cell for cell in _all_cells(table) if not re.fullmatch(r"[\d.,½]+|\W+", cell)]
    games = max(sum(bool(notation.read(cell)) for cell in written) for notation in NOTATIONS)
    return games > 1 and 2 * games >= len(written)


def _read_progress_table(
    table: Crosstable, players: list[Participant], log: ProblemLog
) -> Reading | None:
    if (table.rounds_stated or 0) > len(table.spans):
        raise UnreadableError(
            f"The table is cut short: its title says round {table.rounds_stated}, and it has "
            f"{len(table.spans)} rounds.",
            WHOLE_TABLE,
        )
    written = {
        (row, number): cell
        for row, cells_of_row in enumerate(map(table.cells_of, table.rows))
        for number, cell in enumerate(cells_of_row, start=1)
    }
    is_football = any(
        (entry := NOTATIONS[0].read(c)) and entry.score == "3" for c in written.values()
    )
    by_notation = [
        {
            place: entry
            for place, cell in written.items()
            if (entry := notation.read(cell)) and entry.score in cells.POINTS
        }
        for notation in (*NOTATIONS, *[THREE_POINTS] * is_football)
    ]

    def unread(read: dict[tuple[int, int], Entry]) -> list[tuple[int, int]]:
        return [
            place
            for place, cell in written.items()
            if place not in read and not cells.is_without_opponent(cell)
        ]

    whole = [read for read in by_notation if read and not unread(read)]
    if not whole:
        for row, number in min(map(unread, by_notation), key=len):
            log.error(
                table.rows[row].line,
                f"In round {number}, the cell {quoted(written[row, number])} of "
                f"{players[row].label} cannot be read.",
                "Write the opponent's number, the colour and the score as in the other cells.",
            )
        return None
    # In the wrong notation, a few byes pass for games and the games for byes.
    most = max(map(len, whole))
    ways = [_by_row(read, len(players)) for read in whole if 2 * len(read) > most]
    reading = prove(table, players, ways, "In round {}, ", log)
    if reading:
        byes = [
            sum(cell not in _WORTH_NOTHING for cell in table.cells_of(row)) - len(own)
            for row, own in zip(table.rows, reading.entries, strict=True)
        ]
        check_points(table, players, reading.entries, byes, log)
    return reading


def _by_row(read: dict[tuple[int, int], Entry], rows: int) -> Entries:
    entries: Entries = [[] for _ in range(rows)]
    for (row, number), entry in read.items():
        entries[row].append((number, entry))
    return entries


def _read_grid(table: Crosstable, players: list[Participant], log: ProblemLog) -> Reading | None:
    entries: Entries = []
    has_faults = False
    is_football = any(cell == "3" for cell in _all_cells(table))
    scores = {"=": "½", "1k": "+", "1f": "+", "0k": "-", "0f": "-"}
    scores |= {"3": "1", "1": "½"} if is_football else {}
    for row, player in zip(table.rows, players, strict=True):
        entries.append([])
        for opponent, cell in enumerate(table.cells_of(row), start=1):
            if _GRID_SCORES.fullmatch(cell):
                each = (scores.get(one, one) for one in re.findall(r"[013½=+-][kf]?", cell))
                entries[-1] += ((slot, Entry(opponent, one)) for slot, one in enumerate(each))
            elif not _NO_GAME.fullmatch(cell):
                has_faults = True
                log.error(
                    row.line,
                    f"In column {opponent}, {player.label} has {quoted(cell)}, which "
                    "cannot be read.",
                    "Write each game's own score: 1, ½ or 0, and + or - for a forfeit.",
                )
    if has_faults:
        return None
    if len(table.spans) < len(players):
        raise UnreadableError(
            f"The table is cut short: it has {len(players)} players, and columns for "
            f"{len(table.spans)}.",
            "If its columns are rounds, they must name the opponents. " + WHOLE_TABLE,
        )
    reading = prove(table, players, [_without_idle_dashes(entries)], "In the grid, ", log)
    if reading:
        check_points(table, players, reading.entries, [0] * len(players), log)
        _warn_of_open_games(reading, players, log)
    return reading


def _without_idle_dashes(entries: Entries) -> Entries:
    """A dash is a lost forfeit only if the opponent has a score. Else it marks no game."""
    scored = {
        (row + 1, slot, entry.opponent)
        for row, own in enumerate(entries)
        for slot, entry in own
        if entry.score != "-"
    }
    return [
        [
            (slot, entry)
            for slot, entry in own
            if entry.score != "-" or (entry.opponent, slot, row + 1) in scored
        ]
        for row, own in enumerate(entries)
    ]


def _warn_of_open_games(reading: Reading, players: list[Participant], log: ProblemLog) -> None:
    count = sum(not player.is_bye for player in players)
    turns = max((meeting.slot + 1 for meeting in reading.meetings), default=0)
    if missing := turns * count * (count - 1) // 2 - len(reading.meetings):
        log.warn(
            None,
            f"The grid has no result for {missing:,} of its games.",
            "If they are still to be played, send the table again then.",
        )
