"""Checks that no acknowledgement can pass: the dbt tests, and the hashes of published files."""

from pathlib import Path

from ratingcore.home import Home
from ratingcore.quality.check import ROWS_KEPT, Check, Kind, plain
from ratingcore.warehouse import database, dbt
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.dbt import TestResult


def table_checks(home: Home, connection: Connection) -> list[Check]:
    """dbt joins the open warehouse, and so sees `candidate` and `parent` attached to it."""
    return as_checks(connection, dbt.run_gate_tests(home), "fse")


def run_again(connection: Connection, tests: list[TestResult], regulation: str) -> list[TestResult]:
    """The tests as dbt compiled them for the first series, on another one."""
    return [
        test._replace(failures=database.scalar(connection, f"select count(*) from ({test.sql}\n)"))
        for test in tests
        if test.regulation in (None, regulation)
    ]


def as_checks(connection: Connection, tests: list[TestResult], regulation: str) -> list[Check]:
    checks = []
    for test in sorted(test for test in tests if test.regulation in (None, regulation)):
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
