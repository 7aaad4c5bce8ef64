"""A TRF states each game twice, once on each player's line. This joins the two sides."""

from ratingcore.intake.behaviour import since
from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.result_spellings import ODD_SCORE
from ratingcore.intake.trf.columns import Cell
from ratingcore.intake.trf.players import Entry
from ratingcore.intake.trf.schedule import Schedule

# By White's and Black's letters.
_RATED = {("1", "0"): "1-0", ("0", "1"): "0-1", ("=", "="): "1/2-1/2"}
_NOT_RATED = {("W", "L"): "1-0", ("L", "W"): "0-1", ("D", "D"): "1/2-1/2"}
_FORFEITS = {("+", "-"): "+/-", ("-", "+"): "-/+", ("-", "-"): "-/-"}
# In either order. Two wins, or a win against a forfeit, are a contradiction and no decision.
_ODD = {frozenset(pair) for pair in ("00", "=0", "1=", "=-", "0-", "LL", "DL", "WD")}

_PLAYED = frozenset("10=WDL")
_UNFINISHED = frozenset(("", "?", "*", "A", "X"))
_UNPLAYED_WINS = frozenset("+FU")


def read_games(entries: dict[int, Entry], schedule: Schedule, log: ProblemLog) -> list[Game]:
    byes = {number for number, entry in entries.items() if entry.player.is_bye}
    games = []
    for number, entry in entries.items():
        for round_number, cell in enumerate(entry.cells, start=1):
            if cell is None or number in byes:
                continue
            if not cell.opponent or cell.opponent in byes:
                _check_bye(entry.player, round_number, cell, log)
                continue
            answer = _find_answer(entry.player, round_number, cell, entries, log)
            if answer is None or cell.opponent < number:
                continue
            sides = [(entry.player, cell), (entries[cell.opponent].player, answer)]
            if cell.colour == "b" or (answer.colour == "w" and not cell.colour):
                sides.reverse()
            if game := _join_sides(round_number, *sides[0], *sides[1], schedule, log):
                games.append(game)
    return sorted(games, key=lambda game: (game.round, game.line))


def _check_bye(player: Participant, round_number: int, cell: Cell, log: ProblemLog) -> None:
    if cell.colour and cell.result in _PLAYED:
        log.warn(
            player.line,
            f"In round {round_number}, {player.label} has the result {cell} but no real "
            "opponent, so it is taken as a bye.",
            "If a game was played, enter the opponent.",
        )


def _find_answer(
    player: Participant, round_number: int, cell: Cell, entries: dict[int, Entry], log: ProblemLog
) -> Cell | None:
    """The opponent's side of the same game."""
    if cell.opponent == player.number:
        log.error(
            player.line,
            f"In round {round_number}, {player.label} is paired with themselves.",
            "Enter the real opponent, or 0000 for a bye.",
        )
        return None
    if opponent := entries.get(cell.opponent):
        answer = opponent.cell(round_number)
        if answer is None or answer.opponent == player.number:
            return answer
        theirs = f"player {answer.opponent}" if answer.opponent else "no opponent"
        fault = f"{opponent.player.label} on line {opponent.player.line} has {theirs}"
        remedy = "Correct the pairing on both players' lines."
    else:
        fault = f"the file has no player {cell.opponent}"
        remedy = "Send the whole file, or correct the opponent's number."
    cause = f"In round {round_number}, {player.label} has {cell}, but {fault}."
    if cell.result in _PLAYED:
        log.error(player.line, cause, remedy)
    else:
        log.warn(player.line, cause, f"It is left out, as no game was played. {remedy}")
    return None


def _join_sides(
    round_number: int,
    white: Participant,
    white_cell: Cell,
    black: Participant,
    black_cell: Cell,
    schedule: Schedule,
    log: ProblemLog,
) -> Game | None:
    line = min(white.line or 0, black.line or 0)
    letters = (white_cell.result, black_cell.result)
    result = _RATED.get(letters) or _NOT_RATED.get(letters)

    def both_sides() -> str:
        return (
            f"In round {round_number}, {white.label} on line {white.line} has {white_cell} and "
            f"{black.label} on line {black.line} has {black_cell}"
        )

    if result:
        if white_cell.colour and white_cell.colour == black_cell.colour:
            log.error(line, f"{both_sides()}: the same colour.", "Give one w and the other b.")
    elif frozenset(letters) in _ODD and since(2):
        result = ODD_SCORE
    elif _PLAYED.intersection(letters):
        log.error(
            line,
            f"{both_sides()}: the results disagree.",
            "Write 1 and 0, or = and =. A forfeit is + and -, and a game lost by both is - and -.",
        )
    elif _UNFINISHED.issuperset(letters):
        log.warn(
            line,
            f"In round {round_number}, the game of {white.label} and {black.label} has no "
            "result, and is left out.",
            "Send the file again when the game is finished.",
        )
    elif (result := _FORFEITS.get(letters)) is None:
        white_sign, black_sign = ("+" if letter in _UNPLAYED_WINS else "-" for letter in letters)
        result = _FORFEITS.get((white_sign, black_sign), "-/-")
        log.warn(
            line,
            f"{both_sides()}, which is taken as a forfeit.",
            "Write + and - for a forfeit, and the opponent 0000 for a bye.",
        )
    if result is None:
        return None
    dates = schedule.rounds.get(round_number, ())
    return Game(line, round_number, white, black, result, letters not in _NOT_RATED, dates)
