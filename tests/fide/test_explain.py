"""`explain` in a FIDE series. The figures are worked out by hand, from FIDE's tables."""

import pytest

from tests.fide.club import prepare_fide_club


@pytest.fixture
def explain(prepared):
    office = prepared(prepare_fide_club)

    def run(member, *options, series="fide"):
        done = office.command("explain", member, "--series", series, *options)
        assert done.code == 0, done.err
        return " ".join(done.out.split())

    return run


def test_every_game_is_explained_and_the_sum_is_the_rating(explain):
    text = explain("A", "--list", "2024-02")
    for part in (
        "List 2024-02 (FIDE standard ratings)",
        "Rated from a start rating of 1800, with K = 20 (Art. 8.3.1, 8.3.3).",
        "1 LastB, FirstB 1800 our list 1 0.50 10.00",
        "2 LastD, FirstD 2395 our list ½ 0.08 8.40 The difference counts as 400 (Art. 8.3.1)",
        "Forfeited, or not to be rated (Art. 5.1)",
        "4 LastN, FirstN ½ Opponent unrated at the event\N{RIGHT SINGLE QUOTATION MARK}s start",
        "Rapid Open (R1, list 2024-02) The rate of play is not that of this list (Art. 1.1).",
        "Old rating 1800.00 Sum of the games (Art. 8.3.2) 18.40 Rounding (Art. 8.3.4) -0.40",
        "New rating 1818.00",
    ):
        assert part in text


def test_fides_figure_comes_before_the_games_that_are_rated_from_it(explain):
    # 1821 is 121 above 1700, so P is 0.66.
    text = explain("A")
    assert "start rating of 1821" in text
    assert "s list 2024-02 3.00 Sum of the games (Art. 8.3.2) 6.80" in text
    assert "Rounding (Art. 8.3.4) 0.20 New rating 1828.00" in text


def test_a_first_rating_is_worked_out(explain):
    # 3 of 5 against 8600 in all. With the draws, 4 of 7 against 12200.
    text = explain("N", "--list", "2024-02")
    for part in (
        "Qualifying games: 3 of 5, against a mean of 1720.0",
        "With 2 draws against 1800 added: 4 of 7, against a mean of 1743",
        "For 57%, table 8.1.1 gives +50, which makes 1793",
        "First rating (Art. 8.2) 1793.00",
        "K = 40 for events that start in 2024-02. New to the list, with fewer than 30 games",
    ):
        assert part in text


def test_an_unrated_member_sees_the_earlier_games_and_what_is_missing(explain):
    text = explain("U")
    assert "LastB, FirstB 1800 our list ½ Counts towards a first rating (Art. 7.1.4)" in text
    assert "1 of the 5 qualifying games for a first rating are played, and 4 missing" in text


def test_a_rating_below_the_floor_leaves_the_list(explain):
    fall = "-5.00 Fell below the rating floor (Art. 7.2.1) -1398.00 Not listed 0.00"
    assert fall in explain("L", "--list", "2024-02")
    assert "having left it with list 2024-02" in explain("L")


def test_a_correction_has_fides_article_and_a_decision_has_none(explain):
    text = explain("F")
    assert "Correction of list 2024-02 (Art. 9.1, tournament T2) 10.00" in text
    assert "Adjustment by the commission (decision D1) 7.00 New rating 2007.00" in text


def test_each_k_and_inactivity_have_their_reason(explain):
    assert "K = 10 for events that start in 2024-03. The rating has once reached" in explain("T")
    assert "With 40 rated games in this list, K is at most 17" in explain("G", "--list", "2024-02")
    assert "Inactive: no rated game in 12 lists" in explain("I")
    assert "Inactive" not in explain("A")


def test_rapid_starts_from_the_standard_rating(explain):
    text = explain("C", "--list", "2024-02", series="fide_rapid")
    assert "(FIDE rapid ratings)" in text
    assert "rules for rapid and blitz (Art. 7.2.1) 1600.00" in text
    assert "Sum of the games (Art. 8.3.2) 20.00 New rating 1620.00" in text


@pytest.mark.parametrize(
    ("language", "capped", "outcome"),
    [
        ("de", "Die Differenz zählt als 400", "Neue Wertung"),
        ("fr", "écart compte pour 400", "Nouveau classement"),
        ("it", "La differenza conta come 400", "Nuovo punteggio"),
    ],
)
def test_another_language_leaves_no_english(explain, language, capped, outcome):
    text = explain("A", "--list", "2024-02", "--language", language)
    assert capped in text
    assert f"{outcome} 1818.00" in text
    swiss = explain("A", "--language", language, series="fse")
    assert outcome in swiss
    assert not {"the", "list", "member", "rating", "opponent"} & set(f"{text} {swiss}".split())
