"""What is taken back leaves no trace in K (Art. 10.4), and a merge can be taken back."""

import pytest

MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}


def careers(office, code):
    query = "select rating, peak, k from rating_history where member_code = $code order by list_id"
    return office.rows(query, code=code)[1:]


def test_an_introduction_is_revoked_and_filed_again_lower(office):
    office.open_with(A=1800)
    office.register("N")
    office.decide("D1", "introduce", member_code="N", value=1950)
    office.publish("2024-03")
    office.decide("D2", "revoke", value="D1")
    office.decide("D3", "introduce", member_code="N", value=1590)
    office.publish("2024-05")
    office.decide("D4", "adjust", member_code="N", value=300)
    office.publish("2024-07")
    office.decide("D5", "revoke", value="D4")
    office.publish("2024-09")
    assert careers(office, "N") == [(1590, 1590, 36), (1890, 1890, 36), (1590, 1590, 36)]


@pytest.mark.parametrize(
    ("rating", "sent", "mended", "expected"),
    [
        (1840, "1-0", "1/2-1/2", [(1858, 1858, 36), (1858, 1858, 24), (1840, 1840, 36)]),
        (2195, "1-0", "0-1", [(2207, 2207, 24), (2207, 2207, 16), (2183, 2195, 24)]),
        (1840, "1/2-1/2", "1-0", [(1840, 1840, 36), (1840, 1840, 36), (1858, 1858, 24)]),
    ],
)
def test_a_corrected_result_corrects_the_peak(office, rating, sent, mended, expected):
    office.open_with(J=rating, B=rating)
    office.register("J", birth_date="2010")
    office.play(f"J B {sent}")
    office.publish("2024-05")
    office.report(f"J B {mended}")
    office.publish("2024-09")
    assert careers(office, "J") == [*expected, expected[-1]]


def test_a_true_peak_outlasts_the_correction_of_another_result(office):
    office.open_with(J=1840, B=1840, C=1858)
    office.register("J", birth_date="2010")
    office.play("J B 1-0")
    office.play("J C 1-0", tournament_id="T2", **MARCH)
    office.publish("2024-05")
    office.report("J C 0-1", tournament_id="T2")
    office.publish("2024-07")
    assert careers(office, "J")[-1] == (1846, 1858, 24)


def test_a_correction_gives_qualifying_games_to_a_member_who_had_none(office):
    office.open_with(A=1800)
    office.register("N")
    office.play(*[("A - 1/2-1/2", {"black_code": "", "black_name": "Neu, N."})] * 7)
    office.publish("2024-03")
    office.decide("D1", "link", member_code="N", tournament_id="T1", value="Neu, N.")
    office.publish("2024-05")
    assert office.points("2024-05", "entry") == {"N": 1800}


def test_a_revoked_merge_gives_each_code_its_rating_peak_and_games_back(office):
    office.open_with(kept=1800, dropped={"rating": 2000, "peak": 2300}, B=2000, C=1800)
    office.decide("M1", "merge", member_code="dropped", value="kept")
    office.play("dropped B 1-0", "kept C 1-0")
    office.publish("2024-03")
    office.decide("R1", "revoke", value="M1")
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"kept": 1812, "dropped": 2008, "B": 1988, "C": 1788}
    assert careers(office, "kept")[-1] == (1812, 1812, 24)
    assert office.rows("from players where merged_into is not null") == []
    assert office.review_kinds() == []

    office.report("dropped B 0-1", "kept C 1-0")
    office.publish("2024-07")
    assert office.points("2024-07", "correction") == {"dropped": -16, "B": 24}
    assert office.command("verify").code == 0


def test_a_code_that_took_the_others_rating_leaves_the_list_again(office):
    office.open_with(rated=1500, B=1500)
    office.register("blank")
    office.decide("M1", "merge", member_code="rated", value="blank")
    office.play("rated B 1-0")
    office.publish("2024-03")
    office.decide("R1", "revoke", value="M1")
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"rated": 1512, "B": 1488}
    assert office.review_kinds() == []


def test_points_that_were_booked_to_the_kept_code_are_pointed_out(office):
    office.open_with(kept=1800, dropped=1800)
    office.decide("M1", "merge", member_code="dropped", value="kept")
    office.decide("D1", "deduct", member_code="dropped", value=10)
    office.publish("2024-03")
    office.decide("R1", "revoke", value="M1")
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"kept": 1790, "dropped": 1800}
    assert office.review_kinds() == ["merge_revoked"]


def test_merges_are_revoked_from_the_last_and_a_lapsed_revocation_can_be_filed_again(office):
    office.open_with(A=1700, B=1800, C=1900)
    office.decide("M1", "merge", member_code="A", value="B")
    office.publish("2024-03")
    office.decide("M2", "merge", member_code="B", value="C")
    office.publish("2024-05")
    office.decide("R1", "revoke", value="M1")
    office.publish("2024-07")
    assert (office.ratings("2024-07"), office.review_kinds()) == ({"C": 1900}, ["decision_lapsed"])
    office.decide("R2", "revoke", value="M2")
    office.decide("R3", "revoke", value="M1")
    office.publish("2024-09")
    assert office.ratings("2024-09") == office.ratings("2024-01")


def test_points_of_a_revoked_time_on_the_list_are_not_booked_back_to_the_next(office):
    office.open_with(A=1950)
    office.register("N")
    office.decide("D1", "introduce", member_code="N", value=1950)
    office.decide("D2", "deduct", member_code="N", value=100)
    office.play("N A 1-0")
    office.publish("2024-03")
    for revoked in ("D1", "D2"):
        office.decide(f"R{revoked}", "revoke", value=revoked)
    office.decide("D3", "introduce", member_code="N", value=1590)
    office.publish("2024-05")
    office.decide("D4", "exclude", tournament_id="T1")
    office.publish("2024-07")
    assert careers(office, "N") == [(1590, 1590, 36)] * 2
    assert office.ratings("2024-07")["A"] == 1950


def test_a_code_does_not_keep_a_withdrawn_rating_when_its_merge_is_revoked(office):
    office.open_with(kept=1800)
    office.register("N")
    office.send(
        [{"member_code": "N", "source": "FIDE", "rating": 2250, "valid_from": "2024-01-01"}]
    )
    office.publish("2024-03")
    office.decide("M1", "merge", member_code="N", value="kept")
    office.publish("2024-05")
    office.decide("W1", "withdraw", value="foreign_ratings:N")
    office.decide("R1", "revoke", value="M1")
    office.publish("2024-07")
    office.publish("2024-09")
    assert office.ratings("2024-09") == {"kept": 1800}
