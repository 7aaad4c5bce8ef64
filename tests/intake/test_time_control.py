import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratingcore.intake.behaviour import reading_as
from ratingcore.intake.time_control import (
    coded_minutes_to_move_60,
    first_control_moves,
    minutes_to_move_60,
)
from tests.intake.report_files import damaged

READINGS = {
    150: ["75+0", "75 Minuten ohne Inkrement"],
    180: ["60+30", "60'30\"", "90 minutes, no increment"],
    190: ["G/90 d5"],
    240: [
        "90+30",
        "90|30",
        "5400+30",
        "7200",
        "90m+30s",
        "90'+30''",
        "90’ + 30”",
        "1:30+30",
        "1:30:00 + 0:00:30",
        "G/90;+30",
        "G/90 inc30",
        "Fischer 90+30",
        "90+30 Fischer",
        "7 Runden, 90+30",
        "2 x 90 min + 30 s",
        "30 sec increment, 90 min",
        "two hours each",
        "one hour and thirty minutes plus thirty seconds a move",
        "90 Min. + 30 Sek./Zug ab dem 1. Zug",
        "1,5 Std. + 30 Sek.",
        "1.30 h + 30 sec",
        "anderthalb Stunden plus 30 Sekunden",
        "1½ Std. für 36 Züge + ½ Std. Rest",
        "1h30 + 30s/coup",
        "1 h 30 min + 30 s dès le 1er coup",
        "une heure et demie + 30 secondes par coup",
        "90 minuti + 30 secondi di incremento per mossa",
        "un'ora e mezza + 30 secondi a mossa",
        "2 ore per giocatore",
    ],
    260: ["40/5400:1800+30"],
    300: [
        "40/90+30, 30+30",
        "40/90+30+30",
        "90/40+30+30",
        "40/90, SD/30 +30",
        "40/5400+30:1800+30",
        "90+30 (40 moves) + 30+30",
        "90 min + 30 min after move 40 + 30 sec per move",
        "100 min/40 + 50 min/20 + 15 min",
        "90 min bis zum 40. Zug, dann 30 min, plus 30 s",
        "90 min/40 Züge + ab Zug 41 30 min + 30 sek",
        "90 min + 30 s/Zug, nach 40 Zügen + 30 min",
        "1h30/40 coups + 30 min + 30 s/coup",
        "90' x 40 mosse + 30' + 30\" a mossa dalla prima mossa",
    ],
    320: ["2h/40, then 30 min with 30 sec from move 41"],
    360: [
        "40/120+60",
        "40/120, 20/60, G/30",
        "40/100+30, 20/50+30, 15+30",
        "40 coups en 2h, puis 1h KO",
        "40 Züge/2 Std + 1 Std Rest",
        "2h/40, 1h/20, 15 min + 30 sec from move 61",
        "3 hours per player",
    ],
}
UNCLEAR = [
    "",
    "Fischer kurz",
    "120",
    "180+2",
    "15/5",
    "40/120",
    "40/90+30",
    "90+30+30",
    "40/90, 30+30",
    "40/2, SD/1",
    "2h/40, 1h/20, 15 min + 30 sec",
    "40 moves in 2 hours, 60 moves in 3 hours",
    "40 moves in 2 hours, then 20 moves per hour",
    "90 min + 30 min",
    "90 min + increment",
    "90 min + dreizehn Sekunden",
    "90' + 30'/move",
    "90+30 oder 60+30",
    "Rounds 1-3: 60+30, rounds 4-7: 90+30",
    "4 Stunden pro Partie",
    "2 Stunden insgesamt",
    "2 hodiny + 30 s",
    "W300-B240",
    "White 5 min, Black 4 min",
    "3 days per move",
    "8:30 - 14:00",
    "3:00+2",
    "-90+30",
    "2.5 min + 1 sec",
    "2,5 min + 1 sec",
]


@pytest.mark.parametrize(
    ("text", "minutes"), [(text, minutes) for minutes, texts in READINGS.items() for text in texts]
)
def test_a_clear_time_control_is_read(text, minutes):
    assert minutes_to_move_60(text) == minutes


@pytest.mark.parametrize("text", UNCLEAR)
def test_an_unclear_time_control_is_not_guessed(text):
    assert minutes_to_move_60(text) is None


def test_minutes_are_rounded_down():
    assert minutes_to_move_60("5399+0") == 179


@pytest.mark.parametrize(
    ("text", "minutes"), [("180+2", 10), ("60+0", None), ("90+30", 240), ("600", 20), ("90", None)]
)
def test_a_coded_field_holds_seconds_unless_a_person_wrote_minutes(text, minutes):
    assert coded_minutes_to_move_60(text) == minutes


ONE_PERIOD = [
    "{first}+{increment}",
    "{first}'+{increment}''",
    "{first} minutes plus {increment} seconds per move",
    "{first} Minuten, zuzüglich {increment} Sekunden pro Zug",
    "{first} mn avec un incrément de {increment} s par coup",
    "{first} minuti con {increment} secondi di abbuono a mossa",
]
TWO_PERIODS = [
    "40/{first}+{increment}, {second}+{increment}",
    "{first} min for 40 moves, then {second} min, with {increment} sec from move 1",
    "40 Züge in {first} Min., Rest {second} Min., {increment} Sek. ab Zug 1",
    "{first}'/40 coups + {second}' + {increment}'' dès le premier coup",
    "{first} minuti per 40 mosse + {second} minuti + {increment} secondi dalla mossa 1",
]


@given(st.integers(40, 150), st.integers(5, 60), st.integers(0, 60))
def test_what_is_written_is_read_back(first, second, increment):
    # An increment of one second gives a minute over 60 moves.
    for forms, each in ((ONE_PERIOD, first + increment), (TWO_PERIODS, first + second + increment)):
        for form in forms:
            text = form.format(first=first, second=second, increment=increment)
            assert minutes_to_move_60(text) == 2 * each, text


@given(damaged(st.sampled_from([text for texts in READINGS.values() for text in texts])))
def test_damaged_text_gives_minutes_or_nothing(text):
    for minutes in (minutes_to_move_60(text), coded_minutes_to_move_60(text)):
        assert minutes is None or minutes > 0


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("40/90+30, 30+30", 40),
        ("40/5400+30:1800+30", 40),
        ("25/60, 30", 25),
        ("90 min for 40 moves + 30 min, 30 sec per move from move 1", 40),
        ("36 Züge in 90 Minuten, 30 Minuten für den Rest", 36),
        ("100 min/40 coups, 50 min/20 coups, 15 min KO", 40),
        ("90+30", None),
        ("5400+30", None),
        ("7 Runden, 90+30", None),
        ("90 min + 30 sec from move 1", None),
        ("90 min + 30 sec from move 41", None),
        ("ask the arbiter", None),
        ("", None),
    ],
)
def test_the_moves_of_the_first_control(text, moves):
    assert first_control_moves(text) == moves


@pytest.mark.parametrize(
    "text",
    [
        "White 5 min, Black 4 min",
        "Weiss 6 Minuten, Schwarz 5 Minuten",
        "5 min vs 4 min",
        "5 min gegen 4 min",
        "W 90 B 60",
        "W300:B240",
        "Armageddon 5+4",
        "Handicap 5+4",
    ],
)
def test_unequal_clocks_are_not_read(text):
    assert (minutes_to_move_60(text), coded_minutes_to_move_60(text)) == (None, None)
    assert first_control_moves(text) is None


def test_format_1_knows_fewer_words_for_unequal_clocks():
    with reading_as(1):
        assert minutes_to_move_60("Handicap 5+4") == 18


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("120'x40m + 60'x20m + 30\" dalla mossa 1", 2 * (120 + 60 + 30)),
        ("120'×40m+60'×20m+15'+30\"×m dalla mossa 1", 2 * (120 + 60 + 30)),
        ("90m x 40m + 30m + 30s x mossa", 2 * (90 + 30 + 30)),
        ("40mx90' + 30' + 30\"/m", 2 * (90 + 30 + 30)),
        ("2h*40 Zg. + 1h", 2 * (120 + 60)),
        ("100'/40m + 50'/20m + 15' + 30\" from move 1", 2 * (100 + 50 + 30)),
        ("40m in 2h, 30'", 2 * (120 + 30)),
    ],
)
def test_a_times_sign_and_short_marks_for_moves(text, minutes):
    assert (minutes_to_move_60(text), first_control_moves(text)) == (minutes, 40)
    with reading_as(1):
        assert minutes_to_move_60(text) is None


@pytest.mark.parametrize("text", ["120'x40m", "90m/30m + 30m", "90' x 2m"])
def test_an_m_that_may_be_minutes_or_moves_is_not_guessed(text):
    assert minutes_to_move_60(text) is None


@given(st.integers(60, 150), st.integers(5, 60), st.integers(1, 60), st.sampled_from("x×*X"))
def test_any_clock_with_a_times_sign_is_read_back(first, second, increment, sign):
    text = f"{first}'{sign}40m + {second}'{sign}20m + {increment}\" dalla mossa 1"
    assert minutes_to_move_60(text) == 2 * (first + second + increment)
