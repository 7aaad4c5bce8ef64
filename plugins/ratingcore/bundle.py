"""Where the DAGs, the dbt project and the suites are: in the wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

DAGS = _ROOT / "dags"
DBT_PROJECT = _ROOT / "dbt_project"
EXPECTATIONS = _ROOT / "expectations"
RULEBOOKS = _PACKAGE / "rulebooks"
