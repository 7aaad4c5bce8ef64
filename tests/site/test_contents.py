"""Crosstables, clubs, tournaments that wait, and the page on the rules."""

import json
import re
from statistics import mean

from tests.club import prepare_club
from tests.reference.arithmetic import CURVE, game_hundredths, round_half_up
from tests.site.sites import HIDDEN, RATINGS, ROUND_ROBIN, provided, shown

CLUB_PAGE = "clubs/_C3_89checs_20_26_20Co_20_2F_20Gen_C3_A8ve.html"


def games_of(player):
    return [(black, score) for white, black, score in ROUND_ROBIN if white == player] + [
        (white, 1 - score) for white, black, score in ROUND_ROBIN if black == player
    ]


def performance(games):
    above = CURVE.inv_cdf(mean(score for _, score in games))
    return round_half_up(mean(RATINGS[opponent] for opponent, _ in games) + above)


def crosstable(site, tournament):
    return json.loads((site / f"api/tournaments/{tournament}.json").read_bytes())["crosstable"]


def test_a_crosstable_has_each_players_rating_score_performance_and_change(federation):
    lines = {line["member_code"]: line for line in crosstable(federation, "robin")}
    for code, k in {"0723": 36, "7231": 28, "A1": 28}.items():
        games = games_of(code)
        change = sum(game_hundredths(k, RATINGS[code], RATINGS[who], got) for who, got in games)
        assert [lines[code][key] for key in ("rating", "score", "performance", "change")] == [
            RATINGS[code],
            sum(score for _, score in games),
            performance(games),
            change / 100,
        ]
    page = shown(federation / "en/tournaments/robin.html")
    assert "2 Müller, Anna 1840 4w1 5b½ 3w1 1w0 2½" in page


def test_a_hidden_member_is_a_line_with_only_a_score(federation):
    guest, _, hidden, *_ = crosstable(federation, "robin")
    told = {key: value for key, value in hidden.items() if value}
    assert told == {"number": 3, "score": 2.5}
    # The guest has no page that tells the hidden member's rating, and the performance must not.
    assert (guest["name"], guest["rating"], guest["change"]) == ("Gast, Gerd", 2100, None)
    assert guest["performance"] == performance([g for g in games_of("guest") if g[0] != "H"])
    assert "1937" not in shown(federation / "en/tournaments/robin.html")


def test_a_forfeit_scores_but_makes_no_performance(federation):
    anna = next(line for line in crosstable(federation, "match") if line["member_code"] == "0723")
    assert (anna["score"], anna["performance"]) == (1.5, None)


def test_no_page_or_data_file_tells_of_a_hidden_member(federation):
    paths = [*federation.rglob("*.html"), *federation.rglob("*.js")]
    for path in [*paths, *federation.glob("api/tournaments/*"), federation / "api/pending.json"]:
        text = path.read_text("utf-8")
        assert not [secret for secret in (*HIDDEN, '"H"') if secret in text], path
    assert [row[1] for row in provided(federation, "lists/2024-01")[:4]] == [1, 2, 3, 4]


def test_tournaments_that_wait_are_listed_with_their_state(federation):
    page = shown(federation / "en/tournaments.html")
    assert "Late Open 02.03.2024 – 03.03.2024 Results awaited" in page
    assert "Odd Cup 02.03.2024 – 03.03.2024 Held for checking" in page
    assert "Summer Open 06.07.2024 – 07.07.2024 Announced" in page
    assert "Open trip 27.04.2024 – 08.05.2024 Results awaited" in page
    published = json.loads((federation / "api/tournaments.json").read_bytes())
    assert [each["tournament_id"] for each in published] == ["match", "robin"]


def test_a_club_has_a_page_with_its_own_places(federation):
    page = shown(federation / "en" / CLUB_PAGE)
    assert re.findall(r"(\d) (\w+), \w+ ", page) == [
        ("1", "Rueegg"),
        ("2", "Müller"),
        ("3", "Åberg"),
    ]
    assert len(list(federation.glob("en/clubs/*"))) == 2


def test_the_page_on_ratings_has_the_numbers_of_the_lists_rulebook(federation):
    page = shown(federation / "en/how.html")
    assert "K = 28. Everyone else" in page
    assert "After 9 qualifying games" in page
    points = (game_hundredths(28, 1700, 1500, score) / 100 for score in (1, 0.5, 0))
    assert "+200 0.76 " + " ".join(f"{each:+.2f}" for each in points) in page


def test_members_with_no_rating_have_a_page_only_if_the_rulebook_says_so(site, prepared, tmp_path):
    assert not (site / "en/players/4.html").exists()
    office, out = prepared(prepare_club), tmp_path / "site"
    office.home.rulebook.write_text("[public]\nshow_unlisted = true")
    assert office.command("site", "--out", out).code == 0
    assert "Ungelistet, Nora Bern" in shown(out / "en/unlisted.html")
    assert "1 of the 7 qualifying games" in shown(out / "en/players/4.html")
    assert not any((out / f"en/players/{code}.html").exists() for code in "89")
