"""FIDE's own list is the authority, whenever it comes and however often."""

from ratingcore.stages.preview import preview
from tests.fide.offices import (
    FEBRUARY,
    MARCH,
    booked,
    ratings,
    run,
    send_fide_list,
    standard_only,
)

AS_OURS = {"A": 1810, "B": 1790, "C": 1600, "D": 2395}


def test_the_next_period_opens_from_fides_list_and_each_difference_is_one_row(prepared):
    office = prepared(standard_only)
    send_fide_list(office, "2024-02", A=(1830, 40), B=1790, D=2395, N=(1830, 40))
    office.play("A N 1-0", tournament_id="T2", **FEBRUARY)
    run(office, "2024-03-01")
    assert ratings(office, "fide", "2024-02") == AS_OURS
    assert booked(office, "fide", "2024-03") == [
        ("A", "official", 20, "2024-02"),
        ("C", "struck", -1600, "2024-02"),
        ("N", "entry", 1830, "2024-02"),
    ]
    assert ratings(office, "fide", "2024-03") == {"A": 1850, "B": 1790, "D": 2395, "N": 1810}

    send_fide_list(office, "2024-02", "revised_{}.txt", **AS_OURS | {"A": 1833})
    run(office, "2024-04-01")
    assert booked(office, "fide", "2024-04") == [
        ("A", "official", 3, "2024-02"),
        ("C", "entry", 1600, "2024-02"),
        ("N", "struck", -1810, "2024-02"),
    ]
    run(office, "2024-05-01")
    assert booked(office, "fide", "2024-05") == []
    assert office.command("verify").code == 0


def test_no_correction_is_booked_where_fide_has_had_the_last_word(prepared):
    office = prepared(standard_only)
    office.send(
        [{"member_code": "A", "source": "FIDE", "rating": 1790, "valid_from": "2024-02-01"}]
    )
    office.report("A B 0-1")
    run(office, "2024-03-01")
    assert booked(office, "fide", "2024-03") == [
        ("A", "official", -20, "2024-02"),
        ("B", "correction", 20, "2024-02"),
    ]


def test_a_rating_that_is_put_right_leaves_no_k_of_10_behind(prepared):
    office = prepared(standard_only)
    guest = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 2395}
    office.play(("D - 1-0", guest), tournament_id="T2", **FEBRUARY)
    run(office, "2024-03-01")
    query = "select rating, peak, k from rating_history where member_code = 'D' and list_id = $id"
    assert office.rows(query, id="2024-03") == [(2405, 2405, 10)]
    office.report(("D - 1/2-1/2", guest), tournament_id="T2")
    run(office, "2024-04-01")
    assert office.rows(query, id="2024-04") == [(2395, 2395, 20)]


def test_a_single_list_is_not_taken_until_its_name_says_its_kind(prepared):
    office = prepared(standard_only)
    heading = f"{'ID Number':<15}{'Name':<61}Fed Sex Tit  WTit OTit           FOA FEB24 Gms K  "
    player = f"{1300001:<15}{'LastA, FirstA':<61}{'SUI M':<37}1815  1   20 "
    path = office.home.inbox / "list.txt"
    path.write_text(f"{heading}B-day Flag\n{player}1980      \n")
    (refusal,) = office.load().refusals
    assert "standard" in refusal
    path.rename(path.with_name("standard.txt"))
    run(office, "2024-03-01")
    assert ratings(office, "fide", "2024-03") == {"A": 1815}


def test_live_ratings_give_the_next_rating_as_results_arrive(prepared):
    office = prepared(standard_only)
    office.today = "2024-02-12"
    office.play("B C 1/2-1/2", tournament_id="T2", **FEBRUARY)
    office.load()
    preview(office.home)
    # 190 points up, B should score 0.75.
    assert office.rows("from live_ratings where games > 0 order by all") == [
        ("2024-03", "B", 1785, 1),
        ("2024-03", "C", 1605, 1),
    ]
    assert office.rows("select max(list_id) from lists") == [("2024-02",)]


def test_decisions_take_effect_and_can_be_revoked(prepared):
    office = prepared(standard_only)
    office.decide("D1", "introduce", member_code="N", value=1700, decided_on="2024-02-05")
    office.decide("D2", "merge", member_code="C", value="B", decided_on="2024-02-05")
    office.decide("D3", "deduct", member_code="A", value=411, decided_on="2024-02-05")
    office.play("C D 0-1", tournament_id="T2", **FEBRUARY)
    run(office, "2024-03-01")
    # At the cap of 400, the lower player should score 0.08.
    assert ratings(office, "fide", "2024-03") == {"B": 1788, "D": 2397, "N": 1700}
    office.today = MARCH["end_date"]
    office.decide("D4", "revoke", value="D1")
    office.decide("D5", "revoke", value="D2")
    run(office, "2024-04-01")
    assert ratings(office, "fide", "2024-04") == {"B": 1790, "C": 1598, "D": 2397}
