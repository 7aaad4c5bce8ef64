"""Crosstables, pairings and score cards."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.intake import limits
from ratingcore.intake.check_report import check_report
from ratingcore.intake.read import read_file
from tests.intake.printed_tables import (
    PROGRAMS,
    as_columns,
    as_csv,
    as_page,
    as_pasted,
    as_workbook,
    progress_table,
    tournaments,
)
from tests.intake.table_files import accepted, assert_problems, read, workbook
from tests.shared_files import SHARED, needs_shared

PRINTED = SHARED / "samples" / "printed"
GAME = ("round", "white_name", "black_name", "result")
TURNED = {"1-0": "0-1", "0-1": "1-0", "+/-": "-/+", "-/+": "+/-"}
SAVED_AS = [as_page, as_csv, as_pasted, as_columns, as_workbook]


def without_colours(games):
    return sorted(
        (number, *min((white, black, result), (black, white, TURNED.get(result, result))))
        for number, white, black, result in games
    )


def played(games):
    return sorted(game for game in games if game[3] not in ("+/-", "-/+"))


def rows_of(text):
    return [line.split(";") for line in text.splitlines()]


@needs_shared
def test_the_real_tables_give_their_counts():
    with (PRINTED / "expected.csv").open() as file:
        expected = [{k: v for k, v in row.items() if v} for row in csv.DictReader(file)]
    reports = [check_report(row["file"], read_file(PRINTED / row["file"])) for row in expected]
    pairs = zip(expected, reports, strict=True)
    assert [{key: str(getattr(report, key)) for key in row} for row, report in pairs] == expected
    warned = {report.file for report in reports if report.problems}
    assert warned == {"chessresults_progress_cut.xlsx", "chessresults_progress_unfinished.csv"}


@needs_shared
def test_a_grid_and_the_pairings_of_one_event_give_the_same_games():
    grid, rounds = (
        without_colours((0, *game[1:]) for game in accepted((PRINTED / name).read_bytes(), *GAME))
        for name in ("chessresults_grid.html", "chessresults_rounds.html")
    )
    assert grid == rounds


@pytest.mark.parametrize("program", PROGRAMS)
@settings(max_examples=15)
@given(tournaments(), st.sampled_from(SAVED_AS))
def test_any_progress_table_is_read_back(program, tournament, save):
    players, games = tournament
    submission = read(save(progress_table(players, games, program)))
    assert submission.problems == ()
    found = submission.rows.select(GAME).rows()
    assert without_colours(found) == without_colours(games)
    assert submission.header.has_colours == (program != "Swiss Perfect")
    assert program == "Swiss Perfect" or played(found) == played(games)


@settings(max_examples=25)
@given(tournaments(), st.data())
def test_opponents_by_start_number_are_proved_or_refused_and_never_misread(tournament, data):
    header, *rows = progress_table(*tournament)
    ranked = enumerate(data.draw(st.permutations(rows)), start=1)
    table = [["Rk.", "SNo", *header[1:]], *([str(rank), *row] for rank, row in ranked)]
    submission = read(as_csv(table))
    if submission.is_refused:
        assert_problems(submission, ("error", None, "two readings"))
    else:
        assert sorted(submission.rows.select(GAME).rows()) == sorted(tournament[1])


@settings(max_examples=25)
@given(tournaments(), st.data())
def test_a_table_with_a_changed_score_or_a_lost_row_is_refused(tournament, data):
    players, games = tournament
    rows = progress_table(players, games)
    number, white, _, _ = games[0]
    row = rows[players.index(white) + 1]
    if data.draw(st.booleans()):
        rows.remove(row)
    else:
        cell = row[2 + number]
        row[2 + number] = cell[:-1] + ("" if cell[-1] == "1" else "1")
    assert read(as_csv(rows)).is_refused


FOUR = """\
Rk.;SNo;Name;1.Rd;2.Rd;Pts.
1;1;Aebi Anna;3w1;2b1;2
2;2;Brun Beat;4b1;1w0;1
3;3;Caduff Cla;1b0;4w½;0,5
4;4;Dubois Zoé;2w0;3b½;0,5
"""


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("3w1;2b1;2", "3w½;2b1;1½", ("warning", 2, "cannot be rated")),
        ("3w1;", "3b1;", ("error", 2, "colours disagree")),
        ("1b0;4w½", "1b1;4w½", ("error", 2, "scores disagree: 1 and 1")),
        ("3w1;", "3x?;", ("error", 2, 'the cell "3x?" of player 1 (Aebi Anna) cannot be read')),
        ("4;4;Dubois Zoé;2w0;3b½;0,5\n", "", ("error", None, "cut short: it has 3 players")),
        ("Rk.;", "Ranking after round 3\nRk.;", ("error", None, "its title says round 3")),
        ("2b1;2", "2b1;1", ("warning", 2, "are 1 less than the games give")),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, problem):
    found = read(FOUR.replace(old, new))
    assert_problems(type(found)(found.kind, "text", problems=found.problems[:1]), problem)


def test_a_table_that_has_lost_a_round_is_refused():
    rows = [[*row[:4], row[5]] for row in rows_of(FOUR)]
    assert_problems(read(as_csv(rows)), ("error", None, "more points than their games give"))


def test_a_table_that_fits_two_readings_is_refused():
    # By rank Anna beats Cla, and by start number Zoé. Both fit every row.
    table = "Rk.;SNo;Name;1.Rd\n1;2;Aebi Anna;3w1\n2;1;Brun Beat;4w1\n"
    table += "3;4;Caduff Cla;1b0\n4;3;Dubois Zoé;2b0\n"
    assert_problems(read(table), ("error", None, "two readings"))


def test_two_groups_in_one_file_are_refused_and_a_repeated_header_is_not():
    assert_problems(read(FOUR + "\nGroup B\n" + FOUR), ("error", None, "holds 2 crosstables"))
    header, *rows = FOUR.splitlines(keepends=True)
    assert read("".join([header, *rows[:2], header, *rows[2:]])).rows.height == 4


def test_draws_that_a_spreadsheet_took_for_formulas_are_noticed():
    games = [(1, "Aebi", "Brun", "1-0"), (2, "Aebi", "Brun", "1/2-1/2"), (3, "Brun", "Aebi", "1-0")]
    rows = progress_table(["Aebi", "Brun"], games, "Vega")
    assert "formula in cell E2" in read(workbook(Sheet1=rows)).problems[0].cause
    calculated = [["0" if cell.startswith("=") else cell for cell in row] for row in rows]
    assert_problems(read(as_csv(calculated)), ("error", None, "more points than their games"))


def test_columns_may_come_in_any_order():
    assert accepted(as_csv(row[::-1] for row in rows_of(FOUR)), *GAME) == accepted(FOUR, *GAME)


def test_three_points_for_a_win():
    table = FOUR.replace("w1", "w3").replace("b1;", "b3;").replace("½", "1").replace("Pts.", "TB")
    assert accepted(table, *GAME) == accepted(FOUR, *GAME)


def test_a_heading_over_three_cells_may_be_pasted_as_one():
    players, games = ["Aebi, Anna", "Hug, Jan"], [(1, "Aebi, Anna", "Hug, Jan", "1-0")]
    games.append((2, "Hug, Jan", "Aebi, Anna", "1/2-1/2"))
    header, *rows = progress_table(players, games, "Swiss-Manager")
    assert accepted(as_pasted([list(filter(None, header)), *rows]), *GAME) == games


def test_a_crosstable_with_codes_and_first_names_is_no_register():
    table = "Code;Name;Vorname;1.Rd;2.Rd\n71;Aebi;Anna;2w1;2b0\n72;Brun;Beat;1b0;1w1\n"
    assert accepted(table, "white_code", "white_name") == [
        ("71", "Aebi, Anna"),
        ("72", "Brun, Beat"),
    ]


@pytest.mark.parametrize(
    ("heading", "written", "fide", "national"),
    [
        ("Rtg", "1850", None, 1850),
        ("RtgI", "1850", 1850, None),
        ("Rtg", "1'850", None, 1850),
        ("Rtg", "1850.0", None, 1850),
        ("Elo", "1850 F", 1850, None),
        ("Elo", "1399 E", None, None),
        ("Rapide", "1850 R", None, None),
    ],
)
def test_a_rating_is_fides_only_if_it_says_so(heading, written, fide, national):
    table = f"Pl;Nom;{heading};R 1\n1;AEBI Anna;{written};+ 2B\n2;BRUN Beat;;- 1N\n"
    assert accepted(table, "white_fide_rating", "white_national_rating") == [(fide, national)]


DOUBLE = """\
Nr.;Name;1;2;3;Punkte
1;Caduff Cla;**;1 ½;+ 1;3½
2;Brun Beat;0 ½;**;0 1;1½
3;Aebi Anna;- 0;1 0;**;1
"""


@pytest.mark.parametrize("save", SAVED_AS)
@pytest.mark.parametrize("diagonal", ["**", "X", "", "-"])
def test_a_double_round_robin_has_no_colours_and_no_rounds(save, diagonal):
    submission = read(save(rows_of(DOUBLE.replace("**", diagonal))))
    assert (submission.problems, submission.header.has_colours) == ((), False)
    assert sorted(submission.rows.select(GAME).rows()) == [
        (0, "Aebi Anna", "Brun Beat", "0-1"),
        (0, "Aebi Anna", "Brun Beat", "1-0"),
        (0, "Aebi Anna", "Caduff Cla", "-/+"),
        (0, "Aebi Anna", "Caduff Cla", "0-1"),
        (0, "Brun Beat", "Caduff Cla", "0-1"),
        (0, "Brun Beat", "Caduff Cla", "1/2-1/2"),
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (DOUBLE.replace("Name", "Mannschaft"), "ranks teams"),
        (DOUBLE.rpartition("3;")[0], "cut short"),
        (DOUBLE.replace(";1 ½;", ";2;").replace(";0 ½;", ";0;"), "cannot be read"),
        ("Nr.;Name;1;2\n1;Aebi Anna;1;½\n2;Brun Beat;0;½\n3;Hug Jan;1;0\n", "columns for 2"),
    ],
)
def test_a_grid_that_proves_no_games_is_refused(table, cause):
    submission = read(table)
    assert submission.is_refused
    assert cause in submission.problems[0].cause


def test_an_open_game_of_a_grid_is_a_warning():
    table = "Nr.;Name;1;2;3\n1;Aebi Anna;x;1;\n2;Brun Beat;0;x;½\n3;Hug Jan;;½;x\n"
    assert_problems(read(table), ("warning", None, "no result for 1 of its games"))


PAIRINGS = {
    "Papi": "Appariements de la ronde 3\nEch.;Pts;Blancs;Elo;Res.;Noirs;Elo;Pts\n"
    "1;2;Aebi Anna;1900 N;X - X;Brun Beat;1800 F;2\n2;1;Caduff Cla;;F - 1;Hug Jan;;1\n"
    "3;0;Jost Reto;;1 - F;EXEMPT·E;;\n",
    "Vega": "Turno 3\nSc.;Bianco;Pts;Risultato;Pts;Nero\n1;Aebi Anna;2;½ - ½;2;Brun Beat\n"
    "2;Caduff Cla;1;0F-1F;1;Hug Jan\n3;Jost Reto;0;1F-0F;0;BYE\n",
    "Vega in Russian": "Pairing of round 3\nСтол;Fed;Белые;Pts;IDW;Рез.;IDB;Pts;Черные;Fed\n"  # noqa: RUF001
    "1;SUI;Aebi Anna;(2);6;½ - ½;5;(2);Brun Beat;SUI\n"
    "2;SUI;Caduff Cla;(1);9;- - +;7;(1);Hug Jan;SUI\n"
    "3;SUI;Jost Reto;(0);3;1;0;(0);( bye );\n",
    "a result in three cells": "3. Runde\nBr;Name;Erg.;;;Name\n1;Aebi Anna;½;-;½;Brun Beat\n"
    "2;Caduff Cla;-;-;+;Hug Jan\n",
    "unknown headings, with clubs": "3. kolo\nŠach.;Hráč;Klub;Výsl.;Hráč;Klub\n"
    "1;Aebi Anna;Praha Nord;½ - ½;Brun Beat;Brno Mitte\n"
    "2;Caduff Cla;Brno Mitte;- - +;Hug Jan;Praha\n",
    "typed by hand": "Runde 3\nWeiss;Schwarz;Resultat\nAebi Anna;Brun Beat;remis\n"
    "Caduff Cla;Hug Jan;0-1 ff\nJost Reto;spielfrei;\n",
}


@pytest.mark.parametrize("kind", PAIRINGS)
@pytest.mark.parametrize("save", [as_page, as_csv, as_pasted, as_workbook])
def test_pairings_are_those_of_the_round_above_them(kind, save):
    submission = read(save(rows_of(PAIRINGS[kind])))
    assert (submission.problems, submission.header.adds_rounds) == ((), True)
    assert submission.rows.select(GAME).rows() == [
        (3, "Aebi Anna", "Brun Beat", "1/2-1/2"),
        (3, "Caduff Cla", "Hug Jan", "-/+"),
    ]


def test_pairings_in_columns_of_text():
    text = (
        "Paarungsliste der 2. Runde\n\n"
        "Tisch TNr Teilnehmer       Punkte - TNr Teilnehmer       Punkte Ergebnis\n"
        "------------------------------------------------------------------------\n"
        "   1   1. von Büren,Beat   (1)    -  4. Egli,Eva Maria   (1)     1 - 0\n"
        "   3   3. Hug,Jan          (0)    -  2. Frei,Urs         (0)     ½ - ½\n"
    )
    assert accepted(text, *GAME) == [
        (2, "von Büren,Beat", "Egli,Eva Maria", "1-0"),
        (2, "Hug,Jan", "Frei,Urs", "1/2-1/2"),
    ]
    assert_problems(read(text), ("warning", None, "lacks 1 of them"))


def test_a_team_match_has_colours_only_if_the_page_shows_them():
    table = "Round 1\nBo.;Aare 1;Rtg;-;Léman 2;Rtg;1 : 1\n"
    table += (
        "1.1;{b}Hug Jan;1900;-;{w}Brun Beat;1800;1 - 0\n1.2;{w}Aebi Anna;0;-;{b}Jost Reto;0;0 - 1\n"
    )
    games = [(1, "Brun Beat", "Hug Jan", "0-1"), (1, "Aebi Anna", "Jost Reto", "0-1")]
    for signs, has_colours in (({"w": "⚪ ", "b": "⚫ "}, True), ({"w": "", "b": ""}, False)):
        submission = read(table.format(**signs))
        assert submission.header.has_colours == has_colours
        assert submission.rows.select(GAME).rows() == games
        assert set(submission.rows["match"]) == {"Aare 1 - Léman 2"}


CARDS = [
    "Runde;Gegner;Elo;Land;Farbe;Resultat\n1;Gast, Gerd;2010;GER;s;1\n2;Roux, Léa;1900;FRA;w;0,5\n"
    "3;spielfrei;;;;1\n4;Hug, Jan;;AUT;w;+\nTotal;;;;;3,5\n",
    "Ronde;Adversaire;Elo;Féd.;Couleur;Résultat\n1;Gast, Gerd;2010;GER;N;1\n"
    "2;Roux, Léa;1900;FRA;B;=\n3;Exempt(e);;;;1\n4;Hug, Jan;;AUT;B;+\n",
    "Rd.;Bo.;SNo;Name;Rtg;FED;Pts.;Res.\n1;4;9;Gast, Gerd;2010;GER;3;s 1\n"
    "2;2;5;Roux, Léa;1900;FRA;2;w ½\n"
    "3;9;-1;bye;0;;0;- 1\n4;1;2;Hug, Jan;0;AUT;1;w 1K\n",
]


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("above", ["", "Name;Aebi, Anna\n", "Name: Aebi, Anna\n"])
def test_a_score_card_is_from_its_players_side(card, above):
    own = "Aebi, Anna" if above else None
    assert accepted(above + card, *GAME, "white_national_rating") == [
        (1, "Gast, Gerd", own, "0-1", 2010),
        (2, own, "Roux, Léa", "1/2-1/2", None),
        (4, own, "Hug, Jan", "+/-", None),
    ]


def test_a_cards_round_with_no_opponent_is_named():
    assert_problems(read(CARDS[0].replace("Gast, Gerd", "")), ("warning", 2, "names no opponent"))


def test_blacks_one_nil_on_a_card_is_not_guessed():
    submission = read(CARDS[0].replace(";s;1", ";s;1-0"))
    assert_problems(submission, ("error", 2, "does not say what the card's player scored"))


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (as_page(rows_of(FOUR))[:-20], "ends inside a table"),
        (as_page([["Rk.", "Name", "Pts."], ["1", "Aebi Anna", "2"]]), "holds no table of games"),
        (as_page(rows_of(PAIRINGS["Vega"])[1:]), "holds no table of games"),
        ("<table>" + " " * limits.MAX_PRINTED_BYTES, "the limit is 20 MB"),
    ],
    ids=range(4),
)
def test_a_page_that_cannot_be_read_says_why(page, cause):
    assert_problems(read(page), ("error", None, cause))


def test_a_card_hidden_in_the_cell_of_a_name_is_not_read():
    card = as_page([["1", "B", "1", "3", "Caduff Cla"], ["2", "N", "1", "2", "Brun Beat"]])
    page = as_page(rows_of(FOUR)).replace("Aebi Anna", f"<b>Aebi Anna</b><div>{card}</div>")
    assert accepted(f"<table><tr><td>{page}</table>", *GAME) == accepted(FOUR, *GAME)


def test_start_numbers_that_are_headed_id_are_no_codes():
    assert set(accepted(FOUR.replace("SNo", "ID"), "white_code")) == {None}


def test_players_called_weiss_and_schwarz_are_no_header():
    table = "Runde 1\nWeiss;Schwarz;Resultat\nHug;Aebi;1-0\nWeiss;Schwarz;+/-\nJost;Brun;0-1\n"
    assert accepted(table, "white_name") == ["Hug", "Weiss", "Jost"]


def test_boards_whose_players_are_not_found_refuse_the_file():
    table = PAIRINGS["Vega"] + "Turno 4\nSc.;Pts;Risultato\n1;2;1 - 0\n"
    assert_problems(read(table), ("error", 7, "In round 4, the players under"))


def test_a_pages_scripts_are_not_read():
    script = "<script>document.write('<table><tr><td>1.Rd</table>')</script>"
    page = as_page(rows_of(FOUR)).replace("Aebi Anna", f"Aebi {script}Anna")
    assert accepted(page, *GAME) == accepted(FOUR, *GAME)


def test_format_1_reads_no_printed_table():
    assert read(FOUR, format_version=1).is_refused


@settings(max_examples=150)
@given(
    st.sampled_from([FOUR, DOUBLE, *PAIRINGS.values(), *CARDS]),
    st.sampled_from([as_page, as_csv]),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), st.text(";\n 01½w+-", max_size=4))),
)
def test_a_damaged_table_is_read_or_refused_with_a_cause(table, save, damages):
    for at, length, filling in damages:
        table = table[:at] + filling + table[at + length :]
    submission = read(save(rows_of(table)))
    assert submission.problems or submission.rows.height


@pytest.mark.parametrize(
    "word",
    ["Exempt·e", "exempt.e", "Exempt(e)", "EXEMPTÉE", "Spielfreie*r", "libero/a", "Esente", "byes"],
)
def test_a_bye_in_any_language_is_no_player(word):
    table = f"Ronde;Blancs;Noirs;Résultat\n1;Frei, A;Libero Rossi;1-0\n1;Hug Jan;{word};1-0\n"
    assert accepted(table, "white_name", "black_name") == [("Frei, A", "Libero Rossi")]
