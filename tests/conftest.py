import gc
import shutil

import pytest
from hypothesis import HealthCheck, settings

from ratingcore import GC_THRESHOLD
from ratingcore.intake import inbox
from tests import compiled_dbt, machine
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

browser = machine.browser
_prepared = {}


@pytest.fixture
def real_office(tmp_path, monkeypatch, capsys):
    """An office that starts dbt for each run, as a user's does."""
    return Office(tmp_path / "home", monkeypatch, capsys)


@pytest.fixture
def office(real_office, monkeypatch):
    """An office that runs the same models and tests, as dbt compiled them once."""
    compiled_dbt.reuse(monkeypatch)
    monkeypatch.setattr(inbox, "RECENT_SECONDS", 0)
    return real_office


@pytest.fixture
def prepared(office, tmp_path_factory):
    """Gives the office as a function leaves it. Each function runs once, and its home is copied."""

    def prepare_with(prepare):
        if prepare not in _prepared:
            prepare(office)
            kept = tmp_path_factory.mktemp("prepared") / "home"
            _prepared[prepare] = office.copy_to(kept), office.today
        else:
            kept, office.today = _prepared[prepare]
            shutil.copytree(kept, office.home.root, symlinks=True, dirs_exist_ok=True)
        return office

    return prepare_with


def pytest_collection_modifyitems(items):
    """The slowest go first, so that no core is left idle at the end."""
    items.sort(key=lambda item: item.path.parent.name != "operations")
