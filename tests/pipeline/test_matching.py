"""Who a participant is. Each case is a round of one tournament, against the member X."""

import pytest

REGISTER = [
    ("0101", "Müller", "Hans", "1970", 1300001),
    ("102", "Keller", "Anna", "2008", 1300002),
    ("103", "Keller", "Anja", "2008", ""),
    ("104", "Meier", "Urs", "1960", ""),
    ("105", "Meier", "Urs", "1960", ""),
    ("106", "Rossi", "Gina", "1990", 1300006),
    ("X", "Gegner", "Xaver", "1950", ""),
]
# What is written of a player; the member that they are; the likely members, if there is doubt.
CASES = {
    "a code without its zero": ({"code": "101"}, "0101", None),
    "a FIDE id": ({"fide_id": 1300001, "name": "MULLER Hans"}, "0101", None),
    "a name and year": ({"name": "Hans Mueller", "birth_year": 1970}, "0101", None),
    "a slip of the pen": ({"code": "106", "name": "Rosi, Gina"}, "106", None),
    "a name alone": ({"name": "Rossi, Gina"}, None, "106"),
    "another year": ({"name": "Müller, Hans", "birth_year": 1999}, None, None),
    "namesakes": ({"name": "Meier, Urs", "birth_year": 1960}, None, "104, 105"),
    "a sibling's code": ({"code": "102", "name": "Keller, Anja"}, None, "102, 103"),
    "a swapped code": (
        {"code": "104", "name": "Keller, Anna", "fide_id": 1300002},
        "102",
        "102, 104",
    ),
    "a stranger's id": ({"fide_id": 1300006, "name": "Smith, John"}, None, "106"),
    "a mistyped code": ({"code": "160", "name": "Gina Rossi", "birth_year": 1990}, "106", "106"),
    "a guest": ({"name": "Gast, Gerd", "fide_id": 4600001}, None, None),
}


def prepare(office):
    columns = ("member_code", "last_name", "first_name", "birth_date", "fide_id")
    office.send([dict(zip(columns, row, strict=True)) for row in REGISTER])
    office.send([{"list_id": "2024-01", "member_code": row[0], "rating": 1800} for row in REGISTER])
    games = [
        ("X - 1-0", {"black_code": "", **{f"black_{name}": cell for name, cell in written.items()}})
        for written, _, _ in CASES.values()
    ]
    office.play(*games)
    office.play(
        "102 X 1-0",
        ("102 103 1-0", {"round": 1}),
        ("106 - 1-0", {"black_code": "", "black_fide_id": 1300006}),
        tournament_id="T2",
    )
    office.publish("2024-03")


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES, start=1)))
def test_a_participant_is_matched_or_doubted(prepared, number, case):
    office = prepared(prepare)
    written, member, likely = CASES[case]
    query = "select black_member_code from games where tournament_id = 'T1' and round = $round"
    assert office.rows(query, round=number) == [(member,)]
    doubts = office.rows(
        "select regexp_extract(message, 'Likely members: (.*?)\\.', 1) from review_items "
        "where starts_with(message, $name)",
        name=f'"{written.get("name")}"',
    )
    assert doubts == ([(likely,)] if likely else [])


def test_one_person_twice_in_a_round_or_on_both_sides_is_caught(prepared):
    office = prepared(prepare)
    assert office.rows(
        "select kind, member_code from review_items where tournament_id = 'T2' order by 1"
    ) == [
        ("plays_self", "106"),
        ("plays_twice", "102"),
    ]
    assert office.rows("from game_verdicts where tournament_id = 'T2' and round = 3") == []
