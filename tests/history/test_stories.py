"""Every change has its story. Between players of 1800 with a K of 24, a game is worth 12."""

from decimal import Decimal

from ratingcore.api import Office
from tests.club import prepare_club
from tests.site.sites import shown

CORRECTIONS = """
    select member_code, tournament_id, opponent_code, points_before::int, points_after::int,
        decision_id, file
    from game_corrections where list_id = $id order by all
"""
CAUSES = "select member_code, tournament_id from rating_ledger where kind = 'correction'"


def explain(office, *arguments):
    return " ".join(office.command("explain", *arguments).out.split())


def test_each_corrected_game_has_its_own_cause_and_the_published_verdict_stays(office, tmp_path):
    office.open_with(A=1800, B=1800, C=1800, D=1800)
    office.play("A B 1-0", "C D 1/2-1/2")
    office.play("A C 1-0", tournament_id="T2", time_control="3+2")
    guest = {"black_code": "", "black_name": "Late, Comer"}
    office.play("A B 0-1", ("D - 1-0", guest), tournament_id="T3")
    office.publish("2024-03")

    office.report("A B 0-1", "C D 1/2-1/2")
    office.decide("D1", "accept", tournament_id="T2")
    office.decide("D2", "link", tournament_id="T3", member_code="C", value="Late, Comer")
    draft = office.draft("2024-05")
    looked = explain(office, "A", "--draft", draft.release_id)
    office.publish("2024-05")
    assert office.rows(CORRECTIONS, id="2024-05") == [
        ("A", "T1", "B", 12, -12, None, "T1.csv"),
        ("A", "T2", "C", None, 12, "D1", None),
        ("B", "T1", "A", -12, 12, None, "T1.csv"),
        ("C", "T2", "A", None, -12, "D1", None),
        ("C", "T3", "D", None, -12, "D2", None),
        ("D", "T3", "C", None, 12, "D2", None),
    ]
    # A and C have two causes each, so their ledger rows name neither.
    assert dict(office.rows(CAUSES)) == {"A": None, "B": "T1", "C": None, "D": "T3"}
    text = explain(office, "A")
    for part in (
        "Corrected: Open (T1, list 2024-03). The cause is the file T1.csv.",
        "1 LastB, FirstB (1800) 1, worth +12.00 0, worth -12.00 -24.00",
        "The cause is decision D1.",
        "1, not rated 1, worth +12.00 12.00",
    ):
        assert (part in text, part in looked) == (True, True)
    assert "which is not published" in looked
    old = explain(office, "A", "--list", "2024-03")
    assert "Time control too short (Art. 5.2) Since list 2024-05, the tournament counts." in old

    assert office.command("site", "--out", tmp_path / "site").code == 0
    page = shown(tmp_path / "site/en/players/A.html")
    assert "Correction of the list of March 2024: Open" in page
    assert "LastB, FirstB Rd 1 · 1800 1, worth +12.00 0, worth -12.00 -24.00" in page
    ruled = shown(tmp_path / "site/en/tournaments/T2.html")
    assert "Not accepted" in ruled
    assert "Since list May 2024, the tournament counts." in ruled
    everything = "".join(path.read_text() for path in (tmp_path / "site").rglob("[AT]*.*"))
    assert ('"by_decision":true' in everything, "T1.csv" in everything, "D1" in everything) == (
        True,
        False,
        False,
    )

    office.decide("D3", "revoke", value="D1")
    office.decide("D4", "withdraw", value="results:T1")
    office.publish("2024-07")
    query = "select list_id, tournament_id, status_after, decision_id from verdict_changes"
    assert office.rows(f"{query} where tournament_id = 'T2'") == [
        ("2024-05", "T2", "accepted", "D1"),
        ("2024-07", "T2", "rejected", "D3"),
    ]
    assert {row[1::4] for row in office.rows(CORRECTIONS, id="2024-07")} == {
        ("T1", "D4"),
        ("T2", "D3"),
    }
    sums = """
        select member_code, sum(coalesce(points_after, 0) - coalesce(points_before, 0))::double
        from game_corrections where list_id = '2024-07' group by all
    """
    assert {c: p for c, p in office.rows(sums) if p} == office.points("2024-07", "correction")


def test_a_correction_is_not_laid_at_a_tournament_that_did_not_cause_it(office):
    office.open_with(A=1800, B=1800, C=1800)
    office.play("A B 1-0")
    office.play(
        ("C - 1-0", {"black_code": "", "black_fide_id": 77}), "C B 1/2-1/2", tournament_id="T2"
    )
    office.publish("2024-03")
    office.send([{"fide_id": 77, "source": "FIDE", "rating": 1800, "valid_from": "2023-01-01"}])
    office.report("A B 0-1")
    office.publish("2024-05")
    assert dict(office.rows(CAUSES)) == {"A": "T1", "B": "T1", "C": None}
    assert "A rating or an estimate that it was rated with has changed." in explain(office, "C")


def test_the_commission_gives_estimates_where_nobody_is_rated(office):
    office.open_with(A=1800)
    office.register("J", "K", "L")
    office.play(*["J K 1-0", "J L 1/2-1/2"] * 4)
    office.decide("D1", "accept", tournament_id="T1")
    office.publish("2024-03")
    (advice,) = office.rows("select message from review_items where kind = 'counts_for_nobody'")
    assert "an estimate decision makes the games count" in advice[0]

    office.decide("D2", "estimate", tournament_id="T1", value=1300)
    office.decide("D3", "estimate", tournament_id="T1", member_code="L", value=1400)
    office.publish("2024-05")
    query = "select member_code, opponent_rating_after, verdict_after from game_corrections"
    assert set(office.rows(query)) == {
        *(("J", rating, "qualifying") for rating in (1300, 1400)),
        *((code, 1300, "qualifying") for code in "KL"),
    }
    # 6 of 8 against 1350 is 400 × erfinv(0.5) = 191 above them, and the cap is 150.
    assert office.ratings("2024-05") == {"A": 1800, "J": 1500}
    assert (
        "Qualifying games: 6.0 of 8, against a mean of 1350.0. "
        "That is a performance of 1541 (+191). "
        "The performance is capped at 150 above the mean (Art. 3.2). The first rating is 1500."
    ) in explain(office, "J")


def test_a_wrongly_entered_member_is_removed_and_fines_are_billed_until_they_are_revoked(office):
    office.open_with(A=1800, B=1800)
    office.register("F")
    office.send([{"member_code": "F", "source": "GER", "rating": 1700, "valid_from": "2023-01-01"}])
    office.play("A B 1-0")
    office.publish("2024-03")
    office.today = "2024-03-20"
    for code in "BF":
        office.decide(f"R{code}", "remove", member_code=code)
    office.decide("F1", "fine", tournament_id="T1", value="37,50")
    office.decide("F2", "fine", tournament_id="nowhere", value="10")
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"A": 1812}
    assert "A decision of the commission took the entry back." in explain(office, "F")
    assert office.review_kinds() == ["decision_lapsed"]

    office.today = "2024-05-20"
    office.decide("U1", "revoke", value="RB")
    office.decide("U2", "revoke", value="F1")
    office.report("A B 0-1")
    office.publish("2024-07")
    assert office.ratings("2024-07") == {"A": 1788, "B": 1812}
    assert office.rows("from fines") == [
        ("2024-05", "F1", "T1", "SK Aare", Decimal("37.50")),
        ("2024-07", "U2", "T1", "SK Aare", Decimal("-37.50")),
    ]
    (invoice,) = Office(office.home).invoice_letters("2024-05", office.home.root / "invoices")
    assert (invoice.name, invoice.amount_chf) == ("SK Aare", Decimal("37.50"))


def test_those_who_have_left_are_on_no_top_list(prepared):
    office = prepared(prepare_club)
    for view in ("top_lists", "biggest_gains"):
        assert not office.rows(f"from {view} where member_code in ('8', '9')")
    assert office.rows(
        "select place from top_lists where category = 'women' and list_id = '2024-05'"
    ) == [(1,), (2,)]
