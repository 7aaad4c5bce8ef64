from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.intake.pgn import looks_like_pgn, read_pgn
from ratingcore.intake.submission import SCHEMAS, Header, Kind
from tests.intake.report_files import NAMES, damaged, errors, only_problem, pgn_game

OTHERS = {"White": "Gamma, Gina", "Black": "Delta, Dario"}


def test_a_game_has_all_that_the_file_says_of_it():
    tags = {"WhiteElo": "2100", "BlackElo": "-", "WhiteFideId": "0", "BlackFIDEId": "1300001"}
    teams = {"WhiteTeam": "Zug", "BlackTeam": "Bern"}
    read = read_pgn(pgn_game(Round="3.12", TimeControl="90'+30\"", **tags, **teams))
    assert read.problems == ()
    assert read.rows.schema == SCHEMAS[Kind.RESULTS]
    (game,) = read.rows.to_dicts()
    assert {column: value for column, value in game.items() if value is not None} == {
        "line": 1,
        "round": 3,
        "match": "Bern - Zug",
        "played_on": date(2025, 3, 1),
        "result": "1-0",
        "is_to_be_rated": True,
        "white_name": "Alpha, Anna",
        "white_fide_rating": 2100,
        "black_name": "Beta, Bruno",
        "black_fide_id": 1300001,
    }
    day = date(2025, 3, 1)
    assert read.header == Header("Olten Open", day, day, "90'+30\"", 240, "team", None, 2)


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 {0-1 is near} e5 (1... c5 0-1 (1... e6)) 2. Nf3 $1 1-0",
        "1. e4 e5 ; 0-1 {\n2. Nf3 1-0",
        '1. e4 { [%clk 1:30:00] compare\n[White "Other"] } e5 1-0',
        "1. e4 e5 2. 0-0 0-0-0 1-0",
        "1. e2-e4 e7-e5 1-0",
        "% 0-1\n1.e4 e5 1-0",
        "1-0",
        "",
    ],
)
def test_comments_variations_and_castling_are_not_taken_for_results(moves):
    read = read_pgn(pgn_game(moves))
    assert (read.rows["result"].to_list(), read.problems) == (["1-0"], ())


@pytest.mark.parametrize(
    ("tags", "moves", "result"),
    [
        ({"Result": "½-½"}, None, "1/2-1/2"),
        ({"Result": "1/2"}, "", "1/2-1/2"),
        ({"Result": "0:1"}, "", "0-1"),
        ({"Result": "+/-"}, "1-0", "+/-"),
        ({"Result": "--+"}, "", "-/+"),
        ({"Result": "0-0"}, "0-0", "-/-"),
        ({"Termination": "unplayed"}, "1-0", "+/-"),
        ({"Termination": "Time forfeit"}, None, "1-0"),
    ],
)
def test_results_and_forfeits_are_read_in_their_usual_spellings(tags, moves, result):
    read = read_pgn(pgn_game(moves, **tags))
    assert (read.rows["result"].to_list(), read.problems) == ([result], ())


def test_unknown_dates_and_rounds_are_no_problem():
    read = read_pgn(pgn_game(Date="1953.??.??", Round="?"))
    assert (read.rows.select("played_on", "round").row(0), read.problems) == ((None, 0), ())


def test_one_games_date_settles_the_order_of_the_others():
    read = read_pgn(pgn_game(Date="02/03/2025") + pgn_game(Date="13/03/2025", Round="2"))
    assert read.rows.select("played_on", "date_readings").row(0) == (date(2025, 3, 2), None)


def test_a_date_that_nothing_settles_keeps_every_reading():
    read = read_pgn(pgn_game(Date="02/03/2025"))
    assert read.rows["date_readings"].to_list() == [[date(2025, 3, 2), date(2025, 2, 3)]]
    assert "several ways" in only_problem(read).cause


def test_an_id_and_a_rating_given_once_hold_for_all_of_a_players_games():
    read = read_pgn(pgn_game() + pgn_game(Round="2", WhiteFideId="77", WhiteElo="1900"))
    assert read.rows.select("white_fide_id", "white_fide_rating").rows() == [(77, 1900)] * 2
    assert read.header.players == 2


def test_a_bye_is_no_game_and_no_problem():
    read = read_pgn(pgn_game() + pgn_game("1-0", White="Gamma, Gina", Black="BYE"))
    assert (read.rows.height, read.problems) == (1, ())


def test_a_variant_is_not_to_be_rated():
    read = read_pgn(pgn_game(Variant="Chess960"))
    assert read.rows["is_to_be_rated"].to_list() == [False]
    assert "Chess960" in only_problem(read).cause


def test_games_of_a_match_without_rounds_all_count():
    games = [pgn_game(f"1. {move} e6 1-0", Round="?") for move in ("e4", "d4")]
    read = read_pgn("".join(games))
    assert (read.rows.height, read.problems) == (2, ())


@pytest.mark.parametrize(
    ("second", "games", "cause"),
    [
        (pgn_game(), 1, "repeats"),
        (pgn_game("1. e4 {best} e5 2. Nf3! 1-0"), 1, "repeats"),
        (pgn_game("1. d4 d5 1-0"), 2, "other moves"),
        (pgn_game(Result="*", **OTHERS), 1, "no result"),
        (pgn_game("1. e4 e5 0-1", Result="*", **OTHERS), 2, "missing from its tags"),
        (pgn_game("1. e4 1-0", **OTHERS), 2, "makes no move"),
        (pgn_game("1-0", **OTHERS), 2, "makes no move"),
        (pgn_game("1. e4 e5 2.", **OTHERS), 2, "do not end"),
        (pgn_game(Event="Blitz", **OTHERS), 2, "2 events"),
        (pgn_game(Date="2025.02.30", **OTHERS), 2, "date"),
        (pgn_game(Round="Final", **OTHERS), 2, "round"),
        (pgn_game(WhiteElo="99999", **OTHERS), 2, "rating"),
        (pgn_game(WhiteFideId="5", BlackFideId="5", **OTHERS), 2, "id 5"),
        (pgn_game(White="?"), 1, "unknown"),
        (pgn_game(Black="Gamma, Gina"), 2, "against someone else"),
        (pgn_game(White="Anna Alpha", Round="2"), 2, "entered twice"),
        (pgn_game(TimeControl="Rapid", **OTHERS), 2, "time control"),
    ],
    ids=lambda value: value if len(str(value)) < 30 else "",
)
def test_a_fault_that_leaves_the_results_clear_only_warns(second, games, cause):
    read = read_pgn(pgn_game() + second)
    assert read.rows.height == games
    assert only_problem(read).severity == "warning"
    assert cause in only_problem(read).cause


def test_a_comment_that_is_never_closed_swallows_no_game():
    read = read_pgn(pgn_game("1. e4 e5 1-0 {well played") + pgn_game(**OTHERS))
    assert read.rows.height == 2
    assert only_problem(read).line == 8


def test_tie_breaks_leave_the_time_control_unknown():
    read = read_pgn(pgn_game(TimeControl="5400+30") + pgn_game(TimeControl="180+2", Round="2"))
    assert read.header.minutes_to_move_60 is None
    assert "several time controls" in only_problem(read).cause


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (pgn_game("1. e4 e5 0-1"), 6, "both as 1-0 and, after the moves, as 0-1"),
        (pgn_game("", Result="2-0"), 6, "cannot be read"),
        (pgn_game(Black="Alpha, Anna"), 4, "themselves"),
        (pgn_game(Black=None), 1, "no Black tag"),
        (pgn_game() + pgn_game(Result="0-1"), 10, "0-1 here, but 1-0 on line 1"),
        (pgn_game().replace('"1-0"]', '"1-0'), 6, "cannot be read"),
        ("1. e4 e5 1-0", None, "no game"),
    ],
    ids=range(7),
)
def test_a_game_in_doubt_refuses_the_file(text, line, cause):
    (error,) = errors(read_pgn(text))
    assert error.line == line
    assert cause in error.cause


def test_a_pgn_is_known_by_its_content():
    assert looks_like_pgn("\ufeff" + pgn_game())
    assert looks_like_pgn("Games of round 1\r" + pgn_game())
    assert not looks_like_pgn("round,white,black\n1,[Event],B\n")


GAMES = st.lists(
    st.tuples(
        st.lists(NAMES, min_size=2, max_size=2, unique=True),
        st.sampled_from(["1-0", "0-1", "1/2-1/2", "+/-", "-/+", "-/-"]),
        st.dates(date(1900, 1, 1), date(2100, 1, 1)),
        st.sampled_from([None, "", "1. e4 { [%clk 1:30:00]\n} e5 (1... c5) *"]),
    ),
    min_size=1,
    max_size=5,
)


def as_pgn(games):
    return "".join(
        pgn_game(moves, White=white, Black=black, Result=result, Date=f"{day:%Y.%m.%d}", Round=n)
        for n, ((white, black), result, day, moves) in enumerate(games, start=1)
    )


@given(GAMES, st.sampled_from(["\n", "\r", "\r\n", "\n\n", " "]))
@settings(max_examples=60)
def test_games_are_read_back(games, line_end):
    rows = read_pgn(as_pgn(games).replace("\n", line_end)).rows
    assert rows.select("round", "white_name", "black_name", "result", "played_on").rows() == [
        (n, *names, result, day) for n, (names, result, day, _) in enumerate(games, start=1)
    ]


@given(damaged(GAMES.map(as_pgn)))
@settings(max_examples=150)
def test_a_damaged_file_is_read_or_refused(text):
    read = read_pgn(text)
    assert read.is_refused or read.rows.schema == SCHEMAS[Kind.RESULTS]
    assert all(problem.cause and problem.remedy for problem in read.problems)


@pytest.mark.parametrize("filler", ["{", "(", "[", '[a "', " ", "\n", "{\n", "1-", '"'])
def test_long_runs_of_one_thing_are_refused(filler):
    assert read_pgn('[Event "Olten"]\n' + filler * 20_000).is_refused
