"""Runs the dbt project against a home's warehouse, in this process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse.models import Model
from ratingcore.warehouse.paths import under_plain_path


def build_models(home: Home) -> list[Model]:
    """Builds every model, and returns them in the order of building."""
    results = invoke(home, "run")
    failures = [
        f"{found.node.name}: {found.message}" for found in results if found.status == "error"
    ]
    if failures:
        raise RefusalError(f"A dbt model could not be built: {failures[0]}")
    return [
        Model(
            node.schema,
            node.alias,
            node.config.materialized,
            node.compiled_code,
            node.description,
            {name: column.description for name, column in node.columns.items()},
        )
        for node in (found.node for found in results)
    ]


def run_gate_tests(home: Home) -> list[tuple[str, str, int, str]]:
    """The name, description, number of failing rows and SQL of each integrity test."""
    results = invoke(home, "test", "--select", "test_type:data")
    for found in results:
        if found.status not in ("pass", "fail"):
            raise RefusalError(f"The check {found.node.name} could not be run: {found.message}")
    return [
        (found.node.name, found.node.description, found.failures, found.node.compiled_code)
        for found in results
    ]


def invoke(home: Home, *arguments: str) -> Any:
    # dbt reads the warehouse's path as a URL. DuckDB sees through the link, and so dbt still
    # joins the database that we hold open.
    with under_plain_path(home) as plain, _own_environment(plain):
        # Three seconds that most commands need not pay. dbt reads some variables on import.
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        outcome = dbtRunner().invoke(
            [
                *arguments,
                *("--project-dir", str(bundle.DBT_PROJECT)),
                *("--profiles-dir", str(bundle.DBT_PROJECT)),
                *("--target-path", str(plain.cache / "dbt")),
                *("--log-path", str(plain.cache / "dbt")),
                *("--log-level", "none"),
                *("--log-level-file", "info"),
                "--no-write-json",
            ]
        )
        # Or dbt keeps the file locked. `keep_open: false` would reopen it for each model.
        DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    if outcome.exception:
        raise RefusalError(f"dbt could not run: {outcome.exception}") from outcome.exception
    return outcome.result


@contextmanager
def _own_environment(home: Home) -> Iterator[None]:
    """dbt takes most flags from variables too, and those meant for other projects skip checks."""
    theirs = _take_variables()
    os.environ.update(
        DBT_SEND_ANONYMOUS_USAGE_STATS="false", RATINGCORE_WAREHOUSE=str(home.warehouse)
    )
    try:
        yield
    finally:
        _take_variables()
        os.environ.update(theirs)


def _take_variables() -> dict[str, str]:
    names = [name for name in os.environ if name.startswith(("DBT_", "RATINGCORE_WAREHOUSE"))]
    return {name: os.environ.pop(name) for name in names}
