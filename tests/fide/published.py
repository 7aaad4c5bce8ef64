"""Publishes FIDE's series through the product, and reads them in the reference's form."""

from collections import Counter

from tests.reference.fide.calculate import COLUMNS
from tests.reference.fide.months import day_of

_SOURCES = {
    "game_changes": "(from {series}.rating_ledger where kind = 'game')",
    "official_differences": "(from {series}.rating_ledger where article = 'FIDE')",
}
_CASTS = {
    "round": "round::integer",
    "expected": "expected::decimal(9, 4)",
    "points": "points::decimal(9, 4)",
}


def run_through(office, list_id):
    office.today = day_of(list_id, 2)
    outcome = office.command("run", "--through", list_id, "--acknowledge", "a test")
    assert outcome.code == 0, outcome.out + outcome.err


def published_tables(office, series):
    tables = {}
    for table, columns in COLUMNS.items():
        source = _SOURCES.get(table, "{series}." + table).format(series=series)
        tables[table] = office.rows(
            f"select {', '.join(_CASTS.get(column, column) for column in columns)} from {source} "
            f"where list_id not in (select list_id from {series}.lists where is_opening)"
        )
    return tables


def differences(found, expected):
    """Empty if the tables are equal. Else each table's first rows that differ, list by list."""
    lines = []
    for table, columns in COLUMNS.items():
        product, reference = Counter(found[table]), Counter(expected[table])
        rows = [(row, "product") for row in (product - reference).elements()]
        rows += [(row, "reference") for row in (reference - product).elements()]
        if rows:
            lines.append(f"{table} ({', '.join(columns)}): {len(rows)} rows differ")
        shown = sorted((" ".join(map(str, row)), side) for row, side in rows)[:10]
        lines += [f"  {side:<10}{row}" for row, side in shown]
    return "\n".join(lines)
