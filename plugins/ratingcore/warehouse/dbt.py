"""Runs the dbt project against a home's warehouse, in this process."""

import multiprocessing
import os
import shutil
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.series import REGULATIONS
from ratingcore.warehouse import dbt_results, project
from ratingcore.warehouse.models import Model
from ratingcore.warehouse.paths import under_plain_path

# dbt keeps its state in globals, and the web office has many threads.
_one_at_a_time = threading.Lock()
# The project as the last `run` parsed it, which the `test` that follows need not do again
_parsed_for_gate: dict[object, Any] = {}


class TestResult(NamedTuple):
    name: str
    description: str
    failures: int
    sql: str
    is_warning: bool = False
    regulation: str | None = None  # the only one that it is for


def build_models(home: Home, regulations: Collection[str] = ("fse",)) -> list[Model]:
    """Builds every model of those regulations, and returns them in the order of building."""
    nodes = {each.node.name: each.node for each in _run(home, *_without_others(regulations))}
    return [_model(node, nodes.get(node.config.meta.get("inputs"))) for node in nodes.values()]


def build_tables(home: Home, regulations: Collection[str]) -> None:
    """For a warehouse whose views are current: making them again takes a third of a small run."""
    tables = ("config.materialized:table", "config.materialized:stored")
    _run(home, "--select", *tables, *_without_others(regulations))


def _run(home: Home, *selection: str) -> Any:
    # A draft's rows are replaced by the next run, which dbt's incremental models would not see.
    results = invoke(home, "run", "--full-refresh", *selection)
    dbt_results.note(home, "run", results)
    failures = [
        f"{found.node.name}: {found.message}" for found in results if found.status == "error"
    ]
    if failures:
        raise RefusalError(f"A dbt model could not be built: {failures[0]}")
    return results


def _model(node: Any, inputs: Any) -> Model:
    published = node.config.meta.get("published") or None
    if node.language != "sql" or published not in (None, "frozen", "present", "view"):
        raise RefusalError(
            f"{node.original_file_path} cannot be part of a release.\n"
            "Write it in SQL, and set meta.published to frozen, present, view or false."
        )
    return Model(
        node.schema,
        node.alias,
        "view" if node.config.materialized == "view" else "table",
        node.compiled_code,
        node.description,
        {name: column.description for name, column in node.columns.items()},
        published,
        bool(node.config.meta.get("is_sorted")),
        is_after_rating=node.fqn[1] in ("marts", "analysis", "home"),
        regulation=_regulation(node),
        is_of_home=node.fqn[1] == "home",
        inputs=inputs and f'"{inputs.schema}"."{inputs.alias}"',
        unit=node.config.meta.get("unit"),
    )


def _regulation(node: Any) -> str | None:
    return next((tag for tag in node.tags if tag in REGULATIONS), None)


def _without_others(regulations: Collection[str]) -> list[str]:
    others = [name for name in REGULATIONS if name not in regulations]
    return [each for name in others for each in ("--exclude", f"tag:{name}")]


def run_gate_tests(home: Home, regulations: Collection[str] = ("fse",)) -> list[TestResult]:
    gate = ("--select", "tag:gate,test_type:data")
    results = invoke(home, "test", *gate, *_without_others(regulations))
    dbt_results.note(home, "test", results)
    for found in results:
        if found.status not in ("pass", "warn", "fail"):
            raise RefusalError(f"The check {found.node.name} could not be run: {found.message}")
    return [
        TestResult(
            found.node.name,
            found.node.description or _what_it_expects(found.node),
            found.failures * (found.status != "pass"),
            found.node.compiled_code,
            is_warning=found.status == "warn" or found.node.config.severity.lower() == "warn",
            regulation=_regulation(found.node),
        )
        for found in results
    ]


def _what_it_expects(node: Any) -> str:
    if not hasattr(node, "test_metadata"):
        return f"The query of {node.original_file_path} finds no row."
    tested = ".".join(filter(None, [(node.attached_node or "").split(".")[-1], node.column_name]))
    return f"Every row of {tested} passes the test {node.test_metadata.name}."


def invoke(home: Home, *arguments: str) -> Any:
    # dbt reads the warehouse's path as a URL. DuckDB sees through the link, and so dbt still
    # joins the database that we hold open.
    with under_plain_path(home) as plain, _own_environment():
        # Three seconds that most commands need not pay. dbt reads some variables on import.
        _use_unnamed_locks()
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        folder = project.folder_for(plain)
        options = [
            *("--project-dir", str(folder)),
            *("--profiles-dir", str(folder)),
            *("--target", "home"),
            *("--target-path", str(plain.cache / "dbt")),
            *("--log-path", str(plain.cache / "dbt")),
            *("--log-level", "none"),
            *("--log-level-file", "info"),
            "--no-write-json",
        ]

        def run(warehouse: str, manifest: Any, *command: str) -> Any:
            os.environ["RATINGCORE_WAREHOUSE"] = warehouse
            outcome = dbtRunner(manifest).invoke([*command, *options])
            # Or dbt keeps the file locked. `keep_open: false` would reopen it for each model.
            DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
            if outcome.exception:
                raise RefusalError(f"dbt could not run: {outcome.exception}") from outcome.exception
            return outcome.result

        parsed_from = (folder, home.root, project.digest(home))
        manifest = _parsed_for_gate.pop(parsed_from, None) if arguments[0] == "test" else None
        _parsed_for_gate.clear()
        # Parsing opens no warehouse, and dbt would parse everything again for each other path.
        manifest = manifest or run(home.warehouse.name, None, "parse")
        if arguments[0] == "run":
            _parsed_for_gate[parsed_from] = manifest
        return run(str(plain.warehouse), manifest, *arguments)


def take_over_parsing(home: Home, other: Home) -> None:
    """dbt then parses only the files in which the two homes' projects differ."""
    parsed = other.cache / "dbt" / "partial_parse.msgpack"
    if parsed.exists():
        (home.cache / "dbt").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(parsed, home.cache / "dbt" / parsed.name)


def _use_unnamed_locks() -> None:
    """Named ones are reported as leaked when a task ends, which Airflow logs as an error."""
    from dbt import mp_context

    # dbt takes nothing but locks from this context, some of them as it is imported.
    mp_context._MP_CONTEXT = multiprocessing.get_context("fork")  # type: ignore[assignment]


@contextmanager
def _own_environment() -> Iterator[None]:
    """dbt takes most flags from variables too, and those meant for other projects skip checks."""
    with _one_at_a_time:
        theirs = _take_variables()
        os.environ["DBT_SEND_ANONYMOUS_USAGE_STATS"] = "false"
        try:
            yield
        finally:
            _take_variables()
            os.environ.update(theirs)


def _take_variables() -> dict[str, str]:
    names = [name for name in os.environ if name.startswith(("DBT_", "RATINGCORE_WAREHOUSE"))]
    return {name: os.environ.pop(name) for name in names}
