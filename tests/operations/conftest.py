import os
from pathlib import Path

import pytest


@pytest.fixture
def outside_log(tmp_path, monkeypatch):
    """Where the test's processes note any attempt to leave loopback."""
    log = tmp_path / "outside.log"
    monkeypatch.setenv("OUTSIDE_LOG", str(log))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("guard")), prepend=os.pathsep)
    return log


@pytest.fixture
def on_loopback_only(outside_log):
    yield
    assert not outside_log.exists(), outside_log.read_text()
