"""A small club with two lists, for the tests of all that reads a published home."""

GUEST = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 2000}
AWKWARD_NAMES = {"5": "=1+1", "6": "<img src=x>", "7": "O'Brien; --"}
PRIVATE = (
    "Ungelistet",
    "Ausgetreten",
    "Verborgen",
    "1399999",
    "04-17",
    "17.04",
    "cheating",
    "AP-1",
)

_REGISTER = [
    ("1", "Müller", "Anna", "1990-04-17", "f", "Bern", 1300001, ""),
    ("2", "Keller", "Bruno", "1950", "m", "Bern", "", ""),
    ("3", "Rossi", "Gina", "2010", "f", "Lugano", 1300003, ""),
    ("4", "Ungelistet", "Nora", "2001", "f", "Bern", "", ""),
    *((code, name, "X", "1980", "m", name, "", "") for code, name in AWKWARD_NAMES.items()),
    ("8", "Ausgetreten", "Paul", "1970", "m", "Bern", "", "2024-04-30"),
    ("9", "Verborgen", "Vera", "1971", "f", "Bern", 1399999, ""),
    ("../10", "Müller", "Beat", "1985", "m", "Lugano", "", ""),
]
_COLUMNS = (
    "member_code",
    "last_name",
    "first_name",
    "birth_date",
    "sex",
    "club",
    "fide_id",
    "member_until",
)
_RATINGS = {
    "1": 1800,
    "2": 1800,
    "3": 1600,
    "5": 1500,
    "6": 1500,
    "7": 1500,
    "8": 1800,
    "9": 1800,
    "../10": 2300,
}


def prepare_club(office):
    office.send([dict(zip(_COLUMNS, row, strict=True)) for row in _REGISTER])
    office.send(
        [
            {"list_id": "2024-01", "member_code": code, "rating": rating}
            for code, rating in _RATINGS.items()
        ]
    )
    office.send(
        [
            {"fide_id": fide_id, "source": "FIDE", "rating": rating, "valid_from": day}
            for fide_id, rating, day in [
                (1300003, 1900, "2024-01-01"),
                (1300003, 1700, "2024-05-10"),
                (4600009, 1850, "2024-01-01"),
            ]
        ]
    )
    office.play(
        "1 2 1-0",
        ("1 - 1/2-1/2", GUEST),
        "1 3 +/-",
        "4 1 0-1",
        "8 9 1-0",
        name="Bern Open",
        reported_on="2024-01-21",
    )
    office.play(
        "1 2 0-1",
        tournament_id="blitz",
        name="=Blitz <b>",
        time_control="3+2",
        reported_on="2024-01-22",
    )
    office.play(
        ("3 - 0-1", GUEST),
        tournament_id="abroad",
        kind="foreign",
        member_code="3",
        reported_on="2024-01-15",
    )
    office.publish("2024-03")

    march = {"start_date": "2024-03-02", "end_date": "2024-03-03", "reported_on": "2024-03-04"}
    unmatched = {"black_code": "", "black_name": "Nora Ungelistet"}
    office.play(
        "5 6 1-0",
        "7 8 0-1",
        "7 9 0-1",
        ("7 - 1-0", unmatched),
        "../10 5 1-0",
        tournament_id="../T2",
        director="=SK Jura",
        **march,
    )
    office.report("1 2 1-0", ("1 - 1/2-1/2", GUEST), "1 3 +/-", "4 1 0-1", "8 9 +/-")
    office.announce("awaited", start_date="2024-04-06", end_date="2024-04-07")
    office.decide("D1", "deduct", member_code="2", value=10, reason="cheating")
    office.decide("D2", "suppress", member_code="9")
    office.send(
        [{"appeal_id": "AP-1", "member_code": "2", "list_id": "2024-03", "filed_on": "2024-03-20"}]
    )
    office.publish("2024-05")
