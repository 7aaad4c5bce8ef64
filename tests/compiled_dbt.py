"""dbt takes seconds to start, so most tests run its models and checks as first compiled.

Great Expectations is spared only the rows that it has already judged.
"""

from ratingcore.quality import plausibility
from ratingcore.warehouse import database, dbt, models

_build_models, _run_gate_tests = dbt.build_models, dbt.run_gate_tests
_validate = plausibility.validate
_compiled, _validated = {}, {}


def reuse(monkeypatch):
    monkeypatch.setattr(dbt, "build_models", _build_compiled_models)
    monkeypatch.setattr(dbt, "run_gate_tests", _run_compiled_tests)
    monkeypatch.setattr(plausibility, "validate", _validate_once)


def _validate_once(suite_file, rows, thresholds):
    key = (suite_file.read_bytes(), rows.write_csv(), *thresholds.items())
    if key not in _validated:
        _validated[key] = _validate(suite_file, rows, thresholds)
    return _validated[key]


def _build_compiled_models(home, regulations=("fse",)):
    key = ("models", *sorted(regulations))
    if key not in _compiled:
        _compiled[key] = _build_models(home, regulations)
    else:
        with database.connect(home.warehouse) as connection:
            if models.recall(connection) == _compiled[key]:
                models.refresh(connection)
            else:
                models.build(connection, _compiled[key])
    return _compiled[key]


def _run_compiled_tests(home, regulations=("fse",)):
    key = ("tests", *sorted(regulations))
    if key not in _compiled:
        _compiled[key] = _run_gate_tests(home, regulations)
        return _compiled[key]
    with database.connect(home.warehouse) as connection:
        return [
            test._replace(
                failures=database.scalar(connection, f"select count(*) from ({test.sql})")
            )
            for test in _compiled[key]
        ]
