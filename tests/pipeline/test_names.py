"""Names as organisers write them. Each member is born in 1990, and plays one game against X."""

import pytest

from tests.office import ANNOUNCEMENT

MATCHED = {
    "GM Muster, Anna": "Muster, Anna",
    "Keller, Beat (FM)": "Keller, Beat",
    "Prof. Dr. med. Rossi, Gina WIM": "Rossi, Gina",
    "IM Hof, Peter": "Hof, Peter",
    "Im Obersteg, Urs": "Im Obersteg, Urs",
    "Weber, Eva [SUI] 1850": "Weber, Eva",
    "Aaberg, Soeren": "Åberg, Søren",
    "Akesson, Bjorn": "Åkesson, Björn",
    "Djuric, Djordje": "Đurić, Đorđe",
    "Šarić, Željko": "Sharich, Zheljko",
    "Tschech, Milosch": "Čech, Miloš",
    "Thorsson, Saevar": "Þórsson, Sævar",
    "Leboeuf, Chloe": "Lebœuf, Chloé",
    "Петров, Иван": "Petrov, Ivan",
    "Yilmaz, Cagri": "Yılmaz, Çağrı",  # noqa: RUF001
}
# With the birth year that is written beside the name
SUGGESTED = {
    ("Ammann, Rolf", 1991): "Ammann, Rolf",
    ("Bosshard, Ida", 1909): "Bosshard, Ida",
    ("Iwanoff, Jurij", 1990): "Ivanov, Yuri",
    ("Meyer, Philipp", ""): "Maier, Filip",
    ("Zemp, Sepp", 1990): "Zemp, Josef",
    ("Graf, Hans Ulrich", ""): "Graf, Hans",
    ("Kaufman, Reto", 1990): "Kaufmann, Reto",
}
STRANGERS = [("Zemp, Sepp", 1955), ("Ammann, Rolf", 1957), ("Graf, Nina", "")]
# The birth year beside the name and FIDE id, who that then is, and whether it is doubted
BY_ID = {
    ("Frei, Paul", 1990): ("Frei, Paul", False),
    ("Frei, Paul", 1991): ("Frei, Paul", False),
    ("Frei, Paul", 1900): ("Frei, Paul", False),
    ("Frei, Paul", 1999): ("Frei, Paul", True),
    ("Frei, Paul", 2014): (None, True),
    ("Frei, Paula", 1993): (None, True),
}
CASES = [*((name, 1990) for name in MATCHED), *SUGGESTED, *STRANGERS]


def prepare(office):
    names = [*MATCHED.values(), *SUGGESTED.values(), "Frei, Paul", "X, X"]
    office.send(
        [
            {"member_code": name, "last_name": name.split(", ")[0]}
            | {"first_name": name.split(", ")[1], "birth_date": 1990}
            | {"fide_id": 1300001 if name == "Frei, Paul" else ""}
            for name in names
        ]
    )
    games = [("by name", *case, "") for case in CASES]
    games += [("by id", *case, 1300001) for case in BY_ID]
    ids = [f"{way} {name} {year}" for way, name, year, _ in games]
    office.send([{"tournament_id": each, "name": "Open", **ANNOUNCEMENT} for each in ids])
    office.send(
        [
            {"tournament_id": f"{way} {name} {year}", "round": 1, "white_name": name}
            | {"white_birth_year": year, "white_fide_id": fide_id, "black_code": "X, X"}
            | {"result": "1-0"}
            for way, name, year, fide_id in games
        ]
    )
    office.publish("2024-03")


@pytest.fixture
def outcomes(prepared):
    """For each tournament, the member who had white and the doubt about that."""
    rows = prepared(prepare).rows(
        """
        select games.tournament_id, white_member_code, message from games left join review_items
            on games.tournament_id = review_items.tournament_id and kind = 'doubtful_match'
        """
    )
    return {tournament_id: (code, message) for tournament_id, code, message in rows}


def test_titles_and_transliterations_match(outcomes):
    found = {written: outcomes[f"by name {written} 1990"] for written in MATCHED}
    assert found == {written: (member, None) for written, member in MATCHED.items()}


def test_near_misses_and_nicknames_only_suggest_the_member(outcomes):
    for (name, year), member in SUGGESTED.items():
        code, message = outcomes[f"by name {name} {year}".strip()]
        assert (code, f"Likely members: {member}." in (message or "")) == (None, True), name
    for name, year in STRANGERS:
        assert outcomes[f"by name {name} {year}".strip()] == (None, None)


def test_an_id_beside_a_relatives_birth_year_is_not_trusted(outcomes):
    found = {(name, year): outcomes[f"by id {name} {year}"] for name, year in BY_ID}
    assert {case: (code, bool(doubt)) for case, (code, doubt) in found.items()} == BY_ID
