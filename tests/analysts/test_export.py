import re

import openpyxl
import polars as pl
import pytest

from ratingcore.publish.printed_list import write_pdf
from ratingcore.publish.selection import Selection, select
from ratingcore.publish.words import LANGUAGES, phrases
from ratingcore.series import FIDE, FSE
from tests import pdfs
from tests.club import AWKWARD_NAMES, PRIVATE, prepare_club

READERS = {
    "csv": pl.read_csv,
    "json": pl.read_json,
    "parquet": pl.read_parquet,
    "xlsx": pl.read_excel,
    "excel-csv": lambda path: pl.read_csv(path, separator=";"),
    "pairing": lambda path: pl.read_csv(path, separator=";"),
}


@pytest.fixture
def export(prepared, tmp_path):
    office = prepared(prepare_club)

    def run(export_format, name="list"):
        path = tmp_path / "new folder" / name
        assert (
            office.command("export", "2024-03", "--format", export_format, "--out", path).code == 0
        )
        return path

    return run


@pytest.mark.parametrize("export_format", READERS)
def test_an_export_holds_the_list_and_nothing_private(export, export_format):
    players = READERS[export_format](export(export_format))
    assert players["rating"].to_list() == [2300, 1818, 1788, 1597, 1500, 1500, 1500]
    assert not [secret for secret in PRIVATE if secret in players.write_csv()]


@pytest.mark.parametrize("export_format", ["csv", "json", "pdf"])
def test_the_same_list_gives_the_same_bytes(export, export_format):
    assert export(export_format, "one").read_bytes() == export(export_format, "two").read_bytes()


def test_a_workbook_is_well_set_and_names_stay_text(export):
    sheet = openpyxl.load_workbook(export("xlsx", "list.xlsx")).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:L8")
    assert [cell.data_type for cell in sheet[3][1:9]] == list("ssssnsnn")
    assert [(cell.value, cell.data_type) for cell in sheet["C"][-3:]] == [
        (name, "s") for name in AWKWARD_NAMES.values()
    ]


def test_the_pairing_table_has_its_columns_and_no_formula(export):
    lines = export("pairing").read_text(encoding="utf-8").splitlines()
    assert lines[0] == "code;name;sex;club;birth_year;rating;fide_id"
    assert lines[2] == "1;Müller, Anna;f;Bern;1990;1818;1300001"
    assert lines[-3] == "5;'=1+1, X;m;'=1+1;1980;1500;"
    assert lines[-1] == '7;"O\'Brien; --, X";m;"O\'Brien; --";1980;1500;'


def test_an_export_cannot_overwrite_what_is_published(prepared):
    office = prepared(prepare_club)
    before = office.published_bytes()
    done = office.command("export", "2024-05", "--out", office.home.published / "ratings.duckdb")
    assert (done.code, office.published_bytes()) == (1, before)


@pytest.mark.parametrize(
    "name", ["office/accounts.sqlite3", "series/fide/warehouse.duckdb", "invoices.toml"]
)
def test_nor_the_homes_other_records(club, name):
    done = club.command("export", "2024-05", "--format", "csv", "--out", club.home.root / name)
    assert "is part of the home's own records" in done.err
    assert not (club.home.root / name).exists()


@pytest.mark.parametrize("command", [("review", "--out"), ("fide-report", "--out"), ("sandbox",)])
def test_nothing_is_written_into_an_inbox_that_is_a_link(club, tmp_path, command):
    club.home.inbox.symlink_to(club.home.inbox.rename(tmp_path / "share"))
    done = club.command(*command, club.home.inbox / "out")
    assert re.search("is in the inbox|folder that each run reads", done.err)


@pytest.fixture
def club(prepared):
    return prepared(prepare_club)


def test_the_csv_is_that_of_the_release_and_a_plain_name_gets_it(club, tmp_path):
    released = (club.home.published / "lists" / "2024-05" / "list.csv").read_bytes()
    for name in ("list", "list.txt", "list.CSV"):
        club.command("export", "2024-05", "--out", tmp_path / name)
        assert (tmp_path / name).read_bytes() == released


def test_an_unknown_extension_is_refused_unless_a_format_is_given(club, tmp_path):
    path = tmp_path / "new" / "list.docx"
    done = club.command("export", "2024-03", "--out", path)
    assert (done.code, "--format" in done.err, path.parent.exists()) == (1, True, False)
    assert club.command("export", "2024-03", "--out", path, "--format", "csv").code == 0


def test_the_csv_for_excel_has_the_mark_semicolons_and_no_formula(club, tmp_path):
    path = tmp_path / "list.csv"
    club.command("export", "2024-03", "--out", path, "--format", "excel-csv", "--language", "fr")
    lines = path.read_bytes().decode().split("\r\n")
    assert lines[0].startswith("\ufeffListe;Code;Nom;Prénom;")
    assert lines[2].startswith("2024-03;1;Müller;Anna;f;1990;Bern;1300001;1818;1800;")
    assert lines[5].startswith("2024-03;5;'=1+1;")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), ("Rating list", "list_id", "member_code", "last_name")),
        (("--language", "de"), ("Führungsliste", "Liste", "Code", "Name")),
        (("--language", "en"), ("Rating list", "List", "Code", "Last name")),
    ],
)
def test_a_workbook_has_headings_in_the_language(club, tmp_path, options, expected):
    club.command("export", "2024-03", "--out", tmp_path / "list.xlsx", *options)
    sheet = openpyxl.load_workbook(tmp_path / "list.xlsx").active
    assert (sheet.title, *next(sheet.values)[:3]) == expected


def test_every_word_is_in_four_languages_with_the_same_places():
    for key, texts in phrases().items():
        assert len(texts) == len(LANGUAGES), key
        assert len({text.count("{") for text in texts}) == 1, key
        # They may be set in a font with only these letters.
        assert "".join(texts).encode("cp1252")


# The list is ../10 with 2300, 1 with 1818, 2 with 1788, 3 with 1597, and 5, 6, 7 with 1500.
# 9 is suppressed.
@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ("--club Bern", "1 2"),
        ("--club LUGANÒ", "../10 3"),
        ("--category women", "1 3"),
        ("--category juniors", "3"),
        ("--category seniors", "2"),
        ("--top 2", "../10 1"),
        ("--top 5", "../10 1 2 3 5 6 7"),
        ("--category women --club Lugano --top 1", "3"),
        ("--category club --top 1", "6 5 1 ../10 7"),
        ("--category seniors --club Lugano", ""),
    ],
)
def test_a_part_of_the_list(club, tmp_path, options, codes):
    path = tmp_path / "part.csv"
    assert club.command("export", "2024-03", "--out", path, *options.split()).code == 0
    assert pl.read_csv(path, infer_schema=False)["member_code"].to_list() == codes.split()


def test_an_unknown_club_gets_near_names(club, tmp_path):
    done = club.command("export", "2024-03", "--out", tmp_path / "a.csv", "--club", "Lugnao")
    assert (done.code, (tmp_path / "a.csv").exists()) == (1, False)
    assert 'The nearest names are "Lugano", ' in done.err


def test_the_pdf_has_places_changes_and_nothing_private(club, tmp_path):
    path = tmp_path / "list.pdf"
    club.command("export", "2024-03", "--out", path, "--club", "bern", "--language", "de")
    text = pdfs.words(path)
    assert "Führungsliste März 2024 Schweizerischer Schachbund · Bern" in text
    assert "1 Müller, Anna Bern 1 1990 1818 +18" in text
    assert "2 Keller, Bruno Bern 2 1950 1788 -12" in text
    assert not [secret for secret in PRIVATE if secret in text]


def made_up(names, **columns):
    same = dict.fromkeys(("first_name", "club", "birth_year", "previous_rating", "games"))
    rows = [
        same | {"member_code": f"c{n}", "last_name": name, "rating": 2000 - n}
        for n, name in enumerate(names)
    ]
    return pl.DataFrame(rows).with_columns(**columns)


def test_a_pdf_has_any_european_name_and_says_draft_on_every_page(tmp_path):
    names = ["Łukasz Đurić-Őry", "Nguyễn Şahin", "Παπαδόπουλος", "Карякін Ђорђе", "丁", "a\x1bb"]
    placed = select(None, "", made_up([*names, "Long" * 99, *["Roth"] * 60]), Selection())
    write_pdf(placed, tmp_path / "a.pdf", FSE, "2024-03", Selection(), "en", "abc")
    pages = pdfs.pages(tmp_path / "a.pdf")
    assert [("DRAFT abc, not published" in page, "Place" in page) for page in pages] == [
        (True, True)
    ] * 2
    assert [name for name in (*names[:4], "Ding", r"a\x1bb", "…") if name not in pages[0]] == []
    assert "67 Roth c66 1934 new" in pages[1]


def test_an_inactive_player_has_no_place(tmp_path):
    players = made_up("ABC", is_inactive=pl.col("last_name") == "A")
    placed = select(None, "", players, Selection())
    assert placed["place"].to_list() == [None, 1, 2]
    assert select(None, "", players, Selection(top=1))["last_name"].to_list() == ["B"]
    write_pdf(placed, tmp_path / "a.pdf", FIDE, "2024-02", Selection(), "en", None)
    assert "FIDE’s own list is the authority" in pdfs.words(tmp_path / "a.pdf")


def test_a_draft_is_exported_and_queried_and_says_what_it_is(club, tmp_path):
    draft = club.draft("2024-07").release_id

    def export(name, *options):
        done = club.command("export", "2024-07", "--out", tmp_path / name, *options)
        return done, tmp_path / name

    assert export("a.csv")[0].code == export("a.csv", "--draft", "other")[0].code == 1
    for name, read in READERS.items():
        done, path = export(name, "--format", name, "--draft", draft)
        if name == "pairing":
            assert "cannot say that it is a draft" in done.err
        else:
            assert set(read(path)["draft_id"].cast(str)) == {draft}
    assert openpyxl.load_workbook(export("a.xlsx", "--draft", draft)[1]).sheetnames == ["DRAFT"]
    assert f"DRAFT {draft}" in pdfs.words(export("a.pdf", "--draft", draft)[1])

    query = ("sql", "select max(list_id) as last from lists")
    assert "2024-05" in club.command(*query).out
    done = club.command(*query, "--draft", draft)
    assert ("2024-07" in done.out, draft in done.err) == (True, True)
    for name in ("b.xlsx", "b.parquet"):
        club.command(*query, "--draft", draft, "--out", tmp_path / name)
    assert openpyxl.load_workbook(tmp_path / "b.xlsx").sheetnames == [f"DRAFT {draft}"]
    assert pl.read_parquet_metadata(tmp_path / "b.parquet")["draft_id"] == draft
