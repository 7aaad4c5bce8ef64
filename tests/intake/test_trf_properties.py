"""What is written is read back, in every layout that programs and editors leave behind."""

import re
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.intake.submission import SCHEMAS, Kind
from ratingcore.intake.trf import read_trf
from tests.intake.report_files import NAMES, damaged, player_line, trf

LETTERS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+/-": "+-", "-/+": "-+", "-/-": "--"}
SIDE_COLUMNS = ("number", "name", "fide_rating", "fide_id", "birth_year")
COLUMNS = ["round", "result", *(f"{c}_{n}" for c in ("white", "black") for n in SIDE_COLUMNS)]


@dataclass
class Tournament:
    lines: list[str]
    games: set[tuple]


@st.composite
def tournaments(draw, is_filled_in=False):
    def maybe(values):
        return values if is_filled_in else st.none() | values

    details = st.tuples(
        NAMES,
        maybe(st.integers(100, 2900)),
        maybe(st.integers(10**5, 10**11 - 1)),
        maybe(st.integers(1920, 2020)),
    )
    numbers = draw(st.lists(st.integers(1, 9999), min_size=2, max_size=5, unique=True))
    players = {number: (number, *draw(details)) for number in numbers}
    cells = {number: [] for number in numbers}
    games = set()
    for round_number in range(1, draw(st.integers(1, 3)) + 1):
        order = draw(st.permutations(numbers))
        for white, black in zip(order[::2], order[1::2], strict=False):
            result = draw(st.sampled_from(list(LETTERS)))
            cells[white].append(f"{black} w {LETTERS[result][0]}")
            cells[black].append(f"{white} b {LETTERS[result][1]}")
            games.add((round_number, result, *players[white], *players[black]))
        if len(order) % 2:
            cells[order[-1]].append(draw(maybe(st.just("0000 - U"))) or "")
    lines = [
        player_line(
            number,
            name,
            *cells[number],
            rating=rating or "",
            ident=ident or "",
            birth=f"{year}/01/31" if year else "",
            title=draw(st.sampled_from(["", "g", "IM", "WFM"])),
        )
        for number, name, rating, ident, year in players.values()
    ]
    return Tournament(lines, games)


def padded_by_bytes(line):
    extra = len(line.encode()) - len(line)
    return line[: 47 - extra] + line[47:]


def blanks_as_tabs(line):
    stops = (line[start : start + 8] for start in range(0, len(line), 8))
    return "".join(re.sub(" {2,}$", "\t", stop) if len(stop) == 8 else stop for stop in stops)


LAYOUTS = {
    "as specified": lambda line: line,
    "trailing blanks": lambda line: line.ljust(200),
    "padded by bytes": padded_by_bytes,
    "a wider name": lambda line: line[:47] + " " * 7 + line[47:],
    "all one to the right": lambda line: line[:3] + " " + line[3:],
    "rounds one to the left": lambda line: line[:89] + line[90:],
    "rounds two to the right": lambda line: line[:89] + "  " + line[89:],
    "no rank": lambda line: line[:84] + line[89:],
    "points to the left": lambda line: line[:80] + line[80:84].strip().ljust(4) + line[84:],
    "decimal comma": lambda line: line[:82] + "," + line[83:],
    "no points": lambda line: line[:80] + " " * 9 + line[89:],
    "indented": lambda line: "  " + line,
    "tabs for blanks": blanks_as_tabs,
    "no-break spaces": lambda line: line.replace(" ", "\xa0"),
}


@given(tournaments(), st.sampled_from(["\n", "\r", "\r\n"]))
@settings(max_examples=60)
def test_a_tournament_is_read_back_in_every_layout(tournament, line_end):
    for name, layout in LAYOUTS.items():
        read = read_trf(trf(*map(layout, tournament.lines)).replace("\r\n", line_end))
        assert not read.is_refused, (name, read.problems)
        assert sorted(read.rows.select(COLUMNS).rows(), key=str) == sorted(
            tournament.games, key=str
        ), name


@given(tournaments(is_filled_in=True), st.sampled_from([" ", "\t"]))
@settings(max_examples=40)
def test_lines_that_lost_their_columns_are_read_word_by_word(tournament, gap):
    read = read_trf(trf(*(re.sub(" +", gap, line) for line in tournament.lines)))
    assert set(read.rows.select(COLUMNS).rows()) == tournament.games
    assert any("word by word" in problem.cause for problem in read.problems)


@given(damaged(tournaments().map(lambda tournament: trf(*tournament.lines))))
@settings(max_examples=150)
def test_a_damaged_file_is_read_or_refused(text):
    read = read_trf(text)
    assert read.is_refused or read.rows.schema == SCHEMAS[Kind.RESULTS]
    assert all(problem.cause and problem.remedy for problem in read.problems)


@pytest.mark.parametrize("filler", [" ", "1", "1 ", "1.0 ", "a ", "\t", "1 w 1 ", "25/"])
def test_long_runs_of_one_thing_are_refused(filler):
    kinds = ("001    1 ", "001 ", "012 ", "042 ", "062 ", "122 ", "132 ", "222 ", "SUI ", "")
    lines = [kind + filler * (size // len(filler)) + "x" for kind in kinds for size in (4900, 9000)]
    assert read_trf("\n".join(lines)).is_refused
