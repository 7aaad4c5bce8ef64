"""Pairings: a row for each board, under a heading for its round or team match."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant
from ratingcore.intake.printed.boards import (
    Block,
    Layout,
    blocks_of,
    day_in,
    layout_of,
    read_board_result,
)
from ratingcore.intake.printed.players import (
    Columns,
    number_in,
    read_player,
)
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN, Row
from ratingcore.intake.printed.understood import Understood, turned, warn_of_no_result
from ratingcore.intake.printed.words import role_of
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.result_spellings import BYE, LONE_SCORE, UNFINISHED
from ratingcore.intake.submission import PLAYED_RESULTS, Shape


def read_pairings(rows: Sequence[Row], log: ProblemLog) -> Understood | None:
    laid_out: list[tuple[Block, Layout]] = []
    for block in blocks_of(rows):
        if layout := layout_of(block, laid_out[-1][1] if laid_out else None):
            laid_out.append((block, layout))
        elif block.round and block.has_results:
            header = quoted(" ".join(block.header.filled))
            cause = f"In round {block.round}, the players under {header} are not found."
            log.error(block.header.line, cause, "Head the columns White, Black and Result.")
    if not any(block.round for block, _ in laid_out):
        return None
    found = Understood(Shape.PAIRINGS, [])
    players: dict[object, Participant] = {}
    seen: set[tuple[int, Participant, Participant, str]] = set()
    for block, layout in laid_out:
        if not block.round:
            cause = "These pairings have no heading that names their round."
            log.error(block.header.line, cause, 'Put a line such as "Round 3" above them.')
            continue
        for game, has_colours in _games(block, layout, players, log):
            if (key := (game.round, game.white, game.black, game.result)) in seen:
                cause = f"The game of {game.white.label} and {game.black.label} repeats."
                log.warn(game.line, cause, "It counts once. Nothing else needs to change.")
            else:
                seen.add(key)
                found.add(game, has_colours=has_colours)
    _warn_of_missing_boards(laid_out, log)
    found.players = list(players.values())
    return found


def _games(
    block: Block, layout: Layout, players: dict[object, Participant], log: ProblemLog
) -> Iterator[tuple[Game, bool]]:
    names = [side.get("name") for side in (layout.left, layout.right)]
    match = " - ".join(block.header[name] for name in names) if layout.is_of_teams else None
    for row in block.rows:
        pair = [_player(row, side, players, log) for side in (layout.left, layout.right)]
        written = row.joined(layout.result)
        result = read_board_result(written)
        left, right = pair
        if not (left and right):
            if result in PLAYED_RESULTS and not any(map(_is_bye_cell, (row[at] for at in names))):
                cause = f"In round {block.round}, a board has the result {written} and one player."
                log.warn(row.line, cause, "It is taken for a bye. If it was a game, name both.")
            continue
        day = day_in(row[layout.date]) or block.day
        days = (day,) if day else ()
        game = Game(row.line, block.round or 0, left, right, result or "", True, days, match)
        if not written or result == UNFINISHED:
            warn_of_no_result(game, log)
        elif result in (None, BYE, LONE_SCORE):
            log.error(
                row.line,
                f"The result {quoted(written)} of {left.label} and {right.label} cannot be read.",
                "Write both scores, as in 1-0 or ½-½, and a forfeit as +/- or -/+.",
            )
        else:
            signs = re.findall(f"[{WHITE_SIGN}{BLACK_SIGN}]", "".join(row.cells))
            is_turned = signs == [BLACK_SIGN, WHITE_SIGN]
            # In a team match the home team is on the left, whatever its colour.
            yield turned(game) if is_turned else game, len(signs) == 2 or not layout.is_of_teams


def _is_bye_cell(cell: str) -> bool:
    return Participant(None, cell).is_bye


def _player(
    row: Row, side: Columns, players: dict[object, Participant], log: ProblemLog
) -> Participant | None:
    player = read_player(row, side, number_in(row[side.get("number")]), log)
    is_named = re.search(r"[^\W\d]", player.name or "") or player.code or player.fide_id
    if player.is_bye or not is_named:
        return None
    return players.setdefault((player.number, player.name, player.code, player.fide_id), player)


def _warn_of_missing_boards(laid_out: list[tuple[Block, Layout]], log: ProblemLog) -> None:
    """A page may be filtered, as by federation, or be the second of two."""
    boards: defaultdict[int | None, set[int]] = defaultdict(set)
    for block, layout in laid_out:
        if not layout.is_of_teams and role_of(block.header[0]) == "board":
            boards[block.round].update(filter(None, (number_in(row[0]) for row in block.rows)))
    for number, shown in boards.items():
        if shown and (missing := max(shown) - len(shown)):
            log.warn(
                None,
                f"Round {number} goes up to board {max(shown)}, and lacks {missing:,} of them.",
                "Unless they were empty, save the page with all its boards.",
            )
