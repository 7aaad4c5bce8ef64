"""Odd scores, games exported twice, clocks and team events, as now read and as format 1 did."""

import pytest

from ratingcore.intake.read import read_file
from tests.intake.report_files import HEADER, one_game_trf, pgn_game, player_line, trf
from tests.intake.table_files import accepted, assert_problems, read
from tests.shared_files import SHARED, needs_shared

TABLE = "round,date,white,black,result\n"
OTHERS = {"White": "Gamma, Gina", "Black": "Delta, Dario"}
LONG_GAME = "Nf3 Nf6 Ng1 Ng8 " * 10 + "1-0"


def trf_of(*games):
    """A game is White's and Black's letters."""
    lines = []
    for white, letters in zip(range(1, 99, 2), games, strict=False):
        lines.append(player_line(white, f"White{white}", f"{white + 1} w {letters[0]}"))
        lines.append(player_line(white + 1, f"Black{white}", f"{white} b {letters[1]}"))
    return trf(*lines)


def pgn_of(*results):
    return "".join(pgn_game(Result=one, Round=n) for n, one in enumerate(results, start=1))


def table_of(*results):
    return TABLE + "".join(f'{n},,A,B,"{one}"\n' for n, one in enumerate(results, start=1))


ODD_SPELLINGS = ["1/2-0", "0-1/2", "½-0", "0:½", "0,5-0", "1-½", "1/2-1"]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        *((trf_of("10", odd), 6) for odd in ("00", "=0", "0=", "1=", "=-", "0-", "DL")),
        *((pgn_of("1-0", odd), 10) for odd in ODD_SPELLINGS),
        *((table_of("1-0", odd), 3) for odd in ODD_SPELLINGS),
        (pgn_game() + pgn_game("1. e4 e5 0-1", Result="0-1/2", Round=2), 10),
    ],
    ids=range(22),
)
def test_an_odd_score_leaves_only_its_game_out(content, line):
    assert accepted(content, "result") == ["1-0"]
    assert_problems(read(content), ("warning", line, "left out"))
    assert read(content, format_version=1).is_refused


def test_a_pgn_game_with_moves_and_no_points_is_no_forfeit():
    content = pgn_of("1-0", "0-0")
    assert accepted(content, "result") == ["1-0"]
    assert_problems(read(content), ("warning", 10, "left out"))
    assert accepted(content, "result", format_version=1) == ["1-0", "-/-"]


@pytest.mark.parametrize(
    "content",
    [trf_of("10", "00", "=0"), pgn_of("1-0", "½-0", "0-½"), table_of("1-0", "½-0", "0-½")],
    ids=["trf", "pgn", "csv"],
)
def test_a_file_of_mostly_odd_scores_is_refused(content):
    submission = read(content)
    assert submission.is_refused
    assert "2 of the 3 games" in submission.problems[0].cause


@pytest.mark.parametrize(
    "content",
    [
        trf_of("10", "10", "11"),
        pgn_of("1-0", "1-0", "1-1"),
        table_of("1-0", "1-0", "1-1"),
        table_of("1-0", "1-0", "1½"),
        pgn_of("1-0", "1-0") + pgn_game(Result="½-0"),
    ],
    ids=range(5),
)
def test_a_contradiction_is_no_odd_score(content):
    assert read(content).is_refused


def test_a_later_row_with_an_odd_score_replaces_the_earlier_one():
    assert accepted(f"{TABLE}1,,A,B,1-0\n1,,C,D,0-1\n1,,A,B,½-0\n", "result") == ["0-1"]


IDS = {"WhiteFideId": 11, "BlackFideId": 12}


@pytest.mark.parametrize(
    "content",
    [
        pgn_game() + pgn_game(Date="2025.03.02"),
        pgn_game() + pgn_game(Date="????.??.??"),
        pgn_game() + pgn_game(Round="1.4"),
        pgn_game() + pgn_game("1. e4 e5 1-0"),
        pgn_game("") + pgn_game("", Date="2025.03.02"),
        pgn_game() + pgn_game(White="ALPHA Anna"),
        pgn_game(**IDS) + pgn_game(White="Alpha, A.", **IDS),
        pgn_game(LONG_GAME) + pgn_game(LONG_GAME, Round="?", Date="2025.03.02"),
        f"{TABLE}1,2025-03-01,A,B,1-0\n1,2025-03-02,A,B,1-0\n",
        f"{TABLE}1,2025-03-01,A,B,1-0\n1,,A,B,1-0\n",
        f'{TABLE}1,,"Müller, Z.",B,1-0\n1,,MÜLLER Z,B,1-0\n',
    ],
    ids=range(11),
)
def test_a_game_exported_twice_counts_once(content):
    submission = read(content)
    assert submission.rows["result"].to_list() == ["1-0"]
    assert any("repeat" in problem.cause for problem in submission.problems)
    assert accepted(content, "result", format_version=1) == ["1-0", "1-0"]


def test_a_table_keeps_the_copy_that_has_a_date():
    (day,) = accepted(f"{TABLE}1,2025-03-01,A,B,1-0\n1,,A,B,1-0\n", "played_on")
    assert str(day) == "2025-03-01"


def test_a_trf_exported_twice_counts_once():
    assert accepted(one_game_trf() * 2, "result") == ["1-0"]


@pytest.mark.parametrize(
    "content",
    [
        pgn_game() + pgn_game(Round="2"),
        pgn_game(Round="1.1") + pgn_game(Round="1.3"),
        pgn_game(Round="?") + pgn_game(Round="?", Date="2025.03.02"),
        pgn_game("") + pgn_game("", Event="Cup", Date="2025.03.02"),
        pgn_game() + pgn_game(White="Beta, Bruno", Black="Alpha, Anna"),
        f"{TABLE}0,2025-03-01,A,B,1-0\n0,2025-03-02,A,B,1-0\n",
    ],
    ids=range(6),
)
def test_games_that_are_only_alike_both_count(content):
    assert accepted(content, "result") == ["1-0", "1-0"]


@pytest.mark.parametrize(
    "content",
    [
        pgn_game() + pgn_game("1. d4 d5 0-1", Result="0-1", Date="2025.03.02"),
        f"{TABLE}1,2025-03-01,A,B,1-0\n1,2025-03-02,A,B,0-1\n",
    ],
    ids=["pgn", "csv"],
)
def test_another_game_of_a_round_on_another_day_counts_with_a_warning(content):
    assert accepted(content, "result") == ["1-0", "0-1"]
    (problem,) = read(content).problems
    assert "Both count" in problem.cause
    assert read(content, format_version=1).problems == ()


def test_the_same_moves_with_another_result_refuse_the_file():
    content = pgn_game() + pgn_game(Result="0-1", Date="2025.03.02")
    assert_problems(read(content), ("error", 10, "0-1 here, but 1-0 on line 1"))


def with_clock(text):
    return pgn_game(TimeControl=text), one_game_trf(header=(*HEADER, f"222 {text}"))


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("90+30", 240),
        ("90 + 30", 240),
        ("90'+30''", 240),
        ("1:30:00+30", 240),
        ("5400+30", 240),
        ("40/5400+30:1800+30", 300),
        ("40/90+30:30+30", 300),
        ("40/7200:3600", 360),
        ("7200", 240),
        ("900+10", 50),
        ("15+10", 50),
        ("180+2", 10),
        ("300", 10),
        ("25+5", 60),
        ("3+2", 10),
        ("90+0", None),
        ("90+5", None),
        ("120+0", None),
        ("120", None),
        ("40/7200", None),
        ("*180", None),
    ],
)
def test_a_files_clock_is_read_or_unknown(text, minutes):
    assert [read(file).header.minutes_to_move_60 for file in with_clock(text)] == [minutes] * 2


def test_format_1_took_every_such_clock_for_seconds():
    for file in with_clock("120+0"):
        submission = read(file, format_version=1)
        assert (submission.header.minutes_to_move_60, submission.problems) == (4, ())


def test_format_1_let_the_coded_clock_win_over_the_words():
    content = one_game_trf(header=("122 90+30", "222 180+2"))
    assert read(content, format_version=1).header.minutes_to_move_60 == 10


@pytest.mark.parametrize(
    ("content", "minutes"),
    [
        (one_game_trf(header=("122 90+30", "222 180+2")), None),
        (one_game_trf(header=("122 2 hours each", "222 120+0")), 240),
        (pgn_of("1-0", "1-0") + pgn_game(Round=3, TimeControl="180+2"), None),
    ],
    ids=["contradiction", "words settle it", "only a tie-break states one"],
)
def test_a_clock_is_known_only_if_the_whole_file_agrees(content, minutes):
    assert read(content).header.minutes_to_move_60 == minutes


@pytest.mark.parametrize(
    ("lines", "system"),
    [
        (["092 Team Swiss System"], "swiss"),
        (["092 Team: Swiss-System (Standard)"], "swiss"),
        (["092 Mannschaftsmeisterschaft, Schweizer System"], "swiss"),
        (["192 FIDE_TEAM_TYPEA_MP_GP"], "swiss"),
        (["092 Team", "192 FIDE_DUTCH"], "swiss"),
        (["192 CUSTOM_TEAM", "092 Swiss"], "swiss"),
        (["192 FIDE_TEAM_ROUNDROBIN", "092 Swiss"], "team"),
        (["092 Swiss Team Round Robin"], "team"),
        (["092 Schweizerische Mannschaftsmeisterschaft"], "team"),
        (["092 Championnat suisse par équipes"], "team"),
        (["092 Swiss Team League"], "team"),
    ],
)
def test_a_team_event_is_swiss_if_it_is_paired_so(lines, system):
    content = one_game_trf(header=lines)
    assert read(content).header.system == system


def test_a_pgn_names_a_team_swiss_too():
    content = pgn_game(EventType="team-swiss")
    assert read(content).header.system == "swiss"
    assert read(content, format_version=1).header.system == "team"


@pytest.mark.parametrize(
    ("written", "system"),
    [
        ("team swiss", "swiss"),
        ("TEAM_SWISS", "swiss"),
        ("Mannschaft Schweizer System", "swiss"),
        ("équipes système suisse", "swiss"),
        ("squadre, sistema svizzero", "swiss"),
        ("team round robin", "team"),
    ],
)
def test_an_announced_team_event_is_swiss_if_it_is_paired_so(written, system):
    content = (
        "tournament_id,name,start_date,end_date,announced_on,time_control,system\n"
        f'T,Cup,2025-03-01,2025-03-02,2025-01-01,90+30,"{written}"\n'
    )
    assert accepted(content, "system") == [system]
    assert_problems(read(content, format_version=1), ("error", 2, "not a system"))


@needs_shared
def test_the_sample_mishaps():
    def sample(name):
        return read_file(SHARED / "samples/mishaps/inbox/results" / name)

    assert sample("exported_twice.pgn").rows.height == 1
    assert sample("one_odd_game.trf").rows["white_name"].to_list() == ["Rho, Kim"]
    assert sample("fast_clock.trf").header.minutes_to_move_60 == 10
