from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
import trf
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.errors import RefusalError
from ratingcore.intake.trf.writer import TrfEvent, TrfGame, TrfPlayer, trf_text
from tests.intake.report_files import NAMES
from tests.intake.table_files import accepted, read

FIRST, SECOND = date(2025, 3, 1), date(2025, 3, 2)
ANNA = TrfPlayer("a", "Müller, Anna", "f", "WFM", 2105, "SUI", 1300001, date(1990, 4, 17))
BRUNO = TrfPlayer("b", "Beta, Bruno", "m", "CM", 1800, "GER", 4600002, birth_year=2009)
CARLA = TrfPlayer("c", "Gamma, Carla")
OPEN = TrfEvent(
    name="Zürich Open",
    city="Zürich",
    federation="SUI",
    start_date=FIRST,
    end_date=SECOND,
    arbiter="Richter, Rita",
    time_control="90+30",
    system="swiss",
    players=[CARLA, BRUNO, ANNA],
    games=[TrfGame(1, FIRST, "b", "a", "1/2-1/2"), TrfGame(2, SECOND, "c", "b", "0-1")],
)
# By the format's description: White's letter and Black's.
RESULTS = {"10": "1-0", "01": "0-1", "==": "1/2-1/2", "+-": "+/-", "-+": "-/+", "--": "-/-"}


def independent_games(text):
    players = {player.startrank: player for player in trf.loads(text).players}
    for white in players.values():
        for index, game in enumerate(white.games):
            if game.color == "w":
                black = players[game.startrank]
                reply = black.games[index]
                assert (reply.startrank, reply.color) == (white.startrank, "b")
                yield index + 1, white.id, black.id, RESULTS[game.result + reply.result]


def test_each_field_stands_in_the_columns_of_the_format():
    assert trf_text(OPEN).split("\r\n") == [
        "012 Zurich Open",
        "022 Zurich",
        "032 SUI",
        "042 2025/03/01",
        "052 2025/03/02",
        "062 3",
        "072 2",
        "092 Individual: Swiss-System",
        "102 Richter, Rita",
        "122 90+30",
        "132" + " " * 88 + "25/03/01  25/03/02",
        "001    1 w    Muller, Anna                      2105 SUI     1300001 1990/04/17  0.5    2"
        "     2 b =  0000 - Z",
        "001    2 m CM Beta, Bruno                       1800 GER     4600002 2009/00/00  1.5    1"
        "     1 w =     3 b 1",
        "001    3      Gamma, Carla                                                       0.0    3"
        "  0000 - Z     2 w 0",
        "",
    ]


def test_both_readers_find_the_header_and_the_players():
    text = trf_text(OPEN)
    ours, theirs = read(text), trf.loads(text)
    facts = ("Zurich Open", "Zurich", "SUI", "Richter, Rita")
    header = ours.header
    assert (header.name, header.city, header.federation, header.arbiter) == facts
    assert (theirs.name, theirs.city, theirs.federation, theirs.chiefarbiter) == facts
    assert (header.system, header.minutes_to_move_60, ours.problems) == ("swiss", 240, ())
    assert ours.rows.select("played_on", "white_name", "white_birth_year").rows() == [
        (FIRST, "Beta, Bruno", 2009),
        (SECOND, "Gamma, Carla", None),
    ]
    assert [(one.name, one.rating, one.points) for one in theirs.players] == [
        ("Muller, Anna", 2105, 0.5),
        ("Beta, Bruno", 1800, 1.5),
        ("Gamma, Carla", 0, 0),
    ]


@st.composite
def events(draw):
    ids = range(1300001, 1300001 + draw(st.integers(2, 7)))
    names = NAMES | st.none() | st.text(max_size=40) | st.just("1850 2.5    3 w 1")
    ratings = st.none() | st.integers(1400, 2800)
    titles = st.sampled_from([None, "GM", "WIM", "AFM"])
    players = [
        TrfPlayer(one, draw(names), "f", draw(titles), draw(ratings), fide_id=one) for one in ids
    ]
    games = []
    for number in range(1, draw(st.integers(1, 4)) + 1):
        order = draw(st.permutations(ids))
        for white, black in zip(order[::2], order[1::2], strict=False):
            result = draw(st.sampled_from(list(RESULTS.values()))) if games else "1-0"
            games.append(TrfGame(number, FIRST, white, black, result))
    return replace(OPEN, players=players, games=games)


@settings(max_examples=60)
@given(events())
def test_both_readers_find_the_same_games(event):
    text = trf_text(event)
    games = Counter((one.round, one.white_key, one.black_key, one.result) for one in event.games)
    assert text.isascii()
    assert Counter(accepted(text, "round", "white_fide_id", "black_fide_id", "result")) == games
    assert Counter(independent_games(text)) == games


@pytest.mark.parametrize("rounds", [(5, 5, 9), (0, 0, 0)])
def test_rounds_are_counted_from_1_and_hold_one_game_a_player(rounds):
    played = [(FIRST, "a", "b", "1-0"), (FIRST, "b", "a", "0-1"), (SECOND, "b", "a", "1-0")]
    games = [TrfGame(number, *game) for number, game in zip(rounds, played, strict=True)]
    text = trf_text(replace(OPEN, games=games))
    assert accepted(text, "round", "played_on", "white_fide_id", "result") == [
        (1, FIRST, 1300001, "1-0"),
        (2, FIRST, 4600002, "0-1"),
        (3, SECOND, 4600002, "1-0"),
    ]


def test_a_game_that_is_not_to_be_rated_keeps_its_points():
    games = [replace(game, is_to_be_rated=False) for game in OPEN.games]
    bruno = trf.loads(trf_text(replace(OPEN, games=games))).players[1]
    assert ([game.result for game in bruno.games], bruno.points) == (["D", "W"], 1.5)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": []}, "no players"),
        ({"players": [TrfPlayer(key, "A") for key in range(10_000)]}, "10,000 players"),
        ({"players": [ANNA, BRUNO, CARLA, ANNA]}, "entered twice"),
        ({"players": [replace(ANNA, rating=10_000), BRUNO, CARLA]}, "rating 10000"),
        ({"players": [ANNA, BRUNO]}, "not entered"),
        ({"games": [TrfGame(1, FIRST, "a", "a", "1-0")]}, "both sides"),
        ({"games": [TrfGame(1, FIRST, "a", "b", "*")]}, "the result"),
        ({"games": [TrfGame(1, FIRST, "a", "b", "1-0")] * 100}, "100 points"),
        ({"games": [TrfGame(1, FIRST, "a", "b", "-/-")] * 491}, "490 rounds"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(change, words):
    with pytest.raises(RefusalError, match=f"Zürich Open cannot be written.*{words}"):
        trf_text(replace(OPEN, **change))
