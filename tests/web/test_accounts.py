from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator

from ratingcore.errors import RefusalError
from ratingcore.web.accounts import invite_from_outside
from ratingcore.web.models import Account
from ratingcore.web.settings import settings_for
from ratingcore.web.templating import url
from tests.web.visitors import Visitor, clerk, words_of

PASSWORD = "Knight to f3, always"


@pytest.fixture
def empty(office, point_at):
    point_at(office.home)
    return office


def link_on(page):
    return words_of(page.html.css_first("#link")).removeprefix("http://127.0.0.1")


def follow(link, password=PASSWORD):
    person = Visitor()
    page = person.get(link)
    if page.typed():
        page = person.post(page.address, new_password1=password, new_password2=password)
    return person, page


def log_in(name, password=PASSWORD):
    return Visitor().post(url("login"), username=name, password=password)


def is_in(person):
    return not person.get("/").address.startswith("/login/")


def test_the_first_account_comes_from_the_command_line_and_has_no_password(empty):
    assert not Account.objects.exists()
    link = invite_from_outside("Chief", "office", "")
    assert not Account.objects.get(username="chief").has_usable_password()
    assert "too short" in follow(link, "e4")[1].text
    assert "Nothing waits for the office" in follow(link)[1].text
    assert "has been used" in follow(link, "another long password")[1].text
    assert log_in("CHIEF").address == "/worklist/"
    with pytest.raises(RefusalError, match="needs the member's code"):
        invite_from_outside("anna", "member", "")


def test_an_invitation_a_reset_and_a_disabled_account(club):
    office = clerk()
    first = link_on(
        office.fill(url("accounts"), username="anna", role="member", member_code="müller anna")
    )
    again = office.fill(url("accounts"), username="Anna", role="organiser", full_name="A. M.")
    assert "has this name already" in again.text
    assert again.typed()["full_name"] == "A. M."
    anna, _ = follow(first)
    assert (is_in(anna), Account.objects.get(username="anna").member_code) == (True, "1")

    address = url("change_account", Account.objects.get(username="anna").pk)
    outdated, latest = (link_on(office.post(address, action="reset")) for _ in range(2))
    assert not is_in(anna)
    assert "is wrong" in log_in("anna").text
    assert "has been used" in follow(outdated)[1].text
    anna, _ = follow(latest)

    office.post(address, action="disabled")
    assert not is_in(anna)
    assert "is wrong" in log_in("anna").text
    office.post(address, action="enabled")
    assert log_in("anna").address == "/tournaments/"
    assert (
        "colleague" in office.post(url("change_account", office.account.pk), action="disabled").text
    )
    assert [row[1:3] for row in office.get(url("log")).rows()[:3]] == [
        ["clerk", "Account enabled"],
        ["clerk", "Account disabled"],
        ["anna", "Password set"],
    ]


def test_a_link_is_too_old_after_a_week(empty, monkeypatch):
    link = invite_from_outside("chief", "office", "")
    later = datetime.now() + timedelta(days=7, hours=1)  # noqa: DTZ005
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert "too old" in follow(link)[1].text


def test_five_wrong_passwords_lock_the_account_until_it_is_reset(empty):
    follow(invite_from_outside("chief", "office", ""))
    tries = [log_in(name, "guess").status for name in ("chief", "Chief", "CHIEF", "chieF", "cHief")]
    assert (tries, log_in("chief").status) == ([200, 200, 200, 200, 429], 429)
    follow(invite_from_outside("chief", "office", ""))
    assert log_in("chief").status == 200


def test_behind_tls_cookies_are_secure_and_only_that_host_is_served(empty):
    chosen = settings_for(empty.home, "https://ratings.example.org/")
    assert (chosen["SESSION_COOKIE_SECURE"], chosen["CSRF_COOKIE_SECURE"]) == (True, True)
    assert chosen["CSRF_TRUSTED_ORIGINS"] == ["https://ratings.example.org"]
    assert chosen["ALLOWED_HOSTS"][3:] == ["ratings.example.org"]
    assert (empty.home.web_office / "secret_key").stat().st_mode & 0o077 == 0
    with pytest.raises(RefusalError, match="no address"):
        settings_for(empty.home, "ratings.example.org")
