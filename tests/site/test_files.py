"""What the site's files hold, and what they must not."""

import json
import os
import re
import shutil
from datetime import date
from urllib.parse import unquote

from ratingcore.site import build, phrases
from tests.club import PRIVATE, prepare_club
from tests.fide.offices import run
from tests.operations.stored import unpack_home
from tests.site.sites import shown


def texts(site, *suffixes):
    return {
        path: path.read_text(encoding="utf-8")
        for path in sorted(site.rglob("*"))
        if path.suffix in suffixes
    }


def test_nothing_private_is_in_any_file(site):
    for path, text in texts(site, ".html", ".json", ".csv", ".js").items():
        assert not [secret for secret in (*PRIVATE, '"D1"', "8.1)") if secret in text], path
    assert {path.stem for path in site.glob("it/players/*")} == {
        "1",
        "2",
        "3",
        "5",
        "6",
        "7",
        "_2E_2E_2F10",
    }


def test_every_link_leads_to_a_file_of_the_site_and_names_stay_text(site):
    for path, text in texts(site, ".html").items():
        assert "<img" not in text
        for link in re.findall(r'(?:href|src)="([^"#?]+)', text):
            target = (path.parent / unquote(link)).resolve()
            assert link == "data:," or (target.is_file() and target.is_relative_to(site)), (
                path,
                link,
            )


def test_a_players_json_adds_up(site):
    player = json.loads((site / "api/players/1.json").read_bytes())
    period = player["periods"][1]
    points = [row["points"] or 0 for row in period["games"] + period["bookings"]]
    assert period["previous_rating"] + sum(points) == period["rating"] == player["rating"] == 1818


def test_a_tournaments_verdict_is_given_in_each_language(site):
    reasons = {
        "de": "Bedenkzeit zu kurz",
        "fr": "Cadence trop rapide",
        "it": "troppo breve",
        "en": "too short",
    }
    for language, reason in reasons.items():
        page = (site / language / "tournaments/blitz.html").read_text(encoding="utf-8")
        assert f'<html lang="{language}">' in page
        assert reason in page


def test_each_phrase_has_the_same_places_in_every_language():
    for key, translations in phrases.phrases().items():
        assert (
            len({tuple(sorted(re.findall(r"{\d}", text))) for text in translations.values()}) == 1
        ), key


def test_a_new_build_drops_old_pages_and_spares_a_strangers_folder(prepared, tmp_path):
    office, site = prepared(prepare_club), tmp_path / "site"
    office.today = "2024-04-30"
    office.command("site", "--out", site)
    assert (site / "de/players/8.html").exists()
    office.today = "2024-05-01"
    # As a build leaves it that is killed while it removes the old pages
    (site / ".replaced").mkdir()
    (site / "fr").rename(site / ".replaced/fr")
    (site / "robots.txt").write_text("the web server's")
    office.command("site", "--out", site)
    assert not list(site.rglob("players/8.html"))
    assert (site / "fr/index.html").exists()
    assert (site / "robots.txt").read_text() == "the web server's"
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("mine")
    assert office.command("site", "--out", tmp_path / "mine").code == 1
    assert (tmp_path / "mine/index.html").read_text() == "mine"


def test_a_very_active_players_history_is_split_into_light_pages(office, tmp_path):
    office.open_with(A=1800, B=1800)
    office.register("B", last_name="von Allmen-Schwarzenbach", first_name="Marie-Thérèse")
    for month in range(1, 12, 2):
        day = date(2024, month, 5)
        office.play(
            *["A B 1-0", "A B 0-1"] * 100, tournament_id=f"T{month}", start_date=day, end_date=day
        )
    office.publish("2025-01")
    office.command("site", "--out", tmp_path / "site")
    pages = [path.read_bytes() for path in (tmp_path / "site/fr/players").glob("A*")]
    assert sum(page.count(b"von Allmen") for page in pages) == 1200
    shared = sum(path.stat().st_size for path in (tmp_path / "site").glob("site.*"))
    assert max(map(len, pages)) + shared < 200_000


def test_several_processes_write_the_same_pages(site, prepared, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "PLAYERS_A_PROCESS", 3)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    shared = tmp_path / "site"
    assert prepared(prepare_club).command("site", "--out", shared).code == 0
    built, alone = (list(texts(each, ".html", ".json", ".js").values()) for each in (shared, site))
    assert built == alone


def test_a_guest_whom_matching_would_take_for_a_hidden_member_has_no_name(office, tmp_path):
    office.open_with(A=1800)
    office.send([{"member_code": "N", "last_name": "Sørensen", "first_name": "Ida"}])
    guests = ("Dr. Ida Sorensen", "Gerd Gast")
    office.play(*(("A - 1-0", {"black_code": "", "black_name": name}) for name in guests))
    office.publish("2024-03")
    office.command("site", "--out", tmp_path / "site")
    games = json.loads((tmp_path / "site/api/tournaments/T1.json").read_bytes())["games"]
    assert [game["black_name"] for game in games] == [None, "Gerd Gast"]


def test_a_list_has_one_name_with_its_month_in_words(site):
    names = {"de": "Mai 2024", "fr": "mai 2024", "it": "maggio 2024", "en": "May 2024"}
    for language, name in names.items():
        for page in ("index", "top", "downloads", "lists", "players/1", "clubs/Bern"):
            assert name in shown(site / language / f"{page}.html"), (language, page)
    for path in site.rglob("*.html"):
        other_names = re.findall(r"\b(?:\d{4}-\d\d|\d/\d{4})\b", shown(path))
        assert other_names == (["2/2024"] if path.name == "how.html" else []), path


def test_the_release_of_format_1_gets_every_page(site, office, tmp_path):
    shutil.rmtree(office.home.root)
    unpack_home(1, office.home)
    office.today = "2024-05-11"
    assert office.command("site", "--out", tmp_path / "old").code == 0
    old, new = ({p.relative_to(top) for p in top.rglob("*")} for top in (tmp_path / "old", site))
    assert old == new


def test_an_opening_list_alone_has_pages_and_no_chart_of_one_dot(office, tmp_path):
    office.open_with(A=1800)
    run(office, "2024-01-20")
    assert office.command("site", "--out", tmp_path / "site").code == 0
    page = (tmp_path / "site/en/players/A.html").read_text(encoding="utf-8")
    assert "1800" in page
    assert "<svg" not in page
