"""Characters in names that would steer a terminal, or turn the text around them."""

import json

import openpyxl
import polars as pl
import pytest

from ratingcore.cli.announce import announce

NAME = "Ro\x1b[2J\x9bth\u202e\u2066x"
SHOWN = r"Ro\x1b[2J\x9bth\u202e\u2066x"
RAW = "\x1b\x9b\u202e\u2066"
# Persian needs the non-joiner, and nobody minds a soft hyphen.
ORDINARY = "Ali\u200creza Mül\xadler"


def prepare_odd_names(office):
    names = {"A": NAME, "B": ORDINARY}
    office.send(
        [
            {"member_code": code, "last_name": name, "first_name": "Eva", "club": name}
            for code, name in names.items()
        ]
    )
    office.send([{"list_id": "2024-01", "member_code": code, "rating": 1800} for code in names])
    office.play("A B 1-0", name=NAME, director=NAME)
    office.publish("2024-03")


@pytest.fixture
def odd(prepared):
    return prepared(prepare_odd_names)


def text_of(path):
    if path.suffix == ".xlsx":
        rows = [row for sheet in openpyxl.load_workbook(path) for row in sheet.values]
    elif path.suffix in (".parquet", ".json"):
        rows = (pl.read_json if path.suffix == ".json" else pl.read_parquet)(path).rows()
    else:
        return path.read_text(encoding="utf-8")
    return " ".join(str(cell) for row in rows for cell in row)


def is_harmless(text):
    return not set(RAW) & set(text)


@pytest.mark.parametrize(
    "export_format", ["csv", "json", "parquet", "xlsx", "pairing", "excel-csv"]
)
def test_an_export_shows_them_and_leaves_other_names_alone(odd, tmp_path, export_format):
    path = tmp_path / f"list.{export_format}"
    odd.command("export", "2024-03", "--format", export_format, "--out", path)
    text = text_of(path)
    assert (is_harmless(text), SHOWN in text, ORDINARY in text) == (True, True, True)


def test_the_files_of_a_release_keep_them_since_they_are_hashed(odd):
    for name in ("list.csv", "list.parquet"):
        assert NAME in text_of(odd.home.published / "lists" / "2024-03" / name)


@pytest.mark.parametrize("row_format", ["table", "csv", "json"])
def test_sql_shows_them_in_cells_and_headings(odd, row_format):
    query = "pivot (select last_name, club from players) on club using max(last_name)"
    out = odd.command("sql", query, "--format", row_format).out
    assert is_harmless(out)
    if row_format == "json":
        assert json.loads(out)[0][NAME] == NAME
    else:
        assert out.count(SHOWN) == 2


@pytest.mark.parametrize("name", ["rows.csv", "rows.xlsx"])
def test_sql_shows_them_in_a_spreadsheet(odd, tmp_path, name):
    odd.command("sql", "select last_name, [club] from players", "--out", tmp_path / name)
    assert is_harmless(text_of(tmp_path / name))
    assert SHOWN in text_of(tmp_path / name)


def test_the_workbook_of_fees_shows_them(odd, tmp_path):
    odd.command("invoices", "2024-03", "--out", tmp_path / "fees.xlsx")
    assert is_harmless(text_of(tmp_path / "fees.xlsx"))
    assert SHOWN in text_of(tmp_path / "fees.xlsx")


def test_an_explanation_and_a_start_list_show_them(odd, tmp_path):
    (entries := tmp_path / "entries.csv").write_text("member_code\nA\nB\n")
    for command in (("explain", "A"), ("start-list", entries, "--first-round", "2024-03-20")):
        done = odd.command(*command)
        assert (done.code, is_harmless(done.out), SHOWN in done.out) == (0, True, True), done.err


@pytest.mark.parametrize("output", ["text", "csv", "json"])
def test_a_comparison_shows_them(odd, tmp_path, output):
    (theirs := tmp_path / "theirs.csv").write_text("member_code,rating\nA,1500\nB,1500\n")
    done = odd.command("compare", theirs, "--format", output)
    assert (done.code, is_harmless(done.out), "Eva" in done.out) == (0, True, True)


def test_a_proposed_announcement_shows_them(office, tmp_path, capsys):
    tags = f'[Event "{NAME}"]\n[White "A, B"]\n[Black "C, D"]\n[Result "1-0"]\n\n1-0\n'
    (games := tmp_path / "open.pgn").write_text(tags, encoding="utf-8")
    announce([games])
    shown = "".join(capsys.readouterr())
    assert (is_harmless(shown), "open.pgn" in shown) == (True, True)


def test_the_public_pages_and_their_downloads_show_them(odd, tmp_path):
    assert odd.command("site", "--out", tmp_path / "site").code == 0
    kinds = (".html", ".csv", ".json", ".js", ".parquet", ".xlsx")
    paths = [path for path in (tmp_path / "site").rglob("*") if path.suffix in kinds]
    read = {".json": lambda path: path.read_text(encoding="utf-8")}
    assert [p.name for p in paths if not is_harmless(read.get(p.suffix, text_of)(p))] == []
