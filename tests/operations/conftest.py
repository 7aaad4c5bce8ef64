import pytest


@pytest.fixture
def outside_log(tmp_path, monkeypatch):
    """Where the test's processes note any attempt to leave loopback: see tests/startup/."""
    log = tmp_path / "outside.log"
    monkeypatch.setenv("OUTSIDE_LOG", str(log))
    return log


@pytest.fixture
def on_loopback_only(outside_log):
    yield
    assert not outside_log.exists(), outside_log.read_text()
