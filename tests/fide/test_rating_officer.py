"""`check` and `fide-report` in a home with FIDE's series."""

import trf

from ratingcore.intake.read import read_file
from tests.fide.offices import MARCH, send_fide_list, standard_only, three_series

GUEST = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 1810}


def test_check_gives_each_series_verdict_and_each_players_change(prepared, tmp_path):
    office = prepared(three_series)
    # It starts under list 2024-03, and goes to a list after the next.
    office.announce("T2", start_date="2024-03-30", end_date="2024-04-01")
    office.load()
    sent = office.report(("A - 1-0", GUEST), "N C 1/2-1/2", tournament_id="T2")
    path = sent.rename(tmp_path / "T2.csv")
    before = office.published_bytes()

    swiss, standard, rapid = office.command("check", path, "--format", "json").json()["verdicts"]
    assert [each["series"] for each in (swiss, standard, rapid)] == ["fse", "fide", "fide_rapid"]
    assert (standard["status"], standard["list_id"]) == ("accepted", "2024-05")
    assert [(row["member_code"], row["k"], row["change"]) for row in standard["changes"]] == [
        ("A", 20, 10.0),
        ("N", None, None),
    ]
    assert standard["fide_would_lack"] == [
        "a FIDE id for Gast, Gerd",
        "a birth year for Gast, Gerd",
        "the dates of the rounds",
        "the chief arbiter",
        "the city",
    ]
    assert list(rapid["reasons"]) == ["other_rate_of_play"]
    assert (swiss["fide_would_lack"], len(swiss["changes"])) == ([], 3)
    text = office.command("check", path).out
    assert "fide_rapid: T2 would be rejected" in text
    assert "FIDE's server would lack the chief arbiter." in text
    assert office.published_bytes() == before


def test_check_rates_a_correction_and_a_rapid_game_from_a_standard_rating(prepared, tmp_path):
    office = prepared(three_series)
    path = office.report("C A 0-1", tournament_id="R1").rename(tmp_path / "R1.csv")
    rapid = office.command("check", path, "--format", "json").json()["verdicts"][-1]
    assert [(row["k"], row["change"]) for row in rapid["changes"]] == [(20, 10), (40, -20)]


def test_both_readers_find_the_same_games_in_the_report(prepared, tmp_path):
    office, out = prepared(three_series), tmp_path / "upload"
    send_fide_list(office, "2024-03", A=1810, B=1790, C=1600, id1300009=2000)
    known = {"black_code": "", "black_name": "Anders, A.", "black_fide_id": 1300009}
    games = ("A B 1/2-1/2", ("C - 0-1", known), "B C +/-", ("A - 1-0", GUEST))
    office.play(*games, tournament_id="a/b", arbiter="Muster, Anna", city="Zürich", **MARCH)
    office.play("A C 1-0", tournament_id="bullet", time_control="1+0", **MARCH)
    office.play("A C 0-1", tournament_id="R2", time_control="15+10", **MARCH)

    done = office.command("fide-report", "--out", out)
    assert sorted(path.name for path in out.iterdir()) == ["R2.trf", "a_2Fb.trf"], done.err
    assert "1 game, for fide_rapid 2024-04" in done.out
    assert "Not written: bullet (other_rate_of_play" in done.out
    assert "Gast, Gerd  guest" in done.out.split("In need of a FIDE id (1)")[1]

    theirs = trf.loads((out / "a_2Fb.trf").read_text())
    assert (theirs.city, theirs.chiefarbiter) == ("Zurich", "Muster, Anna")
    by_number = {player.startrank: player for player in theirs.players}
    assert {(player.name, player.id or None, player.rating) for player in theirs.players} == {
        ("FideA, Name", 1300001, 1810),
        ("FideB, Name", 1300002, 1790),
        ("FideC, Name", 1300003, 1600),
        ("Fideid1300009, Name", 1300009, 2000),
        ("Gast, Gerd", None, 1810),
    }
    played = [(1, 1300001, 1300002), (2, 1300003, 1300009), (3, 1300002, 1300003), (4, 1300001, 0)]
    assert sorted(
        (game.round, player.id, by_number[game.startrank].id or 0, game.result)
        for player in theirs.players
        for game in player.games
        if game.color == "w"
    ) == [(*game, result) for game, result in zip(played, "=0+1", strict=True)]
    ours = read_file(out / "a_2Fb.trf").rows.fill_null(0).sort("round")
    assert ours.select("round", "white_fide_id", "black_fide_id").rows() == played
    assert ours["result"].to_list() == ["1/2-1/2", "0-1", "+/-", "1-0"]


def test_a_league_has_one_report_a_month(prepared, tmp_path):
    office, out = prepared(standard_only), tmp_path / "upload"
    office.announce("L", start_date="2024-02-01", end_date="2024-06-30", rated_by="round")
    days = ("2024-02-10", "2024-02-24", "2024-03-09")
    office.report(*(("A B 1-0", {"date": day}) for day in days), tournament_id="L")
    office.today = "2024-03-12"
    assert office.command("fide-report", "l", "--out", out).code == 0
    games = {path.name: read_file(path).rows.height for path in out.iterdir()}
    assert games == {"L.2024-02.trf": 2, "L.2024-03.trf": 1}
    done = office.command("fide-report", "--list", "2024-02", "--out", out)
    assert "T1.trf: 1 game, for fide 2024-02" in done.out
    assert "L." not in done.out


def test_a_player_with_no_id_is_looked_for_on_fides_list(prepared, tmp_path):
    office = prepared(standard_only)
    office.send(
        [
            {
                "member_code": "X",
                "last_name": "Fideid77",
                "first_name": "Name",
                "birth_date": "1980-01-01",
            }
        ]
    )
    send_fide_list(office, "2024-03", A=1810, id77=1500)
    office.play("A X 1-0", tournament_id="T2", **MARCH)
    last_line = office.command("fide-report", "--out", tmp_path / "upload").out.splitlines()[-1]
    assert last_line.split() == ["Fideid77,", "Name", "X", "1980", "77"]


def test_mistakes_in_asking_for_a_report_are_named(prepared, tmp_path):
    office = prepared(three_series)

    def asked(*arguments):
        done = office.command("fide-report", "--out", tmp_path / "upload", *arguments)
        return done.code, done.out + done.err

    office.announce("T2", **MARCH)
    assert asked("T9") == (
        1,
        "No announcement has the id T9.\nName it as the tournaments table does.\n",
    )
    code, text = asked("T2")
    assert code == 1
    assert "Not written: T2 (awaiting_results" in text
    assert "Only FIDE's series" in asked("--series", "fse")[1]
    assert "is in the inbox" in asked("--out", office.home.inbox / "upload")[1]
    assert not (tmp_path / "upload").exists()
