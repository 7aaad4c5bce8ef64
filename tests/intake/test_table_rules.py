"""What each kind of table must hold."""

from datetime import date

import pytest

from ratingcore.intake.submission import Kind
from tests.intake.table_files import accepted, assert_problems, read

MEMBERS = "member_code,last_name,first_name,fide_id,member_from,member_until\n"
OPENING = (
    "list_id,member_code,rating,status,qualifying_games,qualifying_score,qualifying_opponent_sum\n"
)
FOREIGN = "member_code,fide_id,source,rating,valid_from\n"
TOURNAMENTS = (
    "tournament_id,name,start_date,end_date,announced_on,time_control,minutes_to_move_60,kind,"
    "system\n"
)
DATED = "T1,Open,2025-02-07,2025-02-09,2025-01-05"
DECISIONS = "decision_id,decided_on,action,member_code,tournament_id,value\nD1,2025-02-20,"
APPEALS = "appeal_id,member_code,list_id,filed_on,decided_on,outcome,escalated_on,final_outcome\n"
GAMES = "round,white_code,white_name,black_code,black_name,result\n"


@pytest.mark.parametrize(
    ("header", "row", "words"),
    [
        (MEMBERS, ",A,B", "member_code is empty"),
        (MEMBERS, "1,A,B,,2020-01-02,2020-01-01", "is before member_from"),
        (OPENING, "2025-01,1,", "has no rating"),
        (OPENING, "2025-01,1,,struck", "has no rating"),
        (OPENING, "2025-01,1,1500,unlisted", "has the rating 1500"),
        (OPENING, "2025-01,1,,retired", "not a status"),
        (OPENING, "2025-01,1,1500,,2,1,3000", "not unlisted"),
        (OPENING, "2025-01,1,,unlisted,2,1,", "not their score"),
        (OPENING, "2025-01,1,,unlisted,2,2.5,3000", "more than"),
        (OPENING, "2025-01,1,,unlisted,2,1.3,3000", "half points"),
        (OPENING, "2025-01,1,,unlisted,2,1,30000", "does not fit"),
        (FOREIGN, ",,FIDE,1800,2025-01-01", "neither"),
        (FOREIGN, "1,,France,1800,2025-01-01", "not a source"),
        (FOREIGN, "1,,FRA,0,2025-01-01", "rating is empty"),
        (TOURNAMENTS, "T1,Open,2025-02-07,2025-02-06,2025-01-05,90+30", "is before start_date"),
        (TOURNAMENTS, f"{DATED},90+30,,foreign", "no member_code"),
        (TOURNAMENTS, f"{DATED},90+30,,,knockout", "not a system"),
        (DECISIONS, "punish,1,,", "not an action"),
        (DECISIONS, "introduce,,,1500", "needs a member_code"),
        (DECISIONS, "introduce,1,,15000", "does not fit"),
        (DECISIONS, "deduct,1,,-10", "does not fit"),
        (DECISIONS, "deduct,1,,0", "does not fit"),
        (DECISIONS, "adjust,1,,1.250", "does not fit"),
        (DECISIONS, "waive,1,,", "needs a tournament_id"),
        (DECISIONS, "move,,T1,2025-04", "does not fit"),
        (DECISIONS, "link,1,,Anna", "needs a tournament_id"),
        (DECISIONS, "link,1,T1,", "needs a value"),
        (DECISIONS, "merge,0723,,723", "into itself"),
        (DECISIONS, "revoke,,,d1", "revokes itself"),
        (APPEALS, "A1,1,2025-03,2025-03-20,2025-03-19,upheld", "is before filed_on"),
        (APPEALS, "A1,1,2025-03,2025-03-20,,rejected", "decided_on is empty"),
        (APPEALS, "A1,1,2025-03,2025-03-20,2025-03-21,upheld,2025-03-22", "not rejected"),
        (APPEALS, "A1,1,2025-03,2025-03-20,2025-03-21,rejected,,upheld", "escalated_on is empty"),
        (GAMES, "1,0723,,723,,1-0", "Both players have the code"),
        (GAMES, "1,1,,,,1-0", "black player has no code"),
        (GAMES, "1,,723,2,,1-0", "name is the number 723"),
        (GAMES, ",1,,2,,1-0", "round is empty"),
        (GAMES, "1,1,,2,,1-1", "not a result"),
        (GAMES, "1,1,,2,,1", "one score only"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_one_error_on_its_line(header, row, words):
    assert_problems(read(f"{header}{row}\n"), ("error", 2, words))


def test_an_opening_is_one_list():
    submission = read(f"{OPENING}2025-01,1,1500\n6/2024,2,1500\n2025-03,3,1500\n")
    assert_problems(submission, ("error", 4, "2025-03"))


def test_qualifying_games():
    table = f"{OPENING}2025-01,1,,Unlisted,4,2½,6'200\n"
    columns = ("status", "qualifying_games", "qualifying_score", "qualifying_opponent_sum")
    assert accepted(table, *columns) == [("unlisted", 4, 2.5, 6200)]


def test_a_peak_is_at_least_the_rating():
    table = "list_id,member_code,rating,peak\n2025-01,1,1900,1800\n2025-01,2,1900,\n"
    assert accepted(table, "peak") == [1900, None]
    assert_problems(read(table), ("warning", 2, "below rating"))


def test_a_list_with_names_is_no_register():
    table = "list_id,member_code,last_name,first_name,rating\n2025-01,1,A,B,1500\n"
    assert read(table).kind == Kind.OPENING


def test_of_a_repeated_key_the_later_row_is_left():
    table = f"{MEMBERS}1,Old,A\n2,B,B\n1,New,A\n2,B,B\n"
    assert accepted(table, "line", "last_name") == [(4, "New"), (5, "B")]
    assert_problems(read(table), ("warning", 2, "Line 4"))


def test_a_foreign_rating_is_keyed_by_person_source_and_date():
    rows = "07,,fra,1500,2025-01-01\n7,9,FRA,1510,2025-01-01\n7,,FRA,1520,2025-02-01\n"
    assert accepted(FOREIGN + rows, "source", "rating") == [("FRA", 1510), ("FRA", 1520)]


def test_codes_that_differ_by_a_zero_are_one_code():
    assert accepted(f"{MEMBERS}0723,A,B\n723,A,B\n", "member_code") == ["723"]
    problem = read(f"{MEMBERS}0723,A,B\n723,C,D\n").problems[0]
    assert (problem.severity, problem.line) == ("error", 3)
    assert "another person" in problem.cause


def test_a_shared_fide_id_warns():
    submission = read(f"{MEMBERS}1,A,B,77\n2,C,D,77\n3,E,F,\n4,G,H,\n")
    assert_problems(submission, ("warning", 2, "FIDE id 77"), ("warning", 3, "FIDE id 77"))


@pytest.mark.parametrize(
    ("cells", "minutes", "warnings"),
    [
        ("90+30,", 240, 0),
        ("90+30,150", 150, 0),
        ("slow,200", 200, 0),
        ("slow,", None, 1),
        (",", None, 1),
    ],
)
def test_minutes_are_as_given_else_as_read(cells, minutes, warnings):
    table = f"{TOURNAMENTS}{DATED},{cells},,Round Robin\n"
    assert accepted(table, "minutes_to_move_60", "system") == [(minutes, "round_robin")]
    assert len(read(table).problems) == warnings


@pytest.mark.parametrize(
    ("row", "value"),
    [
        ("Introduce,1,,1'850.0", "1850"),
        ("deduct,1,,100.0", "100"),
        ('adjust,1,,"−7,50"', "-7.5"),
        ("adjust,1,,+12", "12"),
        ("move,,T1,1/2025", "2025-03"),
        ("merge,1,,0723", "0723"),
        ("revoke,,,D0", "D0"),
        ("dismiss,,,1e5", "1e5"),
        ("suppress,1,,", None),
    ],
)
def test_a_decisions_value_is_canonical(row, value):
    assert accepted(f"{DECISIONS}{row}\n", "value") == [value]


def test_byes_and_unfinished_games_are_no_rows():
    rows = "1,1,,2,,+/-\n1,3,,,Spielfrei,1-0\n1,4,,,,+/-\n1,5,,,,1\n1,6,,7,,*\n1,8,,9,,\n"
    assert accepted(GAMES + rows, "line", "result", "is_to_be_rated") == [(2, "+/-", True)]
    assert_problems(read(GAMES + rows), ("warning", 6, "no result"), ("warning", 7, "no result"))


def test_a_game_counts_once():
    table = f"{GAMES}1,1,,2,,1-0\n1,1,,2,,1-0\n2,1,,2,,1-0\n2,01,Anna,2,,0-1\n"
    assert accepted(table, "line", "result") == [(3, "1-0"), (5, "0-1")]
    assert_problems(read(table), ("warning", 2, "counts once"), ("warning", 4, "replaces"))


def test_namesakes_and_reversed_colours_are_different_games():
    table = f"{GAMES}1,,Meier,,Meier,1-0\n1,1,,2,,1-0\n1,2,,1,,1-0\n1,3,,,Meier,1-0\n"
    assert accepted(table, "line") == [2, 3, 4, 5]
    assert read(table).problems == ()


def test_rounds_split_names_and_birth_years():
    table = (
        "Runde;Name Weiss;Vorname Weiss;Geburtsdatum Weiss;Schwarz;Jahrgang Schwarz;Resultat\n"
        "R3;Muster;Anna;01/02/1990;Gast;2009;1:0\n4.12;Muster;;;Gast;;0:1\n"
    )
    assert accepted(table, "round", "white_name", "white_birth_year", "black_birth_year") == [
        (3, "Muster, Anna", 1990, 2009),
        (4, "Muster", None, None),
    ]


def test_ambiguous_game_dates_keep_both_readings():
    table = "round,date,white,black,result\n1,01/02/2024,A,B,1-0\n2,02/02/2024,A,B,1-0\n"
    assert accepted(table, "played_on", "date_readings") == [
        (date(2024, 2, 1), [date(2024, 2, 1), date(2024, 1, 2)]),
        (date(2024, 2, 2), [date(2024, 2, 2), date(2024, 2, 2)]),
    ]
    settled = table + "3,02/13/2024,A,B,1-0\n"
    assert accepted(settled, "date_readings") == [None] * 3
    header = read(settled).header
    assert (header.start_date, header.end_date) == (date(2024, 1, 2), date(2024, 2, 13))


@pytest.mark.parametrize("last_column", ["result", "remark"])
def test_refused_results_still_name_their_tournaments(last_column):
    submission = read(f"tournament_id,round,white,black,{last_column}\nT2,1,A,B,7\nT1,1,A,B,7\n")
    assert (submission.kind, submission.is_refused) == (Kind.RESULTS, True)
    assert submission.header.tournament_ids == ("T1", "T2")


def test_a_tournament_id_is_on_every_row_or_on_none():
    table = "tournament_id,round,white,black,result\n{},1,A,B,1-0\n,2,A,B,1-0\n"
    assert accepted(table.format(""), "tournament_id") == [None, None]
    assert_problems(read(table.format("T1")), ("error", 3, "tournament_id is empty"))
