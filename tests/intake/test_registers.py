"""Registers as other programs and other languages export them."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.intake.table_files import accepted, assert_problems, read, workbook

COLUMNS = ("member_code", "last_name", "first_name", "birth_date", "sex", "club", "fide_id")
LIVIA = ("723", "von Arx", "Livia", date(1992, 6, 1), "f", "Bern", 1300001)
EXPORTS = {
    "Swiss-Manager in German": (
        "Nr;Name;Titel;Identnr;EloNat;Geburt;Fed;Sex;KlubNr;Klub;FideIdent;Wtg1;Nachname;Vorname\n"
        "1;von Arx Livia;WFM;723;2100;01.06.1992;SUI;W;4;Bern;1300001;0;von Arx;Livia\n"
    ),
    "Swiss-Manager in English": (
        "No;Name;Title;FIDE-No;ID no;Rating nat;Birth;Fed;Sex;Club\n"
        "1;von Arx, Livia;;1300001;723;2100;1992/06/01;SUI;w;Bern\n"
    ),
    "short French": (
        "Matr.;Nom;Prén.;Nais.;Sexe;Cercle;Id FIDE\n723;von Arx;Livia;1.6.1992;F;Bern;1300001\n"
    ),
    "one column": workbook(
        Membres=[
            ["Code", "Nom, prénom", "Né(e) le", "Sexe", "Club", "N° FIDE"],
            [723, "von Arx, Livia", date(1992, 6, 1), "F", "Bern", 1300001],
        ]
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_is_a_register_since_format_2(export):
    assert accepted(EXPORTS[export], *COLUMNS) == [LIVIA]
    assert read(EXPORTS[export], format_version=1).is_refused


@pytest.mark.parametrize(
    ("heading", "written", "last", "first"),
    [
        ("Name", "Muster,Anna Lena", "Muster", "Anna Lena"),
        ("Nom", "DE LA TOUR Jean-Noé", "DE LA TOUR", "Jean-Noé"),
        ("Joueur", "Zoé MÜLLER-ROSSI", "MÜLLER-ROSSI", "Zoé"),
        ("Name Vorname", "Muster Anna", "Muster", "Anna"),
        ("Prénom Nom", "Anna Muster", "Muster", "Anna"),
        ("Name", "Pelé", "Pelé", None),
    ],
)
def test_a_name_is_split_where_it_shows_its_surname(heading, written, last, first):
    register = read(f"Code;{heading}\n1;{written}\n")
    assert register.rows.select("last_name", "first_name").rows() == [(last, first)]
    assert (register.problems, "first_name" in register.columns) == ((), True)


@pytest.mark.parametrize(
    ("heading", "written"),
    [("Name", "Peter Martin"), ("Name Vorname", "Roth Peter Martin"), ("Name", "Peter M.")],
)
def test_a_name_that_does_not_is_kept_whole(heading, written):
    register = read(f"Code;{heading}\n1;{written}\n")
    assert register.rows.select("last_name", "first_name").rows() == [(written, None)]
    assert_problems(register, ("warning", 2, "kept whole"))


WORDS = st.lists(st.sampled_from(["von", "Arx", "MÜLLER", "Jean-Noé", "O'Hara"]), min_size=1)


@settings(max_examples=15)
@given(st.lists(st.tuples(WORDS.map(" ".join), WORDS.map(" ".join)), min_size=1, max_size=5))
def test_a_comma_always_parts_the_names(names):
    rows = "".join(f"{code};{last}, {first}\n" for code, (last, first) in enumerate(names, 1))
    assert accepted(f"Code;Name\n{rows}", "last_name", "first_name") == names


@pytest.mark.parametrize(
    "table",
    [
        "tournament_id,name,start_date,end_date,time_control,member_code\nT,Open,,,90+30,1\n",
        "code,name,rating\n1,Muster Anna,1800\n",
        "code,name,round,result\n1,Muster Anna,1,1\n",
        "Code;Name;1.Rd;2.Rd\n1;Muster Anna;2w1;3b0\n",
        "Code;Nachname\n1;Muster\n",
    ],
)
def test_a_code_beside_a_name_does_not_make_every_table_a_register(table):
    submission = read(table)
    assert submission.kind != "members" or submission.is_refused


def test_a_short_heading_gives_way_to_the_usual_one():
    table = "Identnr;Code;Name;Vorname;Geb.;Jahrgang\n9;1;Muster;Anna;Bern;1990\n"
    assert accepted(table, "member_code", "birth_date") == [("1", date(1990, 12, 31))]


def test_swiss_managers_0_is_no_code():
    register = read("Identnr;Name\n1;Muster, Anna\n0;Gast, Gerd\n")
    assert_problems(register, ("warning", 3, "no member code"))
