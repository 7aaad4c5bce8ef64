"""Tables as programs save them, and files that are no tables."""

import csv
import io
import re
from datetime import date, time
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.intake.read import read_file
from ratingcore.intake.submission import SCHEMAS, Kind
from ratingcore.intake.tables import csv_file
from tests.intake.table_files import accepted, assert_problems, read, workbook, zipped
from tests.shared_files import SHARED, needs_shared

HEADER = "member_code,last_name,first_name\n"
HEADINGS = HEADER.strip().split(",")
MANUAL = Path(__file__).parents[2] / "docs" / "tables.md"
TEMPLATES = re.findall(r"```csv\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def as_csv(rows, separator=",", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def test_the_manual_has_a_faultless_template_of_every_kind():
    submissions = [read(template) for template in TEMPLATES]
    assert {submission.kind for submission in submissions} == set(SCHEMAS)
    assert [submission.problems for submission in submissions] == [()] * len(SCHEMAS)


names = st.text("abÉüçŠ½ ,;'\"\t|-", min_size=1, max_size=12).map(lambda text: f"x{text}y")


@settings(max_examples=60)
@given(
    st.lists(st.tuples(names, names), min_size=1, max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([16, 50, 10_000]),
)
def test_what_is_saved_is_read_back(people, separator, line_end, encoding, block_bytes):
    rows = [(f"0{code}", *person) for code, person in enumerate(people, 1)]
    content = as_csv([["Zürich"], HEADINGS, *rows], separator, line_end).encode(encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_file, "BLOCK_BYTES", block_bytes)
        found = accepted(content, "line", *HEADINGS)
    assert found == [(line, *row) for line, row in enumerate(rows, 3)]


@settings(max_examples=200)
@given(
    st.sampled_from([*map(str.encode, TEMPLATES), workbook(a=[HEADINGS, [1, "A", "B"]])]),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 30),
            st.sampled_from([b"", b",", b'"', b"\n", b"\r", b"\0", b"\xff", b"{", b"9" * 25, b"-"]),
        ),
        min_size=1,
        max_size=4,
    ),
)
def test_a_damaged_table_is_read_or_refused(content, damages):
    for share, length, filling in damages:
        at = int(share * len(content))
        content = content[:at] + filling + content[at + length % 7 * (length > 15) :]
    submission = read(content)
    assert submission.is_refused or submission.rows.schema == SCHEMAS[submission.kind]


@pytest.mark.parametrize("block_bytes", [8, 10_000])
def test_lines_are_the_files_own(monkeypatch, block_bytes):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", block_bytes)
    table = (
        'Register\n\n,"member\ncode",last_name,,first_name,\n\n,1,"Two\nlines",,A,\n , ,,,,\n'
        ",2,B,,C\n"
    )
    assert accepted(table, "line", "member_code") == [(6, "1"), (9, "2")]


def test_an_accent_far_down_a_windows_file_is_read():
    table = HEADER + "".join(f"{n},Abcdefghijk,Lmnopqrstuv\n" for n in range(1, 12_000))
    assert accepted(f"{table}0,Müller,Zoé\n".encode("cp1252"), "last_name")[-1] == "Müller"


def test_a_short_utf8_file_is_not_taken_for_a_windows_one():
    assert accepted(f"{HEADER}844,É,É\n475,É,É\n", "last_name") == ["É", "É"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Đoković", "Łukasz", "Dvořák", "Иванов", "Œuvray", "Ž"])
def test_a_name_in_any_script_is_read_as_written(name, encoding):
    assert accepted(f"{HEADER}1,{name},A\n".encode(encoding), "last_name") == [name]


def test_a_title_in_a_dos_encoding_does_no_harm():
    assert accepted(f"Zürich\n{HEADER}1,A,B\n".encode("cp850"), "line") == [3]


def test_a_file_that_changes_its_encoding_is_refused():
    table = HEADER + "".join(f"{n},Müllerhausen,Lmnopqrstuv\n" for n in range(1, 12_000))
    submission = read(table.encode() + "0,Müller,Zoé\n".encode("cp1252"))
    assert submission.kind == Kind.MEMBERS
    assert_problems(submission, ("error", None, "encoding"))


def test_a_register_in_a_dos_encoding_is_a_refused_register():
    submission = read(f"{HEADER}1,Müller,Zoé\n".encode("cp850"))
    assert submission.kind == Kind.MEMBERS
    assert_problems(submission, ("error", None, "encoding"))


def test_an_open_quote_hides_neither_other_problems_nor_the_tournament():
    submission = read('tournament_id,round,white,black,result\nT1,1,A,B,7\nT1,2,"A,B,1-0\n')
    assert submission.header.tournament_ids == ("T1",)
    assert_problems(submission, ("error", 2, "not a result"), ("error", 3, "quotation mark"))


def test_blanks_around_quoted_cells():
    assert accepted(f'{HEADER}1, "Muster, von" , "Anna"\n', *HEADINGS) == [
        ("1", "Muster, von", "Anna")
    ]


@pytest.mark.parametrize(
    ("written", "name"),
    [('"Jo "Big" Ben"', "Jo Big Ben"), ('"Jo ""Big"" ; Ben"', 'Jo "Big" ; Ben'), ('O"B', 'O"B')],
)
def test_quotation_marks_inside_a_cell(written, name):
    assert accepted(f"{HEADER}1,{written},A\n", "last_name") == [name]


@pytest.mark.parametrize("rows", ['2,"Open,B\n3,C,D\n', '2,"Open,B\n3,C",D\n', '2,A,"Open'])
def test_an_open_quote_never_swallows_rows(rows):
    assert_problems(read(f"{HEADER}1,A,B\n{rows}"), ("error", 3, "quotation mark"))


@pytest.mark.parametrize("row", ["1,Muster, von,Anna", "1,Muster,Anna,,,lost"])
def test_cells_beyond_the_header_are_an_error(row):
    assert_problems(read(f"{HEADER}{row}\n"), ("error", 2, "more cells"))


def test_a_repeated_header_and_a_remark_are_no_rows():
    table = f"{HEADER}1,A,B\n{HEADER}2,C,D\nAs of last Monday\n"
    assert accepted(table, "member_code") == ["1", "2"]
    assert_problems(read(table), ("warning", 5, "remark"))


def test_a_misspelt_column_is_named_with_the_likely_one():
    (problem,) = read("member_code,last_name,first_name,birht_date\n1,A,B,1990\n").problems
    assert (problem.severity, problem.remedy) == ("warning", "If it is birth_date, name it so.")


def test_two_columns_for_one_thing_are_an_error():
    assert_problems(read("code,Surname,Nachname,Vorname\n1,A,B,C\n"), ("error", 1, "both mean"))


def test_a_register_that_lacks_a_column_is_a_refused_register_with_all_its_problems():
    submission = read("last_name,first_name,sex\nA,B,q\n")
    assert submission.kind == Kind.MEMBERS
    assert_problems(submission, ("error", 1, "no column member_code"), ("error", 2, "not a sex"))


def test_repeats_of_one_cause_are_counted():
    problems = read(HEADER + "".join(f"{n},,B\n" for n in range(1, 26))).problems
    assert [problem.line for problem in problems] == [*range(2, 12), None]
    assert problems[-1].cause.startswith("15 more")


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_header_alone_is_an_empty_table_but_no_results(template):
    submission = read(template.splitlines()[0])
    assert submission.is_refused == (submission.kind == Kind.RESULTS)
    assert submission.is_refused or submission.rows.schema == SCHEMAS[submission.kind]
    assert submission.rows.is_empty()


@pytest.mark.parametrize(
    ("content", "kind", "words"),
    [
        (b"", Kind.UNKNOWN, "empty"),
        (b"\xef\xbb\xbf", Kind.UNKNOWN, "empty"),
        (b"\xff\xfe", Kind.UNKNOWN, "empty"),
        (b"\xe9", Kind.UNKNOWN, "no table"),
        (b"%PDF-1.7\n1,2,3\n4,5,6\n", Kind.UNKNOWN, "PDF"),
        (bytes(range(256)) * 4, Kind.UNKNOWN, "not text"),
        (b"Dear Anna,\n\nhere are the results.\nRegards, Urs\n", Kind.UNKNOWN, "no table"),
        (zipped({"a.txt": "x", "b.txt": "y"}), Kind.UNKNOWN, "ZIP"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), Kind.UNKNOWN, "document"),
        (b"nr;wer;wo\n1;Anna;Bern\n", Kind.UNKNOWN_TABLE, "nr, wer, wo"),
        (b"1,Muster,Anna\n2,Exemple,Noe\n", Kind.UNKNOWN_TABLE, "no kind"),
        (workbook(a=[["nr", "wer"], [1, "Anna"]]), Kind.UNKNOWN_TABLE, "nr, wer"),
        (workbook(a=[HEADINGS])[:900], Kind.UNKNOWN_TABLE, "damaged"),
        (zipped({"xl/workbook.xml": "<"}), Kind.UNKNOWN_TABLE, "damaged"),
        (b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"), Kind.UNKNOWN_TABLE, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_of_no_known_kind(content, kind, words):
    submission = read(content)
    assert (submission.kind, submission.is_refused) == (kind, True)
    assert words in submission.problems[0].cause


def test_a_workbook_with_its_own_numbers_dates_and_rows():
    content = workbook(
        Mitglieder={
            2: [None, "Register 2025"],
            4: [None, *HEADINGS, "birth_date", "fide_id", "licensed"],
            5: [None, 723.0, "Muster", "Anna", date(1990, 4, 17), 366127061, True],
            7: [None, "0724", "Exemple", "Noé", 2009, None, "nein"],
        }
    )
    assert accepted(content, "line", "member_code", "birth_date", "fide_id", "licensed") == [
        (6, "723", date(1990, 4, 17), 366127061, True),
        (8, "0724", date(2009, 12, 31), None, False),
    ]


def test_a_result_that_a_workbook_took_for_a_time_of_day():
    rows = [
        ["round", "white", "black", "result"],
        [1, "A", "B", time(1)],
        [2, "A", "B", time(0, 1)],
    ]
    assert accepted(workbook(a=rows), "result") == ["1-0", "0-1"]


def test_a_formula_with_an_error_is_named():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [*HEADINGS, "fide_id"])
        sheet.write_row(1, 0, [1, "A", "B"])
        sheet.write_formula(1, 3, "=1/0", None, "#DIV/0!")
    assert_problems(read(content.getvalue()), ("warning", 2, "cell D2"))


def test_sheets_that_are_not_read_are_named():
    table = [HEADINGS, [1, "A", "B"]]
    content = workbook(["old"], notes=[["Read me"]], new=table, old=[HEADINGS], empty=[])
    assert accepted(content, "member_code") == ["1"]
    assert_problems(read(content), ("warning", None, "'notes'"), ("warning", None, "'old' is hid"))


def test_tables_on_several_sheets_are_refused_as_the_kind_that_blocks():
    games = [["round", "white", "black", "result"], [1, "A", "B", "1-0"]]
    submission = read(workbook(games=games, people=[HEADINGS, [1, "A", "B"]]))
    assert submission.kind == Kind.MEMBERS
    assert_problems(submission, ("error", None, "games, people"))


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("example/inbox/*.csv")), ids=lambda p: p.stem)
def test_the_example_reads_the_same_from_swiss_excel_and_from_a_workbook(path):
    def swiss(cell):
        cell = {"true": "WAHR", "false": "FALSCH"}.get(cell, cell)
        return re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", r"\3.\2.\1", cell)

    def typed(cell):
        if re.fullmatch(r"\d{4}-\d\d(-\d\d)?", cell):
            return date.fromisoformat(f"{cell}-01"[:10])
        return int(cell) if re.fullmatch(r"-?\d+", cell) else cell

    rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"))))
    clean = read_file(path)
    assert (clean.kind, clean.rows.height, clean.problems) == (path.stem, len(rows) - 1, ())
    saved = as_csv([map(swiss, row) for row in rows], ";", "\r\n").encode("cp1252")
    assert read(saved).rows.equals(clean.rows)
    assert read(workbook(a=[list(map(typed, row)) for row in rows])).rows.equals(clean.rows)


@pytest.mark.parametrize("format_version", [1, 2])
@pytest.mark.parametrize("save", [as_csv, lambda rows: workbook(a=rows)], ids=["csv", "xlsx"])
def test_a_table_tells_which_columns_it_has(save, format_version):
    def columns(*rows):
        return read(save(rows), format_version=format_version).columns

    register = ["Verein", "Code", "Name", "Vorname", "shoes"], ["", 1, "A", "B", 38]
    assert columns(*register) == ("member_code", "last_name", "first_name", "club")
    games = ["round", "date", "white_last_name", "black_code", "result"], [1, "", "A", 2, "1-0"]
    assert columns(*games) == ("round", "played_on", "result", "white_name", "black_code")
