import importlib

import pytest

from ratingcore.moved import MOVED


@pytest.mark.parametrize("old_path", MOVED)
def test_an_old_path_gives_the_module_of_today(old_path):
    assert importlib.import_module(old_path) is importlib.import_module(MOVED[old_path])
