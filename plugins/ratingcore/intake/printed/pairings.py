"""Pairings: a row for each board, under a heading for its round or team match."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from ratingcore.intake import dates
from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant
from ratingcore.intake.printed.cells import plain, points_in
from ratingcore.intake.printed.players import (
    Columns,
    columns_by_role,
    columns_of_names,
    number_in,
    read_player,
)
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN, Row
from ratingcore.intake.printed.understood import Understood, turned, warn_of_no_result
from ratingcore.intake.printed.words import role_of, round_named
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.result_spellings import BYE, LONE_SCORE, UNFINISHED, read_result
from ratingcore.intake.submission import FORFEIT_RESULTS, PLAYED_RESULTS, Kind, Shape
from ratingcore.intake.tables.headings import column_names

# Papi and Sharly Chess
_FRENCH_RESULTS = {"x-x": "1/2-1/2", "1-f": "+/-", "f-1": "-/+", "f-f": "-/-"}
_MATCH_SCORE = re.compile(r"(\S+?) ?[-:] ?(\S+)")
_DAY = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\.\d\d?\.\d{4}")
_OF_A_SIDE = ("number", "first_name", "fide_rating", "national_rating", "fide_id", "code", "birth")
# A results table's own headings, as in white_code
_ROLE_OF_COLUMN = {"last_name": "name", "birth_year": "birth"}


@dataclass
class _Block:
    header: Row
    round: int | None
    day: date | None
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class _Layout:
    left: Columns
    right: Columns
    result: range
    is_of_teams: bool
    date: int | None


def read_pairings(rows: Sequence[Row], log: ProblemLog) -> Understood | None:
    laid_out: list[tuple[_Block, _Layout]] = []
    for block in _blocks(rows):
        if layout := _layout(block, laid_out[-1][1] if laid_out else None):
            laid_out.append((block, layout))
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


def _blocks(rows: Sequence[Row]) -> Iterator[_Block]:
    block, number, day = None, None, None
    for row in rows:
        is_caption = len(row.filled) <= 2 and not number_in(row.filled[0])
        named = round_named(" ".join(row.filled)) if is_caption else None
        is_header = _is_header(row)
        if block and (named or is_header or (row.table != block.header.table and not is_caption)):
            yield block
            # A header holds for the rounds below it, until another comes.
            block = replace(block, rows=[]) if named else None
        if named:
            number, day = named, _day_in(" ".join(row.filled))
            block = block and replace(block, round=number, day=day)
        elif is_header:
            block = _Block(row, number, day)
        elif block and not is_caption:
            block.rows.append(row)
    if block:
        yield block


def _is_header(row: Row) -> bool:
    if len(row.filled) < 3:
        return False
    if sum(map(bool, map(role_of, row.filled))) > 1:
        return not any(read_result(cell) in PLAYED_RESULTS for cell in row.filled[:-1]) and (
            not number_in(row.filled[0]) or _result_of(row.filled[-1]) not in PLAYED_RESULTS
        )
    return _is_match_score(row.filled[-1]) or (
        (
            not re.search(r"[\d½]", "".join(row.filled))
            and all(re.search(r"\w", cell) for cell in row.filled[::2])
            and not any(_result_of(cell) in (*FORFEIT_RESULTS, BYE) for cell in row.filled)
            and len(row.filled) > 4
        )
        or len(_own_columns(row)) > 2
    )


def _is_match_score(cell: str) -> bool:
    found = _MATCH_SCORE.fullmatch(cell.replace("–", "-"))
    sides = [points_in(side) for side in found.groups()] if found else [None]
    return None not in sides and 2 <= sum(side or 0 for side in sides) <= 50


def _own_columns(header: Row) -> dict[str, int]:
    names = column_names(Kind.RESULTS, header.cells)
    return {name: column for column, name in enumerate(names) if name}


def _layout(block: _Block, previous: _Layout | None) -> _Layout | None:
    header, rows = block.header, block.rows
    if not rows:
        return None
    roles, own = columns_by_role(header), _own_columns(header)
    width = max(len(row.cells) for row in rows)
    counts = [sum(_result_of(row[at]) in _FINISHED for row in rows) for at in range(width)]
    if "result" in roles:
        result = header.span(roles["result"][0], width)
        # A title's column has no heading either.
        is_split = len(result) > 2 and any(row[result[1]] in ("-", "–", ":") for row in rows)
        result = result[: 3 if is_split else 1]
    elif max(counts):
        result = range(column := counts.index(max(counts)), column + 1)
    else:
        return previous if previous and previous.is_of_teams else None
    sides: list[dict[str, int]] = [
        {
            _ROLE_OF_COLUMN.get(role := name.removeprefix(f"{colour}_"), role): column
            for name, column in own.items()
            if name.startswith(colour)
        }
        for colour in ("white", "black")
    ]
    if not all(sides):
        named = [*roles.get("white", []), *roles.get("name", []), *roles.get("black", [])]
        names = named if len(named) == 2 else _two_of(columns_of_names(rows), result[0], header)
        if len(names) != 2:
            return None
        sides = [{"name": column} for column in names]
    for role in _OF_A_SIDE:
        if len(roles.get(role, [])) == 2:
            for side, column in zip(sides, roles[role], strict=True):
                side.setdefault(role, column)
    is_of_teams = not re.search(r"[^\W\d½]", header[result[0]]) and "name" not in roles
    return _Layout(sides[0], sides[1], result, is_of_teams and not own, own.get("date"))


_FINISHED = (*PLAYED_RESULTS, *FORFEIT_RESULTS)


def _two_of(columns: list[int], result: int, header: Row) -> list[int]:
    """Where clubs stand beside the names, each side has the same headings and the name is first."""
    columns = [column for column in columns if column != result and header[column]]
    return columns[:: len(columns) // 2] if columns and len(columns) % 2 == 0 else []


def _result_of(cell: str) -> str | None:
    return _FRENCH_RESULTS.get(plain(cell).replace(" ", "")) or read_result(cell) if cell else None


def _games(
    block: _Block, layout: _Layout, players: dict[object, Participant], log: ProblemLog
) -> Iterator[tuple[Game, bool]]:
    names = [side.get("name") for side in (layout.left, layout.right)]
    match = " - ".join(block.header[name] for name in names) if layout.is_of_teams else None
    for row in block.rows:
        pair = [_player(row, side, players, log) for side in (layout.left, layout.right)]
        written = row.joined(layout.result)
        result = _result_of(written)
        left, right = pair
        if not (left and right):
            if result in PLAYED_RESULTS and not any(map(_is_bye_cell, (row[at] for at in names))):
                cause = f"In round {block.round}, a board has the result {written} and one player."
                log.warn(row.line, cause, "It is taken for a bye. If it was a game, name both.")
            continue
        day = _day_in(row[layout.date]) or block.day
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


def _day_in(text: str) -> date | None:
    found = _DAY.search(text)
    return dates.read_date(found[0])[0] if found else None


def _warn_of_missing_boards(laid_out: list[tuple[_Block, _Layout]], log: ProblemLog) -> None:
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
