import openpyxl
import polars as pl
import pytest

from tests.club import AWKWARD_NAMES, PRIVATE, prepare_club

READERS = {
    "csv": pl.read_csv,
    "json": pl.read_json,
    "parquet": pl.read_parquet,
    "xlsx": pl.read_excel,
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
    assert players["rating"].to_list() == [2300, 1818, 1788, 1788, 1597, 1500, 1500, 1500]
    assert not [secret for secret in PRIVATE if secret in players.write_csv()]


@pytest.mark.parametrize("export_format", ["csv", "json"])
def test_the_same_list_gives_the_same_bytes(export, export_format):
    assert export(export_format, "one").read_bytes() == export(export_format, "two").read_bytes()


def test_a_workbook_is_well_set_and_names_stay_text(export):
    sheet = openpyxl.load_workbook(export("xlsx", "list.xlsx")).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:L9")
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
