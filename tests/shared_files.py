"""Real files and worked examples, which live beside the checkout and not in it."""

from pathlib import Path

import pytest

from tests.machine import IS_FULL_RUN

SHARED = Path(__file__).resolve().parents[2] / "shared"
_MISSING = "the sample files are not in ../shared"

# On import, since a test with one case for each file would have none, and be skipped.
if IS_FULL_RUN and not SHARED.is_dir():
    pytest.fail(_MISSING, pytrace=False)

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=_MISSING)
