"""The published tables in the form of the worked examples' expected files."""

import csv

from tests.reference.calculate import COLUMNS

_SOURCES = {
    "game_changes": "(from rating_ledger where kind = 'game')",
    "tournaments": "(from tournaments where reason is distinct from 'before_opening')",
}


def published_tables(office):
    lists = "select list_id from lists where not is_opening"
    return {
        table: sorted(
            office.rows(
                f"select coalesce(columns(*)::varchar, '') from (select {', '.join(columns)} "
                f"from {_SOURCES.get(table, table)} where list_id in ({lists}))"
            )
        )
        for table, columns in COLUMNS.items()
    }


def expected_files(folder):
    tables = {}
    for table, columns in COLUMNS.items():
        with (folder / f"{table}.csv").open(encoding="utf-8") as file:
            tables[table] = sorted(tuple(row[c] for c in columns) for row in csv.DictReader(file))
    return tables


def differences(found, expected):
    """Empty if the tables are equal, and short enough to read if they are not."""
    return {
        table: {
            "rows": (len(found[table]), len(rows)),
            "missing": sorted(set(rows) - set(found[table]))[:5],
            "unexpected": sorted(set(found[table]) - set(rows))[:5],
        }
        for table, rows in expected.items()
        if found[table] != rows
    }
