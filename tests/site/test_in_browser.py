import threading
from decimal import Decimal
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.club import AWKWARD_NAMES, prepare_club


@pytest.fixture
def page(browser, prepared, tmp_path):
    """The English list, from a plain web server. No error or outside request may occur."""
    prepared(prepare_club).command("site", "--out", tmp_path / "site")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, faults = f"http://127.0.0.1:{server.server_port}/", []
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address)
        page.get_by_text("English").click()
        page.wait_for_selector("form:visible")
        yield page
        server.shutdown()
    assert faults == []


def names(page):
    return page.locator("tbody tr:visible td:nth-child(2)").all_inner_texts()


def test_a_player_is_found_by_keyboard_and_their_page_adds_up(page):
    page.get_by_label("Name, club or code").focus()
    page.keyboard.type("MUELLER ann")
    assert names(page) == ["Müller, Anna"]
    while page.evaluate("document.activeElement.textContent") != "Müller, Anna":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/players/1.html")
    assert (
        page.get_by_role("img", name="Rating by list").locator("path").bounding_box()["width"] > 100
    )
    period = page.locator("details[open]")
    games = [
        Decimal(text) for text in period.locator(".games td:nth-child(6)").all_inner_texts() if text
    ]
    *causes, total = map(Decimal, period.locator(".sum td:last-child").all_inner_texts())
    assert sum(games) == causes[1]
    assert sum(causes) == total == Decimal(page.inner_text("#rating")) == 1818
    page.get_by_role("link", name="FR", exact=True).click()
    assert "Pourquoi ce classement" in page.inner_text("main")


def test_the_list_is_filtered_and_sorted_and_names_stay_text(page):
    assert {f"{name}, X" for name in AWKWARD_NAMES.values()} <= set(names(page))
    page.get_by_label("Category").select_option("women")
    assert names(page) == ["Müller, Anna", "Rossi, Gina"]
    for _ in range(2):
        page.get_by_role("button", name="Rating").click()
    assert names(page) == ["Rossi, Gina", "Müller, Anna"]
    page.locator("[name=club]").select_option("Bern")
    assert names(page) == ["Müller, Anna"]


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    base = page.url.replace("en/index.html", "de/")
    for address in ("index", "top", "tournaments", "downloads", "players/1", "tournaments/T1"):
        page.goto(f"{base}{address}.html")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
