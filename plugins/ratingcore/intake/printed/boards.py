"""Cuts pairings into blocks of boards under one header, and finds each block's columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from ratingcore.intake import dates
from ratingcore.intake.printed.cells import plain, points_in
from ratingcore.intake.printed.players import (
    Columns,
    columns_by_role,
    columns_of_names,
    number_in,
)
from ratingcore.intake.printed.rows import Row
from ratingcore.intake.printed.words import role_of, round_named
from ratingcore.intake.result_spellings import read_result
from ratingcore.intake.submission import FORFEIT_RESULTS, PLAYED_RESULTS, Kind
from ratingcore.intake.tables.headings import column_names

_FINISHED = (*PLAYED_RESULTS, *FORFEIT_RESULTS)
# Papi and Sharly Chess
_FRENCH_RESULTS = {"x-x": "1/2-1/2", "1-f": "+/-", "f-1": "-/+", "f-f": "-/-"}
_MATCH_SCORE = re.compile(r"(\S+?) ?[-:] ?(\S+)")
_DAY = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\.\d\d?\.\d{4}")
_OF_A_SIDE = ("number", "first_name", "fide_rating", "national_rating", "fide_id", "code", "birth")
# A results table's own headings, as in white_code
_ROLE_OF_COLUMN = {"last_name": "name", "birth_year": "birth"}


@dataclass
class Block:
    header: Row
    round: int | None
    day: date | None
    rows: list[Row] = field(default_factory=list)

    @property
    def has_results(self) -> bool:
        return any(
            read_board_result(cell) in PLAYED_RESULTS
            for row in self.rows
            for cell in row.filled
            if "-" in cell or ":" in cell
        )


@dataclass(frozen=True)
class Layout:
    left: Columns
    right: Columns
    result: range
    is_of_teams: bool
    date: int | None


def blocks_of(rows: Sequence[Row]) -> Iterator[Block]:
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
            number, day = named, day_in(" ".join(row.filled))
            block = block and replace(block, round=number, day=day)
        elif is_header:
            block = Block(row, number, day)
        elif block and not is_caption:
            block.rows.append(row)
    if block:
        yield block


def _is_header(row: Row) -> bool:
    """Weiss and Schwarz are surnames too, so a row with a game's result heads nothing."""
    if len(row.filled) < 3:
        return False
    *cells, last = row.filled
    roles = [role for role in map(role_of, row.filled) if role]
    # A team match that is under way may stand at 1 : 0.
    heads_a_match = _is_match_score(last) or roles.count("national_rating") == 2
    if any(
        read_board_result(cell) in _FINISHED for cell in (cells if heads_a_match else row.filled)
    ):
        return False
    is_only_words = len(row.filled) > 4 and not re.search(r"\d", "".join(row.filled))
    has_headings = (len(roles) > 1 and not number_in(row.filled[0])) or len(_own_columns(row)) > 2
    return heads_a_match or is_only_words or has_headings


def _is_match_score(cell: str) -> bool:
    found = _MATCH_SCORE.fullmatch(cell.replace("–", "-"))
    sides = [points_in(side) for side in found.groups()] if found else [None]
    return None not in sides and 2 <= sum(side or 0 for side in sides) <= 50


def _own_columns(header: Row) -> dict[str, int]:
    names = column_names(Kind.RESULTS, header.cells)
    return {name: column for column, name in enumerate(names) if name}


def layout_of(block: Block, previous: Layout | None) -> Layout | None:
    header, rows = block.header, block.rows
    if not rows:
        return None
    roles, own = columns_by_role(header), _own_columns(header)
    width = max(len(row.cells) for row in rows)
    counts = [sum(read_board_result(row[at]) in _FINISHED for row in rows) for at in range(width)]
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
    return Layout(sides[0], sides[1], result, is_of_teams and not own, own.get("date"))


def _two_of(columns: list[int], result: int, header: Row) -> list[int]:
    """Where clubs stand beside the names, each side has the same headings and the name is first."""
    columns = [column for column in columns if column != result and header[column]]
    return columns[:: len(columns) // 2] if columns and len(columns) % 2 == 0 else []


def read_board_result(cell: str) -> str | None:
    return _FRENCH_RESULTS.get(plain(cell).replace(" ", "")) or read_result(cell) if cell else None


def day_in(text: str) -> date | None:
    found = _DAY.search(text)
    return dates.read_date(found[0])[0] if found else None
