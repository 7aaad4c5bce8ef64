import pytest

from tests.club import prepare_club


@pytest.fixture
def explain(prepared):
    office = prepared(prepare_club)

    def run(*arguments):
        done = office.command("explain", *arguments)
        return " ".join((done.out + done.err).split())

    return run


def test_every_game_is_explained_and_the_sum_is_the_rating(explain):
    text = explain("anna MUELLER", "--list", "2024-03")
    for part in (
        "K = 24. Neither a junior nor new to the list (Art. 10.4).",
        "1 Keller, Bruno 1800 FSE 1 0.5000 12.00",
        "2 Gast, Gerd 2000 FIDE, as stated ½ 0.2398 6.25",
        "3 Rossi, Gina Forfeited, or not to be rated (Art. 6.1)",
        "4 Ungelistet, Nora 1 Opponent with no usable rating",
        "Time control too short (Art. 5.2)",
        "Old rating 1800.00 Sum of the games (Art. 10.1) 18.25 Rounding (Art. 10.1) -0.25",
        "New rating 1818.00",
    ):
        assert part in text


def test_corrections_deductions_and_the_minimum_gain_have_their_articles(explain):
    assert "Correction of list 2024-03 (Art. 2.4, tournament T1) -12.00" in explain("8")
    assert "Deduction (Art. 8.1, decision D1) -10.00 New rating 1778.00" in explain("2")
    assert "0.60 Minimum gain (Art. 10.3)" in explain("../10")


def test_a_newcomer_learns_what_is_missing(explain):
    text = explain("Ungelistet")
    assert "Müller, Anna 1800 FSE 0 Counts towards a first rating" in text
    assert "1 of the 7 qualifying games for a first rating are played, and 6 missing" in text


def test_a_name_must_fit_one_member(explain):
    assert explain("muller").startswith("2 members fit muller. Give the code: 1 Müller, Anna")
    for spelling in ("O'Brien; --", "obrien", "O Brien", "Brien", "007"):
        assert "member 7" in explain(spelling)
    assert explain("Verborgen").startswith("No member has")
    assert explain("1", "--list", "2030-01").startswith("List 2030-01 is not published")


def test_a_first_rating_and_a_struck_member(office):
    idle = {"rating": 1500, "last_game": "2019-01-01"}
    office.open_with(A=1800, idle=idle, struck={"rating": 1500, "status": "struck"})
    office.register("N")
    office.play(*["N A 1/2-1/2"] * 7)
    office.publish("2024-03")
    office.publish("2024-05")
    first = office.command("explain", "N", "--list", "2024-03").out
    assert "3.5 of 7, against a mean of 1800.0. That is a performance of 1800 (+0)." in first
    assert (
        "with list 2024-03. No game counted for 5 years (Art. 4.1)."
        in office.command("explain", "idle").out
    )
    assert (
        "struck already on the list that was taken over" in office.command("explain", "struck").out
    )


def codes_with_zeros(office):
    office.open_with(**dict.fromkeys(["0A1", "B2", "0B2", "0C3", "00C3", "0"], 1800))
    office.publish("2024-01")


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("A1", "member 0A1\n"),
        (" 00a1", "member 0A1\n"),
        ("b2", "member B2\n"),
        ("0b2", "member 0B2\n"),
        ("00", "member 0\n"),
        ("C3", "2 members fit C3"),
        ("A01", "No member has"),
        (" ", "No member has"),
    ],
)
def test_leading_zeros_count_only_where_they_tell_members_apart(prepared, asked, said):
    done = prepared(codes_with_zeros).command("explain", asked)
    assert said in done.out + done.err


def test_nobody_is_erased_for_a_code_that_is_only_alike(office):
    codes_with_zeros(office)
    assert "0 members fit A1" in office.command("erase", "A1", "--yes").err
