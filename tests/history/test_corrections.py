"""Art. 2.4. Between equals, a game is worth ±12 points at K = 24, and ±18 at K = 36."""

import pytest

MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}


def publish_correction(office, list_id):
    """Publishes, and proves that no earlier row or list file has changed."""
    ((latest,),) = office.rows("select max(list_id) from lists")
    rows, files = office.frozen_rows(), office.published_bytes()
    office.publish(list_id)
    assert office.frozen_rows(latest) == rows
    lists = {name: sha256 for name, sha256 in files.items() if name.startswith("lists/")}
    assert lists.items() <= office.published_bytes().items()
    return office.points(list_id, "correction")


def fees(office, list_id):
    query = (
        "select billed_to, amount_chf, corrects_list_id from fees where list_id = $id order by 1"
    )
    return office.rows(query, id=list_id)


def causes(office, list_id):
    query = """
        select distinct corrects_list_id, tournament_id, decision_id, article from rating_ledger
        where list_id = $id and kind = 'correction'
    """
    return office.rows(query, id=list_id)


def prepare(office):
    office.open_with(A=1800, B=1800, C=1800, D=1800, E=2000)
    office.play("A B 1-0", "C D 1/2-1/2")
    office.publish("2024-03")


@pytest.fixture
def published(prepared):
    return prepared(prepare)


def test_a_result_is_corrected_corrected_again_and_restored(published):
    office = published
    office.report("A B 0-1", "C D 1/2-1/2")
    assert publish_correction(office, "2024-05") == {"A": -24, "B": 24}
    assert causes(office, "2024-05") == [("2024-03", "T1", None, "2.4")]
    assert office.rows("select result, corrected_in_list_id from games order by round") == [
        ("0-1", "2024-05"),
        ("1/2-1/2", None),
    ]
    office.report("A B 1/2-1/2", "C D 1/2-1/2")
    assert publish_correction(office, "2024-07") == {"A": 12, "B": -12}
    office.report("A B 1-0", "C D 1/2-1/2")
    assert publish_correction(office, "2024-09") == {"A": 12, "B": -12}
    assert office.ratings("2024-09") == office.ratings("2024-03")
    assert office.rows("select count(*) from fees where corrects_list_id is not null") == [(0,)]


def test_a_wrong_player_is_replaced_and_nothing_ripples(published):
    office = published
    office.play("A C 1-0", tournament_id="T2", **MARCH)
    office.publish("2024-05")
    office.report("A E 1-0", "C D 1/2-1/2")
    # 200 points below the opponent, P is 0.23975: a win gives 18.25.
    assert publish_correction(office, "2024-07") == {"A": 6.25, "B": 12, "E": -18.25}
    assert office.points("2024-07", "game") == {}


def test_a_changed_announcement_takes_points_and_fee_back_at_the_original_rate(published):
    office = published
    office.home.rulebook.write_text("fee_chf = 5\nk_standard = 30")
    office.announce(time_control="15+10")
    assert publish_correction(office, "2024-05") == {"A": -12, "B": 12}
    assert fees(office, "2024-05") == [("SK Aare", -4, "2024-03")]
    assert office.review_kinds() == ["rulebook_changed"] * 2
    office.announce(director="SK Bern")
    assert publish_correction(office, "2024-07") == {"A": 12, "B": -12}
    assert fees(office, "2024-07") == [("SK Bern", 4, "2024-03")]


def test_exclude_accept_and_their_revocation_name_the_decision(published):
    office = published
    office.decide("D1", "exclude", tournament_id="T1")
    assert publish_correction(office, "2024-05") == {"A": -12, "B": 12}
    office.decide("D2", "accept", tournament_id="T1")
    assert publish_correction(office, "2024-07") == {"A": 12, "B": -12}
    office.decide("D3", "revoke", value="D2")
    assert publish_correction(office, "2024-09") == {"A": -12, "B": 12}
    named = [causes(office, each)[0][2] for each in ("2024-05", "2024-07", "2024-09")]
    assert named == ["D1", "D2", "D3"]


def test_a_link_after_the_fact_rates_both_sides(office):
    office.open_with(A=1800, B=1800)
    office.play(("A - 1-0", {"black_code": "", "black_name": "Bee, B."}))
    office.publish("2024-03")
    assert office.review_kinds() == ["counts_for_nobody"]
    office.decide("D1", "link", member_code="B", tournament_id="T1", value="bee, b.")
    assert publish_correction(office, "2024-05") == {"A": 12, "B": -12}
    assert causes(office, "2024-05") == [("2024-03", "T1", "D1", "2.4")]
    assert fees(office, "2024-05") == [("SK Aare", 2, "2024-03")]
    assert office.review_kinds() == []


def test_the_register_and_backdated_ratings_reopen_nothing(office):
    office.open_with(A=1800, B=1800)
    guest = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 1800}
    office.play(
        ("A - 1-0", guest | {"black_fide_id": 4600001}),
        ("B - 1-0", guest | {"black_fide_id": 4600002, "black_name": "Neu, Nina"}),
    )
    office.publish("2024-03")
    office.send(
        [{"fide_id": 4600001, "source": "FIDE", "rating": 2000, "valid_from": "2024-01-01"}]
    )
    office.register("N", last_name="Neu", first_name="Nina", fide_id=4600002)
    office.register("A", birth_date="2010")
    assert publish_correction(office, "2024-05") == {}
    assert {"birth_date_changed", "rating_backdated", "register_changed"} <= set(
        office.review_kinds()
    )


def test_first_ratings_and_qualifying_games(office):
    office.open_with(A=1800, B=1800, C=1800, D=1800)
    office.register("stays", "short", "gains", "later")

    def games(stays, short, gains, later):
        return [
            *[f"stays A {stays}"] * 7,
            *["short B 1/2-1/2"] * 6,
            f"short B {short}",
            *["gains C 1/2-1/2"] * 6,
            f"gains C {gains}",
            *["later D 1/2-1/2"] * 5,
            f"later D {later}",
        ]

    office.play(*games("1/2-1/2", "1/2-1/2", "+/-", "1/2-1/2"))
    office.play("later D 1/2-1/2", tournament_id="T2", **MARCH)
    office.publish("2024-05")
    assert office.points("2024-03", "entry") == {"stays": 1800, "short": 1800}
    office.report(*games("1-0", "+/-", "1/2-1/2", "+/-"))
    # A loses seven times to an estimate of 1950, where P is 0.29794: 7.15 each.
    assert publish_correction(office, "2024-07") == {"stays": 150, "A": -50.05}
    assert office.points("2024-07", "entry") == {"gains": 1800}
    unbooked = "select member_code from review_items where kind = 'correction_not_booked'"
    assert sorted(office.rows(unbooked)) == [("later",), ("short",)]


def test_corrected_games_bear_on_later_k_and_strikes_and_a_strike_stands(office):
    newcomer = {"rating": 1700, "games": 19, "listed_since": "2020-01-01"}
    idle = {"rating": 1700, "last_game": "2019-01-20"}
    office.open_with(N=newcomer, saved=idle, struck=idle, B=1700)
    office.play("N saved 1/2-1/2", "struck B +/-")
    office.publish("2024-05")
    office.report("N saved +/-", "struck B 1-0")
    assert publish_correction(office, "2024-07") == {"B": -12}
    assert office.review_kinds() == ["correction_not_booked"]
    ks = "select k from rating_history where member_code = 'N' and k is not null order by list_id"
    assert office.rows(ks) == [(36,), (24,), (36,)]
    assert office.points("2024-07", "struck") == {"saved": -1700}
