from datetime import date

from ratingcore.publish import release

ABROAD = {"kind": "foreign", "member_code": "A"}
GUEST = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 1800}


def decided(office, list_id):
    query = """
        select member_code, kind, points::double, decision_id from rating_ledger
        where list_id = $id and (decision_id is not null or kind in ('deduction', 'adjustment'))
    """
    return set(office.rows(query, id=list_id))


def test_each_decision_about_a_player_is_booked_and_its_revocation_reverses_it(office):
    office.open_with(A=1800, B=1800, S={"rating": 1500, "status": "struck"})
    office.register("N")
    office.decide("D1", "introduce", member_code="N", value=1100)
    office.decide("D2", "reinstate", member_code="S", value=1150)
    office.decide("D3", "deduct", member_code="A", value=10)
    office.decide("D4", "adjust", member_code="B", value=7)
    office.decide("D5", "adjust", member_code="B", value=100, decided_on="2024-03-10")
    office.decide("D6", "introduce", member_code="A", value=2000)
    office.publish("2024-03")
    assert decided(office, "2024-03") == {
        ("N", "entry", 1200, "D1"),
        ("S", "reinstatement", 1150, "D2"),
        ("A", "deduction", -10, "D3"),
        ("B", "adjustment", 7, "D4"),
    }
    assert office.review_kinds() == ["decision_lapsed"]
    for number in range(1, 6):
        office.decide(f"R{number}", "revoke", value=f"D{number}")
    office.publish("2024-05")
    assert office.ratings("2024-05") == office.ratings("2024-01")
    assert {row[3] for row in decided(office, "2024-05")} == {"R1", "R2", "R3", "R4"}


def test_a_decision_that_took_effect_and_the_opening_list_cannot_be_edited(office):
    office.open_with(A=1800)
    office.decide("D1", "deduct", member_code="A", value=10)
    office.publish("2024-03")
    office.decide("D1", "deduct", member_code="A", value=20)
    office.open_with(A=1900)
    done = office.command("run")
    assert done.code == 1
    assert "Decision D1 has taken effect" in done.err
    assert "The opening list cannot change" in done.err


def test_a_merged_code_leaves_the_list_and_then_means_the_kept_one(office):
    qualifying = {"qualifying_games": 4, "qualifying_score": 2, "qualifying_opponent_sum": 6400}
    half = {"status": "unlisted", **qualifying}
    office.open_with(
        kept=1800, dropped={"rating": 1900, "peak": 2300}, B=1800, rated=1500, H1=half, H2=half
    )
    office.register("blank")
    for number, (dropped, kept) in enumerate(
        [("dropped", "kept"), ("rated", "blank"), ("H1", "H2")]
    ):
        office.decide(f"D{number}", "merge", member_code=dropped, value=kept)
    office.play("dropped B 1-0")
    office.publish("2024-03")
    # The higher peak makes K 16, and eight qualifying games a first rating.
    assert office.ratings("2024-03") == {"kept": 1808, "B": 1788, "blank": 1500, "H2": 1600}
    assert office.points("2024-03", "merged") == {"dropped": -1900, "rated": -1500, "blank": 1500}
    assert office.rows("select merged_into from players where member_code = 'dropped'") == [
        ("kept",)
    ]
    office.report("dropped B 0-1")
    office.publish("2024-05")
    assert office.points("2024-05", "correction") == {"kept": -16, "B": 24}


def test_a_correction_follows_a_later_merge(office):
    office.open_with(kept=1900, dropped=1800, B=1800)
    office.play("dropped B 1-0")
    office.publish("2024-03")
    office.decide("D1", "merge", member_code="dropped", value="kept")
    office.report("dropped B 1/2-1/2")
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"kept": 1888, "B": 1800}


def test_a_review_item_keeps_its_id_and_can_be_dismissed(office):
    office.open_with(A=1800, S={"rating": 1800, "status": "struck"})
    office.play("S A 1-0")
    office.publish("2024-03")
    assert office.ratings("2024-03") == {"S": 1812, "A": 1788}
    ((item_id,),) = office.rows("select item_id from review_items")
    office.decide("D1", "dismiss", value=item_id)
    office.publish("2024-05")
    assert office.rows("select item_id, kind, is_open from review_items") == [
        (item_id, "reinstated", False)
    ]


def test_a_suppressed_name_leaves_every_byte_published_from_then_on(office):
    office.open_with(A=1800, B=1800)
    office.register("A", last_name="Geheimnis", birth_date="1987-06-05", fide_id=1399999)
    namesake = {"black_code": "", "black_name": "Geheimnis, FirstA"}
    office.play("A B 1-0", ("B - 1-0", namesake))
    office.publish("2024-03")
    office.decide("D1", "suppress", member_code="A")
    office.publish("2024-05")
    assert office.rows(
        "select last_name, birth_year, fide_id from players where member_code = 'A'"
    ) == [(None, None, None)]
    assert office.rows("select white_name, black_name from games order by round") == [
        (None, "LastB, FirstB"),
        ("LastB, FirstB", None),
    ]
    for name in (release.DATABASE, release.RECORD, "lists/2024-05/list.csv"):
        assert b"Geheimnis" not in (office.home.published / name).read_bytes()


def test_a_member_is_a_guest_before_joining_and_leaves_the_list_files_after_leaving(office):
    office.open_with(A=1800, gone=1800)
    office.register("gone", member_until="2024-03-31")
    office.register("joins", member_from="2024-04-30")
    office.play("joins A 1-0")
    office.play("joins A 1-0", tournament_id="T2", start_date="2024-03-01", end_date="2024-03-01")
    office.publish("2024-05")
    assert office.rows(
        "select list_id, verdict from game_verdicts where member_code = 'joins'"
    ) == [("2024-05", "qualifying")]
    assert "gone" in office.ratings("2024-05")
    files = [office.home.published / "lists" / each / "list.csv" for each in ("2024-03", "2024-05")]
    assert ["gone" in path.read_text() for path in files] == [True, False]


def test_missing_foreign_results_cost_three_k_once_and_are_refunded_once(office):
    office.open_with(A=1800)
    office.register("unlisted")
    for name in ("missing", "cancelled", "waived", "refused"):
        office.announce(name, **ABROAD)
    office.announce("newcomers", kind="foreign", member_code="unlisted")
    office.decide("D1", "exclude", tournament_id="cancelled")
    office.decide("D2", "waive", tournament_id="waived")
    (office.home.inbox / "refused.pdf").write_bytes(b"%PDF-1.7")
    office.publish("2024-05")
    assert decided(office, "2024-03") == {("A", "deduction", -72, None)}
    assert decided(office, "2024-05") == set()

    office.report(("A - 1-0", GUEST | {"black_fide_rating": 1728}), tournament_id="missing")
    office.publish("2024-07")
    assert office.ratings("2024-07") == {"A": 1740}
    assert office.rows("select billed_to, amount_chf from fees") == [("A", 20)]

    office.decide("D3", "waive", tournament_id="missing")
    office.publish("2024-09")
    assert decided(office, "2024-09") == {("A", "adjustment", 72, "D3")}
    office.decide("D4", "exclude", tournament_id="missing")
    office.publish("2024-11")
    assert decided(office, "2024-11") == {("A", "correction", -12, "D4")}


def test_appeals_are_in_time_up_to_the_last_day_of_each_deadline(office):
    office.open_with(A=1800)
    rejected = {"filed_on": "2024-03-20", "decided_on": "2024-04-01", "outcome": "rejected"}
    appeals = {
        "day 30": {"filed_on": "2024-04-11"},
        "day 31": {"filed_on": "2024-04-12"},
        "day 8": rejected | {"escalated_on": "2024-04-09"},
        "day 9": rejected | {"escalated_on": "2024-04-10", "final_outcome": "upheld"},
    }
    office.send(
        [
            {"appeal_id": key, "member_code": "A", "list_id": "2024-03", **row}
            for key, row in appeals.items()
        ]
    )
    office.today = "2024-03-12"
    office.publish("2024-03")
    assert office.rows("select max(published_on) from lists") == [(date(2024, 3, 12),)]
    assert office.rows(
        "select appeal_id, is_in_time, is_escalated_in_time, status from appeals"
    ) == [
        ("day 30", True, None, "open"),
        ("day 31", False, None, "open"),
        ("day 8", True, True, "escalated"),
        ("day 9", True, False, "upheld"),
    ]
    assert [
        row["appeal_id"] for row in office.command("status", "--format", "json").json()["appeals"]
    ] == ["day 8", "day 30", "day 31"]
