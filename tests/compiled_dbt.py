"""dbt takes seconds to start, so most tests run its models and checks as first compiled.

Great Expectations is spared only the rows that it has judged, and the values that it has passed.
"""

import hashlib
import json
import pickle
from collections import defaultdict
from functools import cache
from pathlib import Path

from filelock import FileLock

from ratingcore import bundle
from ratingcore.home import Home
from ratingcore.quality import plausibility
from ratingcore.series import REGULATIONS
from ratingcore.warehouse import database, dbt, models, project

_build_models, _run_gate_tests = dbt.build_models, dbt.run_gate_tests
_validate = plausibility.validate
_compiled, _validated, _all_passed = {}, {}, {}
_passed_values = defaultdict(set)


def reuse(monkeypatch):
    monkeypatch.setattr(dbt, "build_models", _build_compiled_models)
    monkeypatch.setattr(dbt, "build_tables", _build_compiled_tables)
    monkeypatch.setattr(dbt, "run_gate_tests", _run_compiled_tests)
    monkeypatch.setattr(plausibility, "start_ahead", lambda: None)
    monkeypatch.setattr(plausibility, "validate", _validate_once)


def spare_parsing(home):
    """For a home in which dbt really runs. It then parses only the files that differ."""
    parsed = Home(_kept_folder() / "parsed")
    with FileLock(parsed.root.with_suffix(".lock")):
        if not any(parsed.cache.rglob("*.msgpack")):
            dbt.invoke(parsed, "list")
    dbt.take_over_parsing(home, parsed)


def _validate_once(suite_file, rows, thresholds):
    suite = (suite_file.read_bytes(), *thresholds.items())
    judged = [
        (each["type"], set(rows[each["kwargs"]["column"]]), _passed_values[suite, place])
        for place, each in enumerate(json.loads(suite[0])["expectations"])
    ]
    if suite in _all_passed and all(_must_pass(*each) for each in judged):
        return _all_passed[suite]
    key = (suite, rows.write_csv())
    if key not in _validated:
        _validated[key] = _validate(suite_file, rows, thresholds)
    checks = _validated[key]
    if not any(check.failures for check in checks):
        _all_passed[suite] = checks
        for _, values, passed in judged:
            passed |= values
    return checks


def _must_pass(expectation, values, passed):
    numbers = passed - {None}
    if expectation == "expect_column_values_to_be_between" and numbers:
        return all(min(numbers) <= value <= max(numbers) for value in values - {None})
    return values <= passed


def _once(run_dbt, home, regulations):
    """dbt runs for all regulations together, and each caller gets its part.

    Kept on disk for the other workers, and until the dbt project or its caller changes.
    """
    key = run_dbt.__name__
    if key not in _compiled:
        path = _kept_folder() / key
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                path.write_bytes(pickle.dumps(run_dbt(home, REGULATIONS)))
            _compiled[key] = pickle.loads(path.read_bytes())
    return [each for each in _compiled[key] if each.regulation in (None, *regulations)]


@cache
def _kept_folder():
    sources = [
        *sorted(bundle.DBT_PROJECT.glob("tests/**/*.*")),
        Path(dbt.__file__),
        Path(models.__file__),
    ]
    said = project.digest().encode() + b"".join(path.read_bytes() for path in sources)
    folder = Path(__file__).parents[1] / ".pytest_cache" / "dbt" / hashlib.sha256(said).hexdigest()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _compile_models(home, regulations):
    """Leaves no model of a regulation behind, since the home may have no series of it."""
    spare_parsing(home)
    compiled = _build_models(home, regulations)
    with database.connect(home.warehouse) as connection:
        for model in compiled:
            if model.regulation:
                connection.execute(f"drop {model.materialised} {model.relation}")
    return compiled


def _build_compiled_models(home, regulations=("fse",)):
    compiled = _once(_compile_models, home, regulations)
    with database.connect(home.warehouse) as connection:
        # dbt has checked the views on a new warehouse's tables. An older one may have others.
        is_older = database.has_table(connection, "working", "models")
        models.build(connection, compiled, checks_views=is_older)
    return compiled


def _build_compiled_tables(home, regulations):
    with database.connect(home.warehouse) as connection:
        models.refresh(connection)


def _run_compiled_tests(home, regulations=("fse",)):
    compiled = _once(_run_gate_tests, home, regulations)
    with database.connect(home.warehouse) as connection:
        return [
            test._replace(
                failures=database.scalar(connection, f"select count(*) from ({test.sql})")
            )
            for test in compiled
        ]
