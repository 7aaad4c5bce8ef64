"""Printed tables, score cards, ZIPs and workbooks, from the inbox to the published tables."""

from ratingcore import open_home
from tests.intake.table_files import workbook, zipped

PEOPLE = {"A": "Aebi", "B": "Brun", "C": "Caduff", "D": "Dubois"}
GRID = "Nr.;Code;Name;1;2\n1;B;Brun Kim;x;1\n2;A;Aebi Kim;0;x\n"
TABLE = "No;Code;Name;1.Rd;2.Rd\n1;A;Aebi Kim;2w1;2b½\n2;B;Brun Kim;1b0;1w½\n"
CARD = "Runde;Gegner;FIDE-Elo;Farbe;Resultat\n1;Gast, Gerd;1800;s;1\n"
PAGE_ABROAD = "No;Name;RtgI;1.Rd\n1;Gast, Gerd;1800;2w0\n2;Dubois, Kim;0;1b1\n"
HEADER = ["white_code", "black_code", "result"]


def page(number, *games):
    rows = "".join(f"{game.replace(' ', ';')}\n" for game in games)
    return f"Runde {number}\nwhite_code;black_code;result\n{rows}"


def put(office, files):
    for name, content in files.items():
        path = office.home.inbox / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def games_of(office, tournament_id):
    query = """
        select concat_ws(' ', round, white_member_code, black_member_code, result) from games
        where tournament_id = $id order by all
    """
    return [game for (game,) in office.rows(query, id=tournament_id)]


def items(office, kind):
    query = "select tournament_id, message from review_items where kind = $kind"
    return dict(office.rows(query, kind=kind))


def book_of_rounds(*results):
    return workbook(**{f"Runde {n}": [HEADER, ["A", "B", r]] for n, r in enumerate(results, 1)})


def prepare(office):
    members = [
        ["member_code", "last_name", "first_name"],
        *([c, n, "Kim"] for c, n in PEOPLE.items()),
    ]
    opening = [["list_id", "member_code", "rating"], *(["2024-01", c, 1800] for c in PEOPLE)]
    put(office, {"office.xlsx": workbook(Members=members, Opening=opening)})
    for name in ("grid", "pages", "gaps", "table", "book", "zip1", "zip2"):
        office.announce(name)
    office.announce("wien", kind="foreign", member_code="C")
    office.announce("graz", kind="foreign", member_code="D")
    office.announce("olten", name="Oltner Open")
    office.announce("thun", name="Oltner Open", start_date="2024-02-03", end_date="2024-02-04")
    office.announce("league", rated_by="round")
    office.report(("A B 1-0", {"date": "2024-01-13"}), tournament_id="oltner-opn")
    boards = [(game, {"round": 1, "match": "Aare-Léman"}) for game in ("A B 1-0", "C D 1-0")]
    office.report(*boards, tournament_id="league")
    files = {"grid.txt": GRID, "table.csv": TABLE, "wien.csv": CARD, "graz.csv": PAGE_ABROAD}
    files |= {"pages round 1.csv": page(1, "A B 1-0"), "pages_r2.csv": page(2, "B A 1-0")}
    files |= {"gaps.csv": page(2, "C D 1-0"), "book.xlsx": book_of_rounds("1-0", "0-1")}
    put(office, files | {"sent.zip": zipped({"x/zip1.csv": TABLE + "\n", "zip2.csv": GRID + "\n"})})
    office.publish("2024-03")


def test_each_file_finds_its_tournament_and_its_games_count(prepared):
    office = prepared(prepare)
    assert games_of(office, "grid") == games_of(office, "zip2") == ["0 A B 0-1"]
    assert games_of(office, "table") == games_of(office, "zip1") == ["1 A B 1-0", "2 B A 1/2-1/2"]
    assert games_of(office, "pages") == ["1 A B 1-0", "2 B A 1-0"]
    assert games_of(office, "book") == ["1 A B 1-0", "2 A B 0-1"]
    query = "select distinct tournament_id from games where not has_colours order by 1"
    assert office.rows(query) == [("grid",), ("zip2",)]
    # Between equals, a win is worth half of K = 24.
    query = """
        select member_code, points::double from rating_ledger
        where tournament_id in ('wien', 'graz', 'grid') order by 1
    """
    assert office.rows(query) == [("A", -12), ("B", 12), ("C", 12), ("D", 12)]
    assert list(items(office, "missing_rounds")) == ["gaps"]


def test_status_connects_a_mistyped_name_with_the_awaited_tournament(prepared):
    status = open_home(prepared(prepare).home.root).status()
    said = "oltner-opn.csv may be the results that olten awaits, going by the name and dates."
    suggested = {row["tournament_id"]: row["suggestion"] for row in status.held + status.awaited}
    assert {key: text and text[: len(said)] for key, text in suggested.items()} == {
        "oltner-opn": said,
        "olten": said,
        "thun": None,
    }


def test_check_and_the_site_say_what_is_unknown(prepared, tmp_path):
    office = prepared(prepare)
    shown = " ".join(office.command("check", office.home.inbox / "grid.txt").out.split())
    assert "Colours unknown Rounds unknown" in shown
    assert "Aebi Kim Brun Kim 0-1" in shown
    assert "Brun Kim 1 1.0 Aebi Kim 1 0.0" in shown
    office.command("site", "--out", tmp_path / "site")
    said = [
        path.stem
        for path in tmp_path.glob("site/en/tournaments/*.html")
        if "who had White" in path.read_text()
    ]
    assert sorted(said) == ["grid", "zip2"]


def test_later_files_replace_only_what_they_hold(prepared):
    office = prepared(prepare)
    office.report(("C D 0-1", {"match": "Aare-Léman"}), tournament_id="league", name="board.csv")
    files = {"table r2.csv": page(2, "B A 0-1"), "gaps.csv": page(1, "D C 1-0")}
    files |= {"grid r1.csv": page(1, "B A 1-0"), "pages.csv": TABLE + "\n\n"}
    put(office, files | {"book.xlsx": book_of_rounds("1-0", "1-0", "0-1")})
    office.decide("W1", "withdraw", value="sent.zip")
    draft = office.draft("2024-05")
    assert "files_say_what_is_held" not in [check["name"] for check in draft.findings]
    office.publish_draft(draft)
    assert games_of(office, "league") == ["1 A B 1-0", "1 C D 0-1"]
    assert games_of(office, "table") == ["1 A B 1-0", "2 B A 0-1"]
    assert games_of(office, "gaps") == ["1 D C 1-0", "2 C D 1-0"]
    assert games_of(office, "grid") == ["1 B A 1-0"]
    assert games_of(office, "pages") == ["1 A B 1-0", "2 B A 1/2-1/2"]
    assert games_of(office, "book") == ["1 A B 1-0", "2 A B 1-0", "3 A B 0-1"]
    assert games_of(office, "zip1") == games_of(office, "zip2") == []
    assert items(office, "missing_rounds") == items(office, "awaiting_confirmation") == {}
    assert office.command("verify").code == 0


def test_a_workbook_that_loses_a_new_sheet_and_a_round_that_loses_a_board_are_doubted(prepared):
    office = prepared(prepare)
    put(office, {"book.xlsx": book_of_rounds("1-0", "0-1", "0-1")})
    office.load()
    put(office, {"book.xlsx": book_of_rounds("1-0", "0-1")})
    office.report(("A B 1-0", {"match": "Aare-Léman"}), tournament_id="league", name="short.csv")
    office.publish("2024-05")
    assert "book.xlsx/Runde 3 no longer has results" in items(office, "second_thought")["book"]
    assert "has fewer games" in items(office, "awaiting_confirmation")["league"]
