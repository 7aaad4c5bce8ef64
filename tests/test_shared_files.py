import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# With no files there are no cases, which pytest skips whatever the marks say.
ONE_CASE_A_FILE = """
import pytest
from tests.shared_files import SHARED, needs_shared

@needs_shared
@pytest.mark.parametrize("path", list(SHARED.glob("*")))
def test_file(path): ...
"""


@pytest.mark.parametrize(("full_run", "outcome"), [("", "1 skipped"), ("1", "1 error")])
def test_missing_shared_files_skip_a_test_but_fail_it_in_ci(tmp_path, full_run, outcome):
    tests = tmp_path / "checkout" / "tests"
    tests.mkdir(parents=True)
    for name in ("shared_files.py", "machine.py"):
        shutil.copy(Path(__file__).with_name(name), tests)
    (tests / "test_files.py").write_text(ONE_CASE_A_FILE)
    done = subprocess.run(
        [sys.executable, "-m", "pytest"],
        cwd=tests.parent,
        env=os.environ | {"RATINGCORE_FULL_TESTS": full_run, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert outcome in done.stdout.splitlines()[-1]
