"""Checks that no acknowledgement can pass: the dbt tests, and the hashes of published files."""

from pathlib import Path

from ratingcore.home import Home
from ratingcore.quality.check import ROWS_KEPT, Check, Kind, plain
from ratingcore.warehouse import database, dbt
from ratingcore.warehouse.database import Connection


def table_checks(home: Home, connection: Connection) -> list[Check]:
    """dbt joins the open warehouse, and so sees `candidate` and `parent` attached to it."""
    checks = []
    for test in sorted(dbt.run_gate_tests(home)):
        query = f"from ({test.sql}\n) order by all limit {ROWS_KEPT}"
        rows = database.records(connection, query) if test.failures else []
        kind: Kind = "warning" if test.is_warning else "integrity"
        checks.append(Check(test.name, kind, test.description, test.failures, plain(rows)))
    return checks


def file_check(changed_files: list[Path]) -> Check:
    changed = [{"file": str(path), "remedy": "ratingcore rebuild"} for path in changed_files]
    description = "Every published file is the same as when it was published."
    return Check(
        "published_files_are_unchanged", "integrity", description, len(changed), plain(changed)
    )
