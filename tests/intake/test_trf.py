from datetime import date

import pytest

from ratingcore.intake.submission import SCHEMAS, Header, Kind
from ratingcore.intake.trf import looks_like_trf, read_trf
from tests.intake.report_files import (
    HEADER,
    errors,
    one_game_trf,
    only_problem,
    player_line,
    round_dates,
    trf,
)


def test_a_game_has_all_that_the_file_says_of_it():
    read = read_trf(
        trf(
            round_dates("25/03/01", "25/03/02"),
            player_line(1, "Alpha, Anna", "", "2 b =", rating=2100, ident=1300001, birth="1990"),
            player_line(2, "Beta, Bruno", "", "1 w =", rating=0, ident=0, birth="24.12.2008"),
            player_line(2, "", rating=1650, ident="00723", kind="SUI"),
        )
    )
    assert read.problems == ()
    assert read.rows.schema == SCHEMAS[Kind.RESULTS]
    (game,) = read.rows.to_dicts()
    assert {column: value for column, value in game.items() if value is not None} == {
        "line": 5,
        "round": 2,
        "played_on": date(2025, 3, 2),
        "result": "1/2-1/2",
        "is_to_be_rated": True,
        "white_number": 2,
        "white_code": "00723",
        "white_name": "Beta, Bruno",
        "white_birth_year": 2008,
        "white_national_rating": 1650,
        "black_number": 1,
        "black_name": "Alpha, Anna",
        "black_fide_id": 1300001,
        "black_birth_year": 1990,
        "black_fide_rating": 2100,
    }


def test_the_header_is_read():
    header = (*HEADER, "092 Individual: Swiss-System", "122 90+30", "182 Vega 11")
    assert read_trf(one_game_trf(header=header)).header == Header(
        "Olten Open", date(2025, 3, 1), date(2025, 3, 2), "90+30", 240, "swiss", "Vega 11", 2
    )


@pytest.mark.parametrize(
    ("lines", "system"),
    [
        (["092 Standard Team Round Robin"], "team"),
        (["092 Individual: Round-Robin"], "round_robin"),
        (["092 Schweizer System", "013 Olten 1"], "swiss"),
        (["092 Open", "192 FIDE_DUTCH_2026"], "swiss"),
        (["192 BERGER_ROUNDROBIN_G2"], "round_robin"),
        (["092 Match"], "match"),
        (["092 Knockout"], "other"),
        (["013 Olten 1"], "team"),
        (["092 Standard"], None),
    ],
)
def test_the_system_is_named(lines, system):
    assert read_trf(one_game_trf(header=lines)).header.system == system


@pytest.mark.parametrize(
    ("line", "software"),
    [
        ("### Created by Swiss-Manager", "Swiss-Manager"),
        ("032 Lichess", "Lichess"),
        ("022 Sevilla", None),
        ("102 Vega, Maria", None),
    ],
)
def test_a_program_is_not_taken_from_a_city_or_a_surname(line, software):
    assert read_trf(one_game_trf(header=[line])).header.software == software


def test_a_coded_time_control_that_contradicts_the_words_is_unknown():
    read = read_trf(one_game_trf(header=["122 90 min + 30 sec", "222 900+10"]))
    assert read.header.minutes_to_move_60 is None
    assert "240 in 122" in only_problem(read).cause


@pytest.mark.parametrize(
    ("first", "second", "white", "result", "is_to_be_rated"),
    [
        ("2 w 1", "1 b 0", 1, "1-0", True),
        ("2 b 1", "1 w 0", 2, "0-1", True),
        ("2 - 1", "1 w 0", 2, "0-1", True),
        ("2 s ½", "1 W ½", 2, "1/2-1/2", True),
        ("2 w W", "1 b L", 1, "1-0", False),
        ("2 b w", "1 w l", 2, "0-1", False),
        ("2 w d", "1 b d", 1, "1/2-1/2", False),
        ("2 b +", "1 w -", 2, "-/+", True),
        ("2 - +", "1 - -", 1, "+/-", True),
        ("2 w -", "1 b -", 1, "-/-", True),
        ("2 w +", "1 b Z", 1, "+/-", True),
        ("2 w +", "1 b +", 1, "-/-", True),
    ],
)
def test_two_sides_make_one_game(first, second, white, result, is_to_be_rated):
    rows = read_trf(one_game_trf(first, second)).rows
    assert rows.select("white_number", "result", "is_to_be_rated").rows() == [
        (white, result, is_to_be_rated)
    ]


@pytest.mark.parametrize(
    "bye", ["0000 - U", "0000 - F", "0000 - h", "0000 - Z", "0000 - +", "0 - 1", "U", "-  ", ""]
)
def test_a_bye_is_no_game_and_no_problem(bye):
    points = 0.5 if bye.endswith("h") else None
    read = read_trf(one_game_trf("2 w 1", "1 b 0", player_line(3, "Gamma", bye, points=points)))
    assert (read.rows.height, read.header.players, read.problems) == (1, 3, ())


@pytest.mark.parametrize(("name", "games"), [("spielfrei", 0), ("BYE", 0), ("Frei", 1)])
def test_a_point_against_a_dummy_player_is_a_bye(name, games):
    read = read_trf(trf(player_line(1, "Alpha", "2 w 1"), player_line(2, name, "1 b 0")))
    assert not read.is_refused
    assert read.rows.height == games


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("2 w 1", "1 b 1", "results disagree"),
        ("2 w 0", "1 b 0", "results disagree"),
        ("2 w =", "1 b 0", "results disagree"),
        ("2 w 1", "1 b -", "results disagree"),
        ("2 w 1", "1 b L", "results disagree"),
        ("2 w 1", "1 b  ", "results disagree"),
        ("2 w 1", "1 w 0", "same colour"),
        ("2 w 1", "", "has no opponent"),
        ("3 w 1", "", "no player 3"),
        ("1 w 1", "", "paired with themselves"),
        ("2 w 7", "1 b 0", "Round 1 of player 1 (Alpha, Anna) cannot be read"),
    ],
)
def test_a_game_in_doubt_refuses_the_file(first, second, cause):
    (error,) = errors(read_trf(one_game_trf(first, second)))
    assert error.line == 4
    assert cause in error.cause


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (trf(), None, "no players"),
        (one_game_trf() + "001 what\n", 6, "cannot be read"),
        (one_game_trf() + player_line(2, "Gamma"), 6, "already used on line 5"),
        (one_game_trf().replace("Beta, Bruno", " " * 11), 5, "neither a name nor an id"),
        (one_game_trf() + "  12 w 1    14 b =\n", 6, "broken in two"),
        (one_game_trf() + "001" + " 1" * 5000, 6, "longer than"),
    ],
    ids=range(6),
)
def test_a_damaged_line_refuses_the_file(text, line, cause):
    (error,) = errors(read_trf(text))
    assert error.line == line
    assert cause in error.cause


def with_two_more(third, fourth):
    return one_game_trf("2 w 1", "1 b 0", third, fourth)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_two_more(player_line(3, "C", "4 w  "), player_line(4, "D", "3 b  ")), "no result"),
        (with_two_more(player_line(3, "C", "4 w ?"), player_line(4, "D", "3 b ?")), "no result"),
        (with_two_more(player_line(3, "C", "4 w +"), player_line(4, "D")), "has no opponent"),
        (with_two_more(player_line(3, "C", ident=7), player_line(4, "D", ident=7)), "id 7"),
        (with_two_more(player_line(3, "Roth, René"), player_line(4, "RENE ROTH")), "twice"),
        (one_game_trf() + player_line(3, "C", "0000 w 1"), "no real opponent"),
        (one_game_trf() + player_line(3, "C", ident="11/01/1987"), "not a number"),
        (one_game_trf() + player_line(3, "C", rating="18x0"), "rating"),
        (one_game_trf() + player_line(3, "C", points=2), "add up to 0"),
        (one_game_trf() + player_line(2, "Beta, Bruno", "1 b 0"), "repeats line 5"),
        (one_game_trf() + player_line(9, "", ident=123, kind="SUI"), "fits no player"),
        (one_game_trf() + "062 3", "counts 3 players"),
        (one_game_trf() + "122 Standard", "time control"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_fault_that_changes_no_played_game_only_warns(text, cause):
    read = read_trf(text)
    assert read.rows["result"].to_list() == ["1-0"]
    assert only_problem(read).severity == "warning"
    assert cause in only_problem(read).cause


def test_namesakes_with_their_own_ids_are_two_people():
    namesakes = [player_line(number, "Roth, René", ident=number) for number in (3, 4)]
    assert read_trf(with_two_more(*namesakes)).problems == ()


def test_points_are_counted_as_the_file_says():
    players = player_line(1, "A", "2 w 1", points=3), player_line(2, "B", "1 b 0")
    assert read_trf(trf("162  W 3.0    D 1.0", *players)).problems == ()


def test_only_our_own_national_lines_give_member_codes():
    read = read_trf(
        trf(
            player_line(1, "Alpha", "2 w 1"),
            player_line(2, "Beta", "1 b 0", ident="K1234"),
            player_line(1, "", rating=1700, ident="12345", kind="FRA"),
            "XXA    1  1.0  1.0",
        )
    )
    columns = "white_code", "white_national_rating", "black_code", "black_fide_id"
    assert read.rows.select(columns).row(0) == (None, 1700, "K1234", None)


def test_every_fault_is_told_and_the_repeats_of_one_are_counted():
    unanswered = [player_line(number, f"P{number}", "99 w 1") for number in range(2, 27)]
    found = errors(read_trf(trf(*unanswered, player_line(1, "Alpha", "1 w 1"))))
    assert len(found) == 11
    assert "15 more" in found[9].cause
    assert "themselves" in found[10].cause


@pytest.mark.parametrize(
    ("text", "is_trf"),
    [
        (one_game_trf(), True),
        (one_game_trf(header=()), True),
        ("\ufeff" + one_game_trf().replace("\r\n", "\r"), True),
        (trf(), True),
        ("member_code\trating\n001\t1850\n012\t1700\n", False),
        ("001,Muster,Anna\n", False),
        ("", False),
    ],
    ids=range(7),
)
def test_a_trf_is_known_by_its_content(text, is_trf):
    assert looks_like_trf(text) is is_trf
