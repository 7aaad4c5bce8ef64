import gc
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from ratingcore import GC_THRESHOLD
from ratingcore.intake import inbox
from tests import compiled_dbt, machine, parsed_sql, small_data
from tests.office import Office

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

gc.set_threshold(GC_THRESHOLD)
_paths = (str(Path(__file__).with_name("startup")), os.environ.get("PYTHONPATH"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _paths))

browser = machine.browser


def _is_as_in_production(request):
    return machine.IS_THOROUGH or bool(request.node.get_closest_marker("as_in_production"))


@pytest.fixture
def real_office(tmp_path, monkeypatch, capsys):
    """An office that starts dbt for each run, as a user's does."""
    office = Office(tmp_path / "home", monkeypatch, capsys)
    compiled_dbt.spare_parsing(office.home)
    return office


@pytest.fixture
def office(tmp_path, monkeypatch, capsys, request):
    """An office that runs the same models and tests, as dbt compiled them once."""
    compiled_dbt.reuse(monkeypatch)
    if not _is_as_in_production(request):
        small_data.spare_duckdb(monkeypatch)
        parsed_sql.reuse(monkeypatch)
    monkeypatch.setattr(inbox, "RECENT_SECONDS", 0)
    return Office(tmp_path / "home", monkeypatch, capsys)


@pytest.fixture(scope="session")
def prepared_homes(tmp_path_factory, worker_id):
    """A folder of this run of the tests, which all its workers share."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "prepared"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def prepared(office, prepared_homes, request):
    """Gives the office as a function leaves it. Each function runs once, and its home is copied."""

    def prepare_with(prepare):
        name = f"{prepare.__module__}.{prepare.__qualname__}.{_is_as_in_production(request)}"
        assert "<" not in name, "only a module's own function is the same for every worker"
        kept, today = prepared_homes / name, prepared_homes / f"{name}.today"
        with FileLock(prepared_homes / f"{name}.lock"):
            if not today.exists():
                prepare(office)
                office.copy_to(kept)
                today.write_text(office.today.isoformat())
                return office
        office.today = today.read_text()
        shutil.copytree(kept, office.home.root, symlinks=True, dirs_exist_ok=True)
        return office

    return prepare_with


def pytest_collection_modifyitems(items):
    """The slowest go first, so that no core is left idle at the end."""
    items.sort(key=lambda item: item.path.parent.name != "operations")
