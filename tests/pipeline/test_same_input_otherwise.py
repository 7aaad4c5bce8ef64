"""The same facts give the same lists, however they are ordered or saved."""

import csv
import re
from datetime import date

import pytest
import xlsxwriter
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.office import Office
from tests.pipeline.expected import differences, expected_files, published_tables
from tests.reference.federation import write_federation
from tests.shared_files import SHARED, needs_shared


def tables_in(inbox):
    for path in sorted(inbox.rglob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield path, list(csv.reader(file))


def typed(cell):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return date.fromisoformat(cell)
    return int(cell) if cell.isdigit() else {"true": True, "false": False}.get(cell, cell)


def save_as_swiss_csv(path, rows):
    def shown(value):
        if isinstance(value, bool):
            return "WAHR" if value else "FALSCH"
        return f"{value:%d.%m.%Y}" if isinstance(value, date) else value

    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [shown(typed(cell)) for cell in row] for row in rows
        )


def save_as_xlsx(path, rows):
    with xlsxwriter.Workbook(
        path.with_suffix(".xlsx"), {"default_date_format": "dd.mm.yyyy"}
    ) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, map(typed, row))


@needs_shared
@pytest.mark.parametrize("save", [save_as_swiss_csv, save_as_xlsx])
def test_the_example_as_excel_saves_it(office, save):
    for path, rows in tables_in(SHARED / "example" / "inbox"):
        save(office.home.inbox / path.name, rows)
    office.publish("2021-09", acknowledge=None)
    assert not differences(
        published_tables(office), expected_files(SHARED / "example" / "expected")
    )


def test_the_order_of_rows_and_files_changes_nothing(office, tmp_path_factory, monkeypatch):
    through = write_federation(office.home.inbox, seed=20)
    office.publish(through)

    @settings(max_examples=2, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def check(random):
        other = Office(tmp_path_factory.mktemp("home"), monkeypatch)
        for path, (header, *rows) in tables_in(office.home.inbox):
            random.shuffle(rows)
            other.send(
                [dict(zip(header, row, strict=True)) for row in rows],
                f"{random.random()}/{path.name}",
            )
        other.publish(through)
        assert other.frozen_rows() == office.frozen_rows()

    check()
