"""Django is set up once, and then pointed at each test's home."""

import atexit
import shutil
import tempfile
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connections

from ratingcore import jobs
from ratingcore.home import Home
from ratingcore.web.settings import set_up
from tests.club import prepare_club

_EMPTY = Home(Path(tempfile.mkdtemp()))
atexit.register(shutil.rmtree, _EMPTY.root)
set_up(_EMPTY)
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def point_at(monkeypatch):
    from ratingcore.web import background

    def point(home):
        connections.close_all()
        home.web_office.mkdir(parents=True, exist_ok=True)
        if not home.accounts.exists():
            shutil.copy(_EMPTY.accounts, home.web_office)
        monkeypatch.setattr(settings, "HOME", home)
        monkeypatch.setitem(settings.DATABASES["default"], "NAME", home.accounts)

    monkeypatch.setattr(
        background, "in_own_process", lambda home, job: jobs.perform(home, job.number)
    )
    background._is_stopping.clear()
    yield point
    connections.close_all()


@pytest.fixture
def club(prepared, point_at):
    """The club of tests/club.py on the day of list 2024-05, with a web office."""
    office = prepared(prepare_club)
    point_at(office.home)
    return office
