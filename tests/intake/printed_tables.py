"""Prints a made-up tournament as the programs do."""

import io
from html import escape

import xlsxwriter
from hypothesis import strategies as st

NAMES = [
    "Aebi, Anna",
    "von Büren, Beat",
    "Caduff, Cla",
    "Dubois, Zoé",
    "Egli, Eva Maria",
    "Frei, Urs",
    "Ghidossi, Gina",
    "Hug, Jan",
    "Imhof, Ida",
    "Jost, Reto",
    "Kälin, Kim",
]
# From one player's side. A forfeit is won with + and lost with -.
SCORES = {"1-0": "10", "0-1": "01", "1/2-1/2": "½½", "+/-": "+-", "-/+": "-+"}
POINTS = {"1": 1, "+": 1, "½": 0.5, "0": 0, "-": 0}


def _papi(opponent, is_white, score):
    sign = {"1": "+", "½": "=", "0": "-", "+": ">", "-": "<"}[score]
    return [f"{sign} {opponent}{'NB'[is_white]}"]


def _vega(opponent, is_white, score):
    sign = {"1": "+", "½": "=", "0": "-"}.get(score)
    return [f"{sign}{'BW'[is_white]}{opponent}" if sign else f"{score}F{opponent}"]


def _swiss_perfect(opponent, is_white, score):
    return [f"{opponent}:{ {'1': 'W', '½': 'D', '0': 'L'}.get(score, score) }"]


# The headings of rank, name, a round and the points; a game's cells; a bye's cells
PROGRAMS = {
    "Chess-Results": ("Rk. Name {}.Rd Pts.", lambda o, w, s: [f"{o}{'bw'[w]}{s}"], ["-1"]),
    "Chess-Results, Italian": ("Cl. Nome {}.T Punti", lambda o, w, s: [f"{o}{'nb'[w]}{s}"], ["-1"]),
    "Chess-Results, Polish": (
        "M-ce Zawodnik {}.Rd Pkt.",
        lambda o, w, s: [f"{o}{'cb'[w]}{s}"],
        ["-1"],
    ),
    "Swiss-Manager": (
        "Rg. Name {}.Rd. Pkt.",
        lambda o, w, s: [str(o), "-" if s in "+-" else "sw"[w], s],
        ["-", "-", "1"],
    ),
    "SwissChess": ("Nr. Teilnehmer {} Punkte", lambda o, w, s: [f"{o}{'sw'[w]}{s}"], ["spielfrei"]),
    "Papi": ("Pl Nom R\xa0{} Pts", _papi, ["EXE"]),
    "Vega": ("Pos NAME {} Pts", _vega, ["+BYE"]),
    "Swiss Perfect": ("No Name {} Total", _swiss_perfect, ["0:W"]),
}


@st.composite
def tournaments(draw):
    """The players, and games as round, White, Black and result."""
    players = draw(st.permutations(NAMES))[: draw(st.integers(4, len(NAMES)))]
    games = []
    for number in range(1, draw(st.integers(2, 5)) + 1):
        seats = draw(st.permutations(players))
        for board, pair in enumerate(zip(seats[::2], seats[1::2], strict=False)):
            games.append((number, *pair, draw(st.sampled_from(list(SCORES)[: 5 if board else 3]))))
    return players, games


def progress_table(players, games, program="Chess-Results"):
    headings, cells, bye = PROGRAMS[program]
    rank, name, round_heading, points = headings.split(" ")
    rounds = range(1, max(game[0] for game in games) + 1)
    told = {}
    for number, white, black, result in games:
        told[number, white] = (players.index(black) + 1, True, SCORES[result][0])
        told[number, black] = (players.index(white) + 1, False, SCORES[result][1])
    merged = [""] * (len(bye) - 1)
    rows = [
        [
            rank,
            name,
            "Elo",
            *(h for n in rounds for h in (round_heading.format(n), *merged)),
            points,
        ]
    ]
    for place, player in enumerate(players, start=1):
        own = [told.get((number, player)) for number in rounds]
        total = sum(POINTS[game[2]] if game else 1 for game in own)
        written = [cell for game in own for cell in (cells(*game) if game else bye)]
        rows.append([str(place), player, str(2000 - place), *written, f"{total:g}"])
    return rows


def as_page(rows, above=""):
    cells = ("".join(f"<td>{escape(cell)}" for cell in row) for row in rows)
    return f"<html>{above}<table>{''.join(f'<tr>{row}' for row in cells)}</table>"


def as_csv(rows):
    return "".join(f"{';'.join(row)}\n" for row in rows)


def as_pasted(rows):
    return "Home\tLinks\nClub Open\n\n" + "".join("\t".join(row) + "\n" for row in rows)


def as_workbook(rows):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(rows):
            sheet.write_row(line, 0, row)
    return content.getvalue()


def as_columns(rows):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)) for row in rows]
    return "\n".join(["Club Open", "", lines[0], "-" * 40, *lines[1:], "", "Printed on 1.3.2024"])
