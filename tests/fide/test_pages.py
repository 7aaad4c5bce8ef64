"""The public pages and the simulation report of a FIDE series."""

import json
import re
from decimal import Decimal

import pytest

from tests.fide.club import MARKUP_NAME, prepare_fide_club
from tests.reference.fide.arithmetic import DP
from tests.site.sites import built, provided, shown

SWISS = re.compile(
    r"Führungsliste|Liste de classement|Lista di classifica|Rating list|\b(SSB|FSE|FSS)\b"
    r"|[Aa]rt\. (10\.|2\.4|3\.|5\.2|6\.[34])|\b\d/2024"
)


@pytest.fixture
def site_of(prepared, tmp_path_factory):
    return lambda series: built(prepared, tmp_path_factory, prepare_fide_club, series)


def test_no_page_has_a_swiss_word_a_dead_link_or_a_users_markup(site_of):
    site = site_of("fide")
    for path in site.rglob("*.html"):
        page = path.read_text("utf-8")
        assert not SWISS.search(shown(path)), path
        assert "<img" not in page, path
        for link in set(re.findall(r'(?:href|src)="([^"#?]+)', page)) - {"data:,"}:
            assert (path.parent / link).is_file(), (path, link)
    assert MARKUP_NAME in shown(site / "de/players/X.html")
    assert "D1" not in shown(site / "en/players/F.html")


def test_a_players_page_explains_each_game_in_each_language(site_of):
    site = site_of("fide")
    sums = {
        "de": "Summe der Partien (Art. 8.3.2) +18.40 Rundung (Art. 8.3.4)",
        "fr": "Somme des parties (art. 8.3.2) +18.40 Arrondi (art. 8.3.4)",
        "it": "Somma delle partite (art. 8.3.2) +18.40 Arrotondamento (art. 8.3.4)",
        "en": "Sum of the games (Art. 8.3.2) +18.40 Rounding (Art. 8.3.4)",
    }
    for language, total in sums.items():
        assert total in shown(site / language / "players/A.html")
    assert "400 (Art. 8.3.1) 2395 our list ½ 0.08 +8.40" in shown(site / "en/players/A.html")
    assert "gives +50, which makes 1793" in shown(site / "en/players/N.html")

    last = json.loads((site / "api/players/A.json").read_bytes())["periods"][-1]
    assert last["starts"] == {"T4": {"rating": 1821, "k": 20}}
    assert [row["points"] for row in last["games"] + last["bookings"]] == [6.8, 3, 0.2]
    assert (last["previous_rating"], last["rating"]) == (1818, 1828)


def test_an_inactive_player_is_listed_with_no_place(site_of):
    site = site_of("fide")
    assert "LastI, FirstI inactive I 2500 0 1 LastT, FirstT" in shown(site / "en/index.html")
    assert "LastI" not in shown(site / "en/top.html")


def test_each_series_has_its_own_events_and_ratings(site_of):
    sites = {series: site_of(series) for series in ("fse", "fide", "fide_rapid")}
    events = {name: {p.stem for p in site.glob("en/tournaments/*")} for name, site in sites.items()}
    assert (events["fide"], events["fide_rapid"]) == ({"T1", "T2", "T3", "T4"}, {"R1"})
    assert "FIDE rapid ratings March 2024" in shown(sites["fide_rapid"] / "en/index.html")
    assert "1 LastC, FirstC C 1620" in shown(sites["fide_rapid"] / "en/index.html")
    assert "Führungsliste" in shown(sites["fse"] / "de/index.html")


def test_an_earlier_list_is_that_of_its_series(site_of):
    standard, rapid = (provided(site_of(each), "lists/2024-01") for each in ("fide", "fide_rapid"))
    assert [row[:4] for row in standard[:2]] == [["I", None, None, 2500], ["T", 1, None, 2450]]
    assert [row[:4] for row in rapid] == [["A", 1, None, 1600]]


def test_a_crosstable_has_the_ratings_at_the_start_and_the_performance_by_fides_table(site_of):
    def lines(tournament):
        found = json.loads((site_of("fide") / f"api/tournaments/{tournament}.json").read_bytes())
        return {line["member_code"]: line for line in found["crosstable"]}

    # A went on from FIDE's own 1821, and not from our 1818.
    assert (lines("T4")["A"]["rating"], lines("T4")["A"]["change"]) == (1821, 6.8)
    # N scored 3 of 5 against 1800, 1800, 1600, 1600 and 1800.
    assert lines("T1")["N"]["performance"] == 1720 + DP[Decimal("0.6")]


def test_a_simulation_reports_on_the_series_that_is_asked_for(prepared, tmp_path):
    office = prepared(prepare_fide_club)
    rulebook, report = tmp_path / "trial.toml", tmp_path / "report.html"
    rulebook.write_text("[fide]\nk_standard = 30")
    done = office.command("simulate", "--series", "fide", "--rulebook", rulebook, "--out", report)
    assert done.code == 0, done.err
    text = shown(report)
    assert "History of fide under trial.toml" in text
    # D's draw, with a P of 0.92, costs 12.6 points in place of 8.4.
    assert "LastD, FirstD 2387 2382" in text
    # A goes on from FIDE's 1821 either way, and gains 10.2 in place of 6.8.
    assert "LastA, FirstA 1828 1831" in text
    assert "k_standard 20 30 players whose peak is below 2400" in text
    assert "Warning" not in text
    assert "D;LastD, FirstD;2387;2382;-5" in (tmp_path / "report-players.csv").read_text("utf-8")
