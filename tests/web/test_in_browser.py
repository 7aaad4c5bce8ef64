"""From an announcement to a published list, on a phone, against the real server."""

import pytest

from ratingcore.web.accounts import with_new_password
from ratingcore.web.server import serving
from tests.web.visitors import JUNE, results

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture
def log_in(club, browser, monkeypatch):
    """No page may be wider than the phone, raise an error, or ask another host."""
    # Playwright keeps an event loop in this thread.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    faults = []
    with serving("127.0.0.1", 0) as port:
        address = f"http://127.0.0.1:{port}/"

        def open_page(role, locale):
            page = browser.new_page(viewport={"width": 320, "height": 640}, locale=locale)
            page.set_default_timeout(60_000)
            page.on("console", lambda message: faults.append(message.text))
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
            page.goto(address)
            page.fill("[name=username]", role)
            page.fill("[name=password]", with_new_password(role, role))
            press(page, "button:not(.plain)")
            return page

        yield open_page
        for context in browser.contexts:
            context.close()
    assert faults == []


def press(page, selector):
    """By keyboard alone."""
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url
    target = page.locator(selector).first
    target.wait_for()
    for _ in range(100):
        if target.evaluate("element => element === document.activeElement"):
            with page.expect_navigation():
                page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    pytest.fail(f"{selector} cannot be reached")


def test_an_organiser_sends_results_and_the_office_publishes_them(club, log_in):
    page = log_in("organiser", "de-CH")
    press(page, "text=Turnier anmelden")
    for name in ("name", "start_date", "end_date", "software", "director"):
        page.fill(f"[name={name}]", JUNE[name])
    page.fill("[name=time_control]", "15+10")
    page.get_by_text("Bedenkzeit zu kurz").wait_for()
    page.fill("[name=time_control]", "90+30")
    page.get_by_text("Würde zählen").wait_for()
    press(page, "main button")
    press(page, "dd a")
    press(page, "text=Resultate senden")
    page.evaluate(DROP, ["<b>.csv", results("1 6 1-0")])
    press(page, "main button")
    page.get_by_text("Gebühr: CHF 2.00").wait_for()
    assert page.get_by_text("<img src=x>, X").count() == 3
    press(page, "[value=fr]")
    page.check("[name=early]")
    page.get_by_role("button", name="Envoyer ces résultats").dblclick()
    page.get_by_text("Reçu 2").first.wait_for()

    club.today = "2024-07-13"
    page = log_in("office", "en")
    press(page, "text=Decisions")
    press(page, "text=Adjust a rating")
    page.locator("[name=member_code]").press_sequentially("gina")
    page.get_by_role("button", name="Rossi, Gina").press("Enter")
    page.fill("[name=value]", "10")
    page.fill("[name=reason]", "an appeal")
    press(page, "text=Show its effect")
    press(page, "button:text('Save')")
    page.get_by_text("Receipt 3").first.wait_for()
    for name in (
        "Worklist",
        "Tournaments",
        "Appeals",
        "Upload",
        "Explain",
        "Downloads",
        "Log",
        "Accounts",
        "Draft",
    ):
        press(page, f"header nav a:text-is('{name}')")
    press(page, "text=Make a draft")
    press(page, "text=Publish exactly this draft")
    page.get_by_text("is published.").wait_for()
    assert club.points("2024-07", "adjustment") == {"3": 10}
    assert club.rows("select count(*) from games where list_id = '2024-07'") == [(1,)]
