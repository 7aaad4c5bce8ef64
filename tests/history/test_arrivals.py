"""Late results, leagues that come in parts, and results that would replace others."""

import pytest

from tests.intake.report_files import player_line

LEAGUE = {"tournament_id": "L", "rated_by": "round", "system": "team", "end_date": "2024-06-30"}


def placed(office):
    query = "select list_id, round, white_member_code, result from games order by all"
    return [" ".join(map(str, row)) for row in office.rows(query)]


def league_game(text, number, day, **more):
    return text, {"round": number, "date": f"2024-{day}", **more}


@pytest.fixture
def club(office):
    office.open_with(**dict.fromkeys("ABCDEF", 1800))
    return office


def test_a_late_arrival_is_rated_with_the_next_opening_and_keeps_that_list(club):
    club.play("A B 1-0")
    club.announce("late")
    club.publish("2024-03")
    club.report("A B 1-0", tournament_id="late")
    club.play("C D 1-0", tournament_id="old", start_date="2023-12-30", end_date="2023-12-31")
    club.play("E F 1-0", tournament_id="moved")
    club.decide("D1", "move", tournament_id="moved", value="2024-07")
    club.publish("2024-05")
    # 1812 against 1788: P is 0.53381.
    assert club.points("2024-05", "game") == {"A": 11.19, "B": -11.19}
    club.announce("late", start_date="2024-05-04", end_date="2024-05-05")
    club.publish("2024-07")
    assert club.points("2024-07", "game") == {"E": 12, "F": -12}
    assert club.points("2024-07", "correction") == {}
    assert club.rows("select tournament_id, reason from tournaments where reason is not null") == [
        ("old", "before_opening")
    ]


def test_a_league_comes_round_by_round_and_match_by_match(club):
    def send(name, *games):
        club.report(*games, tournament_id="L", name=f"{name}.csv")

    club.announce(**LEAGUE)
    send("first", league_game("A B 1-0", 1, "01-20", match="1"))
    club.publish("2024-03")
    send("late match", league_game("C D 1-0", 1, "01-20", match="2"))
    send("second", league_game("E F 1-0", 2, "03-20", match="1"))
    club.publish("2024-05")
    assert placed(club) == ["2024-03 1 A 1-0", "2024-05 1 C 1-0", "2024-05 2 E 1-0"]
    send("postponed", league_game("A B 0-1", 1, "05-20", match="1"))
    club.publish("2024-07")
    assert placed(club) == ["2024-03 1 A 0-1", "2024-05 1 C 1-0", "2024-05 2 E 1-0"]
    assert club.points("2024-07", "correction") == {"A": -24, "B": 24}
    assert club.points("2024-07", "game") == {}


def test_a_whole_season_sent_again_adds_only_its_new_rounds(club):
    rounds = [league_game("A B 1-0", 1, "01-20"), league_game("C D 1-0", 2, "03-20")]
    club.announce(**LEAGUE)
    club.report(rounds[0], tournament_id="L")
    club.publish("2024-03")
    club.report(*rounds, tournament_id="L")
    club.publish("2024-05")
    assert club.points("2024-05", "game") == {"C": 12, "D": -12}
    assert club.points("2024-05", "correction") == {}


def test_doubtful_results_wait_for_a_confirmation_while_the_earlier_ones_stand(club):
    club.play("A B 1-0", "A B 1-0", tournament_id="fewer")
    club.play("C D 1-0", tournament_id="other")
    club.publish("2024-03")
    club.report("A B 1-0", tournament_id="fewer")
    club.report("C E 1-0", tournament_id="other")
    club.play(("E F 1-0", {"date": "2023-01-13"}), tournament_id="misdated")
    before = placed(club)
    club.publish("2024-05")
    assert placed(club) == before
    assert club.review_kinds() == ["awaiting_confirmation"] * 3
    for name in ("fewer", "other", "misdated"):
        club.decide(f"D-{name}", "confirm", tournament_id=name)
    club.publish("2024-07")
    assert club.points("2024-07", "correction") == {"A": -12, "B": 12, "D": 12, "E": -12}
    assert club.points("2024-07", "game") == {"E": 12, "F": -12}
    assert club.review_kinds() == ["dated_outside"]
    named = "select distinct decision_id from rating_ledger where kind = 'correction' order by 1"
    assert club.rows(named) == [("D-fewer",), ("D-other",)]


def test_a_confirmation_does_not_cover_a_later_file(club):
    club.play("A B 1-0", "C D 1-0", "E F 1-0")
    club.load()
    club.report("A B 1-0", "C D 1-0")
    club.decide("D1", "confirm", tournament_id="T1")
    club.load()
    club.report("A B 1-0")
    club.publish("2024-03")
    assert placed(club) == ["2024-03 1 A 1-0", "2024-03 2 C 1-0"]


def test_two_differing_files_hold_a_tournament_until_one_is_removed(club):
    club.play("A B 1-0")
    wrong = club.report("A B 0-1", name="copy.csv")
    club.publish("2024-03")
    assert club.rows("select list_id, status, reason from tournaments") == [
        (None, "held", "conflicting_results")
    ]
    wrong.unlink()
    club.publish("2024-05")
    assert placed(club) == ["2024-05 1 A 1-0"]


def test_held_results_count_once_they_are_mended(club):
    club.report("A B 1-0", tournament_id="unannounced")
    club.play("C D 1-0", time_control="Fischer kurz")
    club.publish("2024-03")
    assert club.rows("select reason from tournaments where status = 'held' order by 1") == [
        ("not_announced",),
        ("time_control_unreadable",),
    ]
    club.announce("unannounced")
    club.announce(time_control="Fischer kurz", minutes_to_move_60=200)
    club.publish("2024-05")
    assert placed(club) == ["2024-05 1 A 1-0", "2024-05 1 C 1-0"]


def test_results_that_went_to_the_wrong_tournament_count_once_for_the_right_one(club, tmp_path):
    club.announce("wrong")
    club.send([{"round": 1, "white_code": "A", "black_code": "B", "result": "1-0"}], "wrong.csv")
    club.publish("2024-03")
    club.announce("right", results_file="wrong.csv")
    club.publish("2024-05")
    assert club.rows("select tournament_id from games") == [("right",)]
    assert club.points("2024-05", "correction") == {"A": -12, "B": 12}
    assert club.points("2024-05", "game") == {"A": 11.19, "B": -11.19}
    assert club.command("site", "--out", tmp_path / "site").code == 0


def test_what_is_dated_decades_ahead_is_shown_in_the_status(club):
    far = {"start_date": "2061-01-13", "end_date": "2061-01-14"}
    club.play("A B 1-0", **far)
    club.announce("no results yet", **far)
    club.announce("next year", start_date="2025-11-01", end_date="2025-11-02")
    club.decide("D1", "deduct", member_code="A", value=5, decided_on="2042-01-01")
    club.publish("2024-03")
    shown = club.command("status").out
    for what in ("Tournament T1", "Tournament no results yet", "Decision D1"):
        assert f"{what} has the" in shown
    assert club.review_kinds() == ["dated_ahead"] * 3


def test_a_player_whom_fides_newer_list_shows_as_unrated_has_no_rating(club):
    def send_list(month, rating):
        players = "".join(
            f"<player><fideid>{fide_id}</fideid><name>N</name><rating>{each}</rating></player>"
            for fide_id, each in ((1300001, rating), (1300002, 1700))
        )
        path = club.home.inbox / f"players_list_{month}.xml"
        path.write_text(f"<playerslist>{players}</playerslist>")

    club.register("lapsed", fide_id=1300001)
    club.register("rated", fide_id=1300002)
    send_list("2023-11", 1500)
    send_list("2023-12", 0)
    club.publish("2024-03")
    assert club.points("2024-03", "entry") == {"rated": 1700}


@pytest.mark.parametrize(
    ("paired_as", "reason"), [("Swiss System", "software_not_recognised"), ("Round Robin", None)]
)
def test_a_team_event_is_tested_for_its_software_if_paired_as_a_swiss(club, paired_as, reason):
    club.register("A", fide_id=1300001)
    club.announce(system="team", software="by hand")
    players = [
        player_line(1, "LastA, FirstA", "2 w 1", ident=1300001),
        player_line(2, "Gast, Gerd", "1 b 0"),
    ]
    lines = ["012 Cup", "042 2024/01/13", "052 2024/01/14", f"092 Team {paired_as}", *players]
    (club.home.inbox / "T1.trf").write_text("\n".join(lines))
    club.publish("2024-03")
    assert club.rows("select reason from tournaments") == [(reason,)]
