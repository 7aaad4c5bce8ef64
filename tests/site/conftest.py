from functools import partial

import pytest

from tests.club import prepare_club
from tests.fide.club import prepare_fide_club
from tests.site.sites import built, prepare_federation


@pytest.fixture
def site_of(prepared, tmp_path_factory):
    return partial(built, prepared, tmp_path_factory)


@pytest.fixture
def site(site_of):
    return site_of(prepare_club)


@pytest.fixture
def federation(site_of):
    return site_of(prepare_federation)


@pytest.fixture
def fide_site(site_of):
    return site_of(prepare_fide_club, "fide")


@pytest.fixture
def tab(browser):
    """A browser's page in which no error and no outside request may occur."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        own = ("file://", "http://127.0.0.1:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield page
    assert faults == []
