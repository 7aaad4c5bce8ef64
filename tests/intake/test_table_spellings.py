"""Cells as people write them."""

from datetime import date

import pytest

from ratingcore.intake.result_spellings import read_result
from tests.intake.table_files import accepted, assert_problems, read

MEMBERS = "member_code;last_name;first_name;"


def members_with(column, cells):
    return f"{MEMBERS}{column}\n" + "".join(f"{n};A;B;{cell}\n" for n, cell in enumerate(cells, 1))


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    [
        ("1-0", "1-0|1:0|1 – 0|1.0-0.0|01:00|01:00:00|1899-12-31 01:00:00|Jan-00|=1-0"),
        ("0-1", "0-1|0:1|0 − 1|00:01"),
        ("1/2-1/2", "1/2-1/2|½-½|½:½|0.5-0.5|0,5 : 0,5|.5-.5|=|=-=|Remis|1/2|½"),
        ("+/-", "+/-|+:-|+ - -|+-|1-0 ff|1F-0F|1-0 (forfait)|1:0 kampflos"),
        ("-/+", "-/+|-:+|--+|0-1 FF|0F-1F"),
        ("-/-", "-/-|-:-|0-0|0F-0F"),
        (None, "1-1|2-0|10|1.5-0.5|½-½ ff|won|1-"),
    ],
)
def test_results(meaning, spellings):
    assert {text: read_result(text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), meaning
    )


def test_every_form_of_a_date_is_the_same_day():
    forms = (
        "2024-12-31|31.12.2024|31.12.24|31. 12. 2024|2024/12/31|2024.12.31|20241231|31/12/2024"
        "|31-12-2024|31 Dec 2024|31-Dec-24|31. Dezember 2024|31 décembre 2024|December 31, 2024"
        "|45657|2024-12-31 00:00:00|2024-12-31T18:30:00Z|31.12.2024 14:00"
    )
    days = accepted(members_with("member_from", forms.split("|")), "member_from")
    assert days == [date(2024, 12, 31)] * 18


def test_a_birth_year_alone_is_its_last_day():
    cells = ["2009", "2009.0", "2009-00-00", "03.02.68", "03.02.09", "0000"]
    assert accepted(members_with("birth_date", cells), "birth_date") == [
        *[date(2009, 12, 31)] * 3,
        date(1968, 2, 3),
        date(2009, 2, 3),
        None,
    ]


@pytest.mark.parametrize("cell", ["31.02.2024", "1850-01-01", "soon", "01.02.25", "12/13/14/15"])
def test_an_impossible_or_unclear_birth_is_an_error(cell):
    assert_problems(read(members_with("birth_date", [cell])), ("error", 2, cell))


def test_another_date_in_the_file_settles_day_and_month():
    table = MEMBERS + "birth_date;member_from\n1;A;B;01/02/1990;{}\n"
    assert accepted(table.format("13/01/2020"), "birth_date") == [date(1990, 2, 1)]
    assert accepted(table.format("01/13/2020"), "birth_date") == [date(1990, 1, 2)]
    assert_problems(read(table.format("2020-01-13")), ("error", 2, "day or the month"))


def test_dates_in_both_orders_are_refused():
    submission = read(members_with("member_from", ["13/01/2020", "01/13/2020"]))
    assert_problems(submission, ("error", 2, "month in others"), ("error", 3, "month in others"))


def test_numbers():
    cells = ["1850", "1'850", "1’850", "1 850", "1850.0", "1850,00", "1,850", "1.850", "1,850.00"]
    table = "list_id;member_code;rating\n" + "".join(
        f"2025-01;{code};{cell}\n" for code, cell in enumerate(cells, 1)
    )
    assert accepted(table, "rating") == [1850] * 9


@pytest.mark.parametrize("cell", ["1850.5", "18500", "99", "-1850", "ca. 1850", "9" * 30])
def test_an_implausible_rating_is_one_error(cell):
    submission = read(f"list_id;member_code;rating\n2025-01;1;{cell}\n")
    assert_problems(submission, ("error", 2, "not a rating"))


def test_fide_ids():
    cells = ["1300001", "1300002.0", "1'300'003", "0", "-", "n/a"]
    assert accepted(members_with("fide_id", cells), "fide_id") == [
        *(1300001, 1300002, 1300003),
        *[None] * 3,
    ]
    assert_problems(read(members_with("fide_id", ["1.3E+06"])), ("error", 2, "not a FIDE id"))


def test_codes_keep_their_zeros_and_lose_a_spreadsheets_dress():
    table = MEMBERS + '\n0723;A;B\n724.0;A;B\n25\'046;A;B\n"=""0099""";A;B\n Ab-1.0 ;A;B\n'
    assert accepted(table, "member_code") == ["0723", "724", "25046", "0099", "Ab-1.0"]


def test_yes_and_no():
    cells = ["ja", "OUI", "x", "WAHR", "1", "Nein", "non", "0", "FAUX", ""]
    expected = [True] * 5 + [False] * 4 + [None]
    assert accepted(members_with("licensed", cells), "licensed") == expected


def test_loose_accents_and_no_break_spaces_are_mended():
    assert accepted(members_with("club", ["SG\u00a0Zu\u0308rich\u00a0"]), "club") == ["SG Zürich"]


@pytest.mark.parametrize(
    ("cell", "list_id"),
    [
        ("2025-03", "2025-03"),
        ("2025-3", "2025-03"),
        ("1/2025", "2025-03"),
        ("6/2025", "2026-01"),
        ("09/2025", "2025-09"),
        ("01.09.2025", "2025-09"),
        ("9/1/2025", "2025-09"),
        ("2025-09-01 00:00:00", "2025-09"),
        ("Mär 25", "2025-03"),
    ],
)
def test_lists(cell, list_id):
    assert accepted(f"list_id;member_code;rating\n{cell};1;1500\n", "list_id") == [list_id]


@pytest.mark.parametrize("cell", ["2025-04", "03/2025", "17.03.2025", "2025"])
def test_what_is_not_clearly_a_list_is_an_error(cell):
    assert_problems(read(f"list_id;member_code;rating\n{cell};1;1500\n"), ("error", 2, cell))


def test_a_list_as_a_date_that_may_have_been_a_label_warns():
    submission = read("list_id;member_code;rating\n01.03.2025;1;1500\n01.03.2025;2;1500\n")
    assert_problems(submission, ("warning", 2, "list 2025-03 and not as the label 3/2025"))


@pytest.mark.parametrize(
    "header",
    [
        "Mitgliedsnummer;Name;Vorname;Geburtsdatum;Geschlecht;Verein;Lizenz",
        "N° de membre;Nom;Prénom;Date de naissance;Sexe;Club;Licencié",
        " MEMBER CODE ;Last-Name;firstName;Birth date;SEX;Club;Licensed",
    ],
)
def test_headings_in_other_languages(header):
    columns = ("member_code", "last_name", "first_name", "birth_date", "sex", "club", "licensed")
    assert accepted(f"{header}\n7;Muster;Anna;17.04.1990;W;Bern;x\n", *columns) == [
        ("7", "Muster", "Anna", date(1990, 4, 17), "f", "Bern", True)
    ]
