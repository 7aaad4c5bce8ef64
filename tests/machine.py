"""Tests that need more than Python: they skip where it is missing, but never in CI."""

import os
import shutil
from pathlib import Path

import pytest

IS_FULL_RUN = os.environ.get("RATINGCORE_FULL_TESTS") == "1"
# The slowest tests have a short form for each commit, and a long one for each release.
IS_THOROUGH = os.environ.get("RATINGCORE_THOROUGH_TESTS") == "1"

only_in_full_run = pytest.mark.skipif(
    not IS_FULL_RUN,
    reason="it starts a server or installs packages: set RATINGCORE_FULL_TESTS=1, as CI does",
)


def program(name):
    path = shutil.which(name)
    if path is None:
        (pytest.fail if IS_FULL_RUN else pytest.skip)(f"{name} is not installed")
    return path


def axe_script():
    """Deque's axe-core, where .ci/run puts it."""
    path = Path(__file__).parents[1] / ".tools/axe-core/axe.min.js"
    if not path.exists():
        (pytest.fail if IS_FULL_RUN else pytest.skip)("axe-core is not there: .ci/run fetches it")
    return path.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
