"""`ratingcore review`, and links that are remembered."""

import csv

from benchmarks import matching

MEMBERS = [
    ("1", "Meier", "Peter", 1950, "Aare", 1500),
    ("2", "Meier", "Peter", 1985, "Léman", 2100),
    ("3", "Zbinden", "Josef", 1960, "Aare", 1700),
    ("4", "Caduff", "Ursina", 2001, "Aare", 1800),
    ("5", "Hug", "Jan", 1990, "Aare", 1800),
]
COLUMNS = ("member_code", "last_name", "first_name", "birth_date", "club")


def against(name, **stated):
    return (
        "5 - 1-0",
        {"black_code": "", "black_name": name} | {f"black_{k}": v for k, v in stated.items()},
    )


def prepare(office):
    office.send([dict(zip(COLUMNS, row, strict=False)) for row in MEMBERS])
    office.send([{"list_id": "2024-01", "member_code": m[0], "rating": m[-1]} for m in MEMBERS])
    games = [
        ("5 - 1-0", {"black_code": "", "black_name": "Gast, Gerd", "black_national_rating": 1800})
    ]
    office.play(
        against("Peter Meier", national_rating=2090),
        against("Aduff, Ursina", birth_year=2001),
        *games,
    )
    office.play(
        against("Meier, Peter"), against("Aduff Ursina"), against("Seppli"), tournament_id="T2"
    )
    office.decide("L1", "link", member_code="3", tournament_id="T2", value="Seppli")
    office.play(against("SEPPLI"), tournament_id="T3")
    office.publish("2024-03")


def test_the_likeliest_member_comes_first_with_the_evidence(prepared):
    doubts = prepared(prepare).command("review", "--format", "json").json()
    found = {
        (doubt["tournament_id"], doubt["name"]): (
            [one["member_code"] for one in doubt["candidates"]],
            doubt["is_clear"],
        )
        for doubt in doubts
    }
    assert found == {
        ("T1", "Peter Meier"): (["2", "1"], True),
        ("T1", "Aduff, Ursina"): (["4"], True),
        ("T2", "Meier, Peter"): (["1", "2"], False),
        ("T2", "Aduff Ursina"): (["4"], True),
        ("T3", "SEPPLI"): (["3"], True),
    }
    evidence = {doubt["name"]: doubt["candidates"][0]["evidence"] for doubt in doubts}
    assert evidence["Peter Meier"] == ["the same name", "a rating 10 apart"]
    assert evidence["Aduff, Ursina"][:2] == ["1 letter apart", "the same birth year"]
    assert "linked once before" in evidence["SEPPLI"]


def test_drafted_links_correct_published_lists_and_hold_for_later_tournaments(prepared, tmp_path):
    office, draft = prepared(prepare), tmp_path / "links.csv"
    assert office.command("review", "--out", office.home.inbox / "links.csv").code == 1
    assert "3 links" in office.command("review", "--everywhere", "--out", draft).out
    rows = list(csv.DictReader(draft.open(encoding="utf-8-sig")))
    assert sorted((row["member_code"], row["tournament_id"]) for row in rows) == [
        ("2", "T1"),
        ("3", "*"),
        ("4", "*"),
    ]
    draft.rename(office.home.inbox / "links.csv")
    march = {"start_date": "2024-03-16", "end_date": "2024-03-16"}
    office.play(
        against("Ursina Aduff"), against("Seppli", birth_year=2010), tournament_id="T4", **march
    )
    office.publish("2024-05")
    query = "select tournament_id, list(black_member_code order by round) from games group by 1"
    assert dict(office.rows(query)) == {
        "T1": ["2", "4", None],
        "T2": [None, "4", "3"],
        "T3": ["3"],
        "T4": ["4", None],
    }
    assert {"2", "3", "4"} <= set(office.points("2024-05", "correction"))
    assert "decision_lapsed" not in office.review_kinds()


def test_review_needs_a_run(office):
    done = office.command("review")
    assert (done.code, "Run `ratingcore run --draft` first" in done.err) == (1, True)


def test_among_relatives_and_namesakes_nobody_is_wrongly_matched(office):
    counts = matching.outcomes(office.home.root, size=2000, tournaments=30)
    assert counts["wrongly matched"] == 0 < counts["matched"]
    assert counts["suggested first"] >= 0.95 * counts["members in doubt"] > 100
