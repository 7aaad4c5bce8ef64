"""The pages as a visitor uses them. All but the first test open them from the disk."""

import threading
from decimal import Decimal
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests import machine
from tests.club import AWKWARD_NAMES
from tests.reference import arithmetic
from tests.reference.fide import arithmetic as fide_arithmetic
from tests.site.sites import CLUB, SEARCHES

SEARCH = "Name, club, code or FIDE id"
# One of each kind, with what shows that its script is done.
PAGES = {
    "../index.html": "h1",
    "index.html": "form",
    "top.html": "h1",
    "clubs.html": "form",
    "clubs/Bern.html": "h1",
    "tournaments.html": "form",
    "tournaments/robin.html": "h1",
    "tournaments/match.html": "h1",
    "players/0723.html#list-2024-03": "h1",
    "players/B3.html": "h1",
    "lists.html": "h1",
    "list.html?list=2024-03": "tbody tr",
    "head-to-head.html?a=0723&b=7231": "#meetings",
    "calculator.html?player=B3&games=1900_1+1500_0.5": "#result",
    "how.html": "h1",
    "downloads.html": "h1",
}


def visit(tab, site, address, language="en"):
    tab.goto(f"{site.as_uri()}/{language}/{address}")
    if address in PAGES:
        tab.wait_for_selector(PAGES[address])


def names(tab):
    return tab.locator("tbody tr:visible td:nth-child(2)").all_inner_texts()


@pytest.fixture
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_player_is_found_by_keyboard_and_their_page_adds_up(tab, served):
    tab.goto(served)
    tab.get_by_text("English").click()
    tab.wait_for_selector("form:visible")
    tab.get_by_label(SEARCH).focus()
    tab.keyboard.type("MUELLER ann")
    assert names(tab) == ["Müller, Anna"]
    while tab.evaluate("document.activeElement.textContent") != "Müller, Anna":
        tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/players/1.html")
    assert (
        tab.get_by_role("img", name="Rating by list").locator("path").bounding_box()["width"] > 100
    )
    period = tab.locator("details[open]")
    games = [
        Decimal(text) for text in period.locator(".games td:nth-child(6)").all_inner_texts() if text
    ]
    *causes, total = map(Decimal, period.locator(".sum td:last-child").all_inner_texts())
    assert sum(games) == causes[1]
    assert sum(causes) == total == Decimal(tab.inner_text("#rating")) == 1818


@pytest.mark.parametrize("address", ["index.html", "list.html?list=2024-03"])
def test_a_list_is_filtered_and_sorted_and_names_stay_text(tab, site, address):
    visit(tab, site, address)
    assert {f"{name}, X" for name in AWKWARD_NAMES.values()} <= set(names(tab))
    tab.get_by_label("Category").select_option("women")
    assert names(tab) == ["Müller, Anna", "Rossi, Gina"]
    for _ in range(2):
        tab.get_by_role("button", name="Rating").click()
    assert names(tab) == ["Rossi, Gina", "Müller, Anna"]
    tab.locator("[name=club]").select_option("Bern")
    assert names(tab) == ["Müller, Anna"]


def test_search_finds_what_matching_finds(tab, federation):
    visit(tab, federation, "index.html")
    found = {}
    for name, typed in SEARCHES.values():
        for text in typed:
            tab.get_by_label(SEARCH).fill(text)
            if names(tab) != [name]:
                found[text] = names(tab)
    assert found == {}
    tab.get_by_label(SEARCH).fill("Müller Xaver")
    assert names(tab) == []


def test_filters_outlast_a_reload_going_back_and_another_language(tab, federation):
    visit(tab, federation, "index.html")
    tab.get_by_label(SEARCH).fill("er")
    tab.locator("[name=club]").select_option(CLUB)
    tab.get_by_role("button", name="Rating").click(click_count=2)
    expected = ["Åberg, Søren", "Müller, Anna"]
    assert names(tab) == expected
    tab.reload()
    assert names(tab) == expected
    tab.get_by_role("link", name="Müller, Anna").click()
    tab.wait_for_url("**/0723.html")
    tab.go_back()
    assert names(tab) == expected
    tab.get_by_role("link", name="IT", exact=True).click()
    tab.wait_for_url("**/it/index.html?*")
    assert (names(tab), tab.input_value("[name=text]")) == (expected, "er")


def test_an_address_with_nonsense_shows_the_whole_list(tab, federation):
    for page in ("index.html", "list.html"):
        visit(tab, federation, f"{page}?list=../x&club=none&group=x&sort=-y&text=%20,#%")
        expect(tab.locator("tbody tr:visible")).to_have_count(len(SEARCHES))


def test_another_language_keeps_the_period(tab, federation):
    visit(tab, federation, "players/0723.html")
    tab.locator("summary", has_text="March 2024").click()
    tab.get_by_role("link", name="FR", exact=True).click()
    expect(tab.locator("details[open] summary", has_text="mars 2024")).to_be_in_viewport()


def test_earlier_lists_are_browsed(tab, federation):
    visit(tab, federation, "lists.html")
    tab.get_by_role("link", name="March 2024").click()
    expect(tab.locator("h1")).to_have_text("Rating list March 2024")
    tab.get_by_label(SEARCH).fill("1300001")
    tab.locator("[name=list]").select_option("2024-01")
    for _ in range(2):
        expect(tab.locator("h1")).to_have_text("Rating list January 2024")
        cells = tab.locator("tbody tr:visible td").all_inner_texts()
        assert cells == ["2", "Müller, Anna", CLUB, "0723", "1840", "", "0"]
        tab.reload()


def test_head_to_head_has_the_games_that_were_played(tab, federation):
    visit(tab, federation, "players/7231.html")
    tab.get_by_role("main").get_by_role("link", name="Head-to-head").click()
    expect(tab.locator("#opponents td:first-child")).to_have_text(["Müller, Anna", "Åberg, Søren"])
    tab.get_by_label("Opponent").fill("mueller")
    tab.keyboard.press("Enter")
    for _ in range(2):
        expect(tab.locator("#score")).to_have_text("1½ : 1½")
        rows = tab.locator("#meetings tbody tr").all_inner_texts()
        assert [row.split("\t") for row in rows] == [
            ["03.03.2024", "Rematch", "Black", "1 : 0"],
            ["03.03.2024", "Rematch", "White", "½ : ½"],
            ["14.01.2024", "Round robin", "Black", "0 : 1"],
        ]
        tab.reload()
    visit(tab, federation, "head-to-head.html?a=A9&b=7231")
    expect(tab.get_by_text("They have not met")).to_be_visible()


def calculated(tab, site, rating, k, games):
    """Each game's points, and the new rating."""
    written = "+".join(f"{opponent}_{score}" for opponent, score in games)
    visit(tab, site, f"calculator.html?rating={rating}&k={k}&games={written}")
    points = tab.locator("#games output > span").all_text_contents()
    return [Decimal(each) for each in points], int(tab.inner_text("#new-rating"))


def test_the_calculator_agrees_with_a_plain_calculation(tab, federation):
    games = [(opponent, score) for opponent in range(100, 3500, 53) for score in (0, 0.5, 1)]
    for rating, k, played in [(1850, 28, games), (2431, 16, games), (1500, 1, [(1500, 0)])]:
        hundredths = [arithmetic.game_hundredths(k, rating, *game) for game in played]
        assert calculated(tab, federation, rating, k, played) == (
            [Decimal(each) / 100 for each in hundredths],
            arithmetic.round_half_up(rating + sum(hundredths) / 100),
        )


def test_the_calculator_keeps_fides_cap_limit_and_rounding(tab, fide_site):
    many = [(opponent, score) for opponent in range(1400, 2500, 47) for score in (0, 0.5, 1)]
    for rating, k, games in [(1900, 40, many), (1900, 20, many[:9]), (1500, 1, [(1500, 0)])]:
        points = [
            min(k, 700 // len(games))
            * (Decimal(score) - fide_arithmetic.expected_score(max(-400, min(400, rating - other))))
            for other, score in games
        ]
        new_rating = rating + fide_arithmetic.rounded(sum(points))
        assert calculated(tab, fide_site, rating, k, games) == (points, new_rating)


def test_the_calculator_starts_from_a_players_rating_and_the_k_to_come(tab, federation):
    visit(tab, federation, "players/0723.html")
    rating = int(tab.inner_text("#rating"))
    tab.get_by_role("link", name="Calculate with your own results").click()
    # A junior, but one who has been above 1850.
    expect(tab.get_by_label("K factor")).to_have_value("28")
    tab.get_by_label("Opponent’s rating or name").fill("ivanov")
    tab.get_by_role("button", name="Ivanov, Yuri").click()
    tab.get_by_role("button", name="Add a game").click()
    tab.keyboard.type("2200")
    tab.locator("#games select").last.select_option(label="Draw")
    tab.reload()
    points = sum(arithmetic.game_hundredths(28, rating, *each) for each in [(1500, 1), (2200, 0.5)])
    assert tab.inner_text("#new-rating") == str(arithmetic.round_half_up(rating + points / 100))
    tab.get_by_label("Your rating").fill("abc")
    expect(tab.locator("#result")).to_be_hidden()


def test_without_a_script_the_list_is_whole_and_other_pages_say_so(browser, federation):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto((federation / "en/index.html").as_uri())
        assert len(names(tab)) == len(SEARCHES)
        tab.goto((federation / "en/calculator.html").as_uri())
        assert "needs JavaScript" in tab.inner_text("main")


def test_a_club_prints_with_every_column_and_no_menu(tab, federation):
    visit(tab, federation, "clubs/Bern.html")
    tab.set_viewport_size({"width": 600, "height": 800})
    tab.emulate_media(media="print")
    assert tab.locator("nav:visible, button:visible").count() == 0
    assert tab.locator("thead th:visible").count() == tab.locator("thead th").count()


@pytest.mark.parametrize("language", ["de", "fr", "it"])
def test_no_page_is_wider_than_a_small_phone(tab, federation, language):
    tab.set_viewport_size({"width": 320, "height": 640})
    for address in PAGES:
        visit(tab, federation, address, language)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 320, address


def axe_faults(tab, site, addresses):
    axe, faults = machine.axe_script(), []
    for address in addresses:
        visit(tab, site, address)
        tab.evaluate(axe)
        # To preload the style sheet, axe would have to fetch it from the disk.
        found = tab.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        faults += [(address, each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
    return faults


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1200, "light")])
def test_axe_finds_no_fault(tab, federation, width, scheme):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(color_scheme=scheme)
    assert axe_faults(tab, federation, PAGES) == []


def test_axe_finds_no_fault_in_what_only_a_fide_series_has(tab, fide_site):
    addresses = ("list.html?list=2024-03", "players/A.html#list-2024-02", "players/I.html")
    assert axe_faults(tab, fide_site, addresses) == []
