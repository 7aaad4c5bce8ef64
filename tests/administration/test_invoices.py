import openpyxl

from tests.club import prepare_club


def sheets(office, list_id, path):
    assert office.command("invoices", list_id, "--out", path).code == 0
    book = openpyxl.load_workbook(path)
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    return {sheet.title: list(sheet.values)[1:] for sheet in book}


def test_directors_and_players_are_billed_and_late_reports_listed(prepared, tmp_path):
    found = sheets(prepared(prepare_club), "2024-03", tmp_path / "invoices.xlsx")
    # Of Bern Open's sides, these count: both of 1–2 and 8–9, 1 against the guest, and 4's.
    assert found["Directors"] == [("SK Aare", 1, 6, 6, 0, 6)]
    assert found["Players"] == [("3", "Rossi, Gina", "Lugano", 1, 1, 20, 0, 20)]
    assert [row[1] for row in found["Possible fines"] if row[5]] == ["blitz"]


def test_a_correction_is_credited_and_listed(prepared, tmp_path):
    found = sheets(prepared(prepare_club), "2024-05", tmp_path / "invoices.xlsx")
    assert found["Directors"] == [("=SK Jura", 1, 8, 8, 0, 8), ("SK Aare", 1, -2, 0, -2, -2)]
    assert [(row[1], *row[5:]) for row in found["Possible fines"]] == [("T1", False, 0, 1)]


def test_from_2016_a_licensed_player_pays_nothing_abroad(office):
    office.register("licensed", licensed="ja")
    office.register("other")
    guest = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 2000}
    for code, start in (
        ("licensed", "2015-12-31"),
        ("licensed", "2016-01-01"),
        ("other", "2016-01-01"),
    ):
        dates = {"announced_on": "2015-01-01", "start_date": start, "end_date": "2016-01-05"}
        office.play(
            (f"{code} - 1-0", guest),
            tournament_id=f"{code} {start}",
            kind="foreign",
            member_code=code,
            **dates,
        )
    office.publish("2016-03")
    assert office.rows("select tournament_id, amount_chf from fees order by 1") == [
        ("licensed 2015-12-31", 20),
        ("other 2016-01-01", 20),
    ]
