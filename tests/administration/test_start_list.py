import csv

import pytest

from ratingcore.errors import RefusalError
from ratingcore.intake.entries import read_entries
from tests.club import prepare_club
from tests.fide.offices import keep, open_with, register, run, standard_only
from tests.intake.table_files import workbook


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["2024-05-11"], ["4600009 1850", "Keller, Bruno 1778", "Rossi, Gina 1597"]),
        (["2024-05-10"], ["4600009 1850", "Keller, Bruno 1788", "Rossi, Gina 1597"]),
        (
            ["2024-05-11", "--by", "fide"],
            ["4600009 1850", "Keller, Bruno 1778", "Rossi, Gina 1700"],
        ),
        (
            ["17.05.2024", "--by", "fide", "--week-before"],
            ["4600009 1850", "Keller, Bruno 1788", "Rossi, Gina 1700"],
        ),
        (
            ["2024-05-16", "--by", "fide", "--week-before"],
            ["Rossi, Gina 1900", "4600009 1850", "Keller, Bruno 1788"],
        ),
    ],
)
def test_entries_are_ordered_by_the_lists_in_force(prepared, tmp_path, options, expected):
    entries = tmp_path / "entries.txt"
    entries.write_text("Nobody Known\n3\nbruno keller\n4600009\n1300003\n")
    done = prepared(prepare_club).command("start-list", entries, "--first-round", *options)
    rows = csv.DictReader(done.out.splitlines(), delimiter=";")
    assert [f"{row['name']} {row['rating']}" for row in rows] == [*expected, "Nobody Known "]
    assert "Line 1: Nobody Known is no member" in done.err
    assert "Line 5: 1300003 is entered twice" in done.err


def test_a_list_that_is_not_there_is_named(prepared, tmp_path):
    office, entries = prepared(prepare_club), tmp_path / "entries.txt"
    entries.write_text("1\n")
    assert (
        "2024-07 is in force on 2024-08-01, but"
        in office.command("start-list", entries, "--first-round", "2024-08-01").err
    )
    assert office.command("start-list", entries, "--first-round", "2020-08-01").code == 1


@pytest.mark.parametrize(
    "content",
    [
        b'code,name,birth_year\n12,"M\xc3\xbcller, Anna",1990\n',
        "Open 2024\r\n\r\nName;Vorname;Jahrgang;Code\r\nMüller;Anna;17.04.1990;12\r\n".encode(
            "cp1252"
        ),
        "12 Müller, Anna 1990\n".encode("utf-16"),
        "12\tMüller\tAnna\t1990\n".encode(),
        workbook(Entries=[["Code", "Nom", "Prénom", "Naissance"], [12, "Müller", "Anna", 1990]]),
        'code,name,birth_year,club\n12,"Müller, Anna",1990,A;B\n---\n'.encode(),
    ],
    ids=["clean", "swiss", "typed", "pasted", "xlsx", "stray signs"],
)
def test_entries_as_people_write_them(tmp_path, content):
    (tmp_path / "entries").write_bytes(content)
    assert read_entries(tmp_path / "entries").select("code", "name", "birth_year").rows() == [
        ("12", "Müller, Anna", 1990)
    ]


@pytest.mark.parametrize("content", [b"", b"code\n", b"%PDF\0\0\x81"])
def test_a_file_with_no_entries_is_refused(tmp_path, content):
    (tmp_path / "entries").write_bytes(content)
    with pytest.raises(RefusalError, match="one player a line"):
        read_entries(tmp_path / "entries")


FOOTERS = [
    "Total: 2 Spieler",
    "2 Teilnehmer",
    "Nombre de joueurs : 2",
    "Stand: 12.03.2024",
    "Stand 12. März 2024",
    "Seite 1 von 1",
    "Page 1/1",
    "Elo-Schnitt 1850",
    "Chess-Tournament-Results-Server: Chess-Results",
    "Alle Details unter https://example.org/open",
    "Programm Swiss-Manager",
]


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("head", ["", "Code;Name\n"])
def test_a_footer_is_no_player(tmp_path, head, footer):
    (tmp_path / "entries").write_text(f"{head}12;Page, Anna\n;Total Hans\n{footer}\n")
    assert read_entries(tmp_path / "entries")["name"].to_list() == ["Page, Anna", "Total Hans"]


@pytest.mark.parametrize("entry", ["12 Page", "Stand, Eva 1990", "7 Spieler, Jan", "Vega 1990"])
def test_a_player_with_a_footers_word_for_a_name_is_kept(tmp_path, entry):
    (tmp_path / "entries").write_text(f"Muster, Anna\n{entry}\n")
    assert read_entries(tmp_path / "entries").height == 2


def test_each_line_that_is_passed_over_is_named(prepared, tmp_path):
    (tmp_path / "entries").write_text("Nr;Name;Identnr\n1;Keller Bruno;2\nTotal;1;\n")
    office = prepared(prepare_club)
    done = office.command("start-list", tmp_path / "entries", "--first-round", "2024-05-11")
    assert "Line 3: 'Total 1' names no player" in done.err
    assert "1 player, by" in done.err


def swiss_ratings_of_a_and_c(office, tmp_path, first_round):
    (entries := tmp_path / "entries.txt").write_text("code\nA\nC\n")
    done = office.command("start-list", entries, "--first-round", first_round)
    rows = csv.DictReader(done.out.splitlines(), delimiter=";")
    return {row["code"]: row["fse_rating"] for row in rows}, done.err


def test_the_swiss_rating_is_that_of_the_swiss_series_wherever_it_stands(office, tmp_path):
    keep(office, "fide", "fse", more='[fse]\nlast_list = "2024-03"')
    register(office)
    open_with(office, "fse", A=1900, C=1700)
    open_with(office, "fide", A=1500, C=1600)
    run(office, "2024-03-09")
    ratings, told = swiss_ratings_of_a_and_c(office, tmp_path, "2024-06-01")
    assert ratings == {"A": "1900", "C": "1700"}
    assert "The Swiss series ended with list 2024-03" in told


def test_a_home_with_no_swiss_series_gives_no_swiss_rating(prepared, tmp_path):
    ratings, told = swiss_ratings_of_a_and_c(prepared(standard_only), tmp_path, "2024-02-10")
    assert ratings == {"A": "", "C": ""}
    assert "2 players, by FIDE's ratings" in told
