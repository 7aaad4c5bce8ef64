"""`ratingcore compare`. Everyone opens at 2000 with K = 20 and meets guests of 2000.

So a win is worth 20 × (1 − 0.5) = 10 points, and a loss −10 (8.3).
"""

import csv
import io
from datetime import date
from zipfile import ZipFile

import pytest
from xlsxwriter import Workbook

import ratingcore
from tests.fide.published import run_through
from tests.reference.fide.paperwork import RAPID, Paperwork

# Our list 2025-03: the rating and the month's games
OURS = {
    "same": (2010, 1),
    "idle": (2000, 0),
    "0723": (2000, 0),
    "open1": (2030, 3),
    "open2": (1990, 3),
    "two_k": (2020, 2),
    "early": (2020, 0),  # won twice in list 2025-02
    "late": (2000, 0),  # wins three times in list 2025-04
    "unannounced": (2000, 0),
    "adjusted": (2015, 0),
    "busy": (2333, 37),  # K is 700 // 37 = 18, so a win is worth 9
    "new": (1943, 5),  # five draws against 2000 and two against 1800
}
CODES = [*OURS, "unrated", "no_id"]
IDS = {code: 1300001 + number for number, code in enumerate(CODES)}
HEADER = (
    f"{'ID Number':<15}{'Name':<61}Fed Sex Tit  WTit OTit           FOA "
    "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
)


def prepare(office):
    paperwork = Paperwork("2025-01")
    for code in CODES:
        member = paperwork.member(code, has_id=code != "no_id")
        if code not in ("new", "unrated"):
            paperwork.open_with(member, 2000, k=20)
            paperwork.open_with(member, 1800, "fse", list_id="2025-01")
    paperwork.open_with({"code": "same"}, 2000, "fide_rapid", k=20)

    def event(tournament_id, day, scores, **columns):
        paperwork.announce(tournament_id, day, software="Vega", **columns)
        for code, own in scores.items():
            paperwork.against_guests(tournament_id, {"code": code}, [(2000, s) for s in own])

    february = date(2025, 2, 8)
    event("January", date(2025, 1, 11), {"early": [1, 1]})
    event("Club", february, {"same": [1], "open1": [1], "open2": [1], "two_k": [1, 1]})
    event("Open", february, {"open1": [1, 1], "open2": [0, 0]})
    event("Marathon", february, {"busy": [1] * 35, "new": [0.5] * 5})
    event("Extra", february, {"busy": [1, 1]})
    event("Hasty", february, {"unannounced": [1, 1]}, notice=1)
    event("Quick", february, {"same": [0], "idle": [0.5]}, time_control=RAPID)
    event("March", date(2025, 3, 8), {"late": [1, 1, 1]})
    paperwork.decide("adjust", february, member_code="adjusted", value=15, series="fide")
    paperwork.member("double", has_id=False)
    paperwork.decide("merge", february, member_code="double", value="0723")
    paperwork.write(office.home.inbox)
    office.home.rulebook.write_text('series = ["fse", "fide", "fide_rapid"]\n')
    run_through(office, "2025-04")


@pytest.fixture
def home(prepared):
    return prepared(prepare)


def fide_list(folder, month="2025-03", name=None, rapid=None, **changes):
    """FIDE's combined list. It is our March list, but for the changes."""
    lines = [HEADER]
    for code, figures in (OURS | {"stranger": (2500, 9)} | changes).items():
        standard = "{:<6}{:<4}20 ".format(*figures) if figures else ""
        quick = "{:<6}{:<4}20 ".format(*rapid[code]) if code in (rapid or {}) else ""
        person = f"{IDS.get(code, 999):<15}{'Muster, Anna':<61}SUI F"
        lines.append(f"{person:<113}{standard:<13}{quick:<13}{'':<13}1980")
    path = folder / (name or f"players_list_{month}.txt")
    path.write_text("\n".join(lines) + "\n")
    return path


def compared(office, *arguments):
    outcome = office.command("compare", *arguments, "--format", "json")
    assert outcome.code == 0, outcome.err
    return outcome.json()


def causes(found):
    return {
        row["member_code"]: (row["difference"], row["cause"], row["tournament_id"])
        for row in found["differences"]
        if row["cause"] != "no_fide_id"
    }


def refusal(office, *arguments):
    outcome = office.command("compare", *arguments)
    assert (outcome.code, outcome.out) == (1, "")
    return outcome.err


def test_each_difference_gets_its_cause(home, tmp_path):
    path = fide_list(
        tmp_path,
        same=(2011, 1),
        idle=(2017, 4),
        open1=(2010, 1),
        open2=(2010, 1),
        two_k=(2040, 2),
        early=(2040, 2),
        late=(2030, 3),
        unannounced=(2020, 2),
        adjusted=(2000, 0),
        busy=(2350, 35),  # with 35 games, K stays 20
        new=(1900, 5),
        **{"0723": (2008, 0)},
    )
    found = compared(home, path)
    assert (found["series"], found["list_id"]) == ("fide", "2025-03")
    assert causes(found) == {
        "same": (1, "rounding", None),
        "idle": (17, "unseen_games", None),
        "open1": (-20, "event_not_rated", "Open"),
        "open2": (20, "event_not_rated", "Open"),
        "two_k": (20, "other_k", None),
        "early": (20, "other_month", "January"),
        "late": (30, "other_month", "March"),
        "unannounced": (20, "not_counted", "Hasty"),
        "adjusted": (-15, "office_points", None),
        "busy": (17, "event_not_rated", "Extra"),
        "new": (-43, "entry", None),
        "0723": (8, "inherited", None),
    }
    assert found["events"] == [
        {"tournament_id": "Open", "name": "Open", "cause": "event_not_rated", "players": 2}
    ]


def test_what_nothing_explains_is_said_so_and_the_summary_comes_first(home, tmp_path):
    changes = {"same": (2017, 1), "open1": (2000, 0), "open2": (1993, 2), "idle": None}
    path = fide_list(tmp_path, unrated=(1700, 6), new=None, **changes)
    assert causes(compared(home, path)) == {
        "same": (7, "unknown", None),
        "open1": (-30, "event_not_rated", None),
        "open2": (3, "fewer_games", None),
        "idle": (None, "unknown", None),
        "new": (None, "entry", None),
        "unrated": (None, "unseen_games", None),
    }
    outcome = home.command("compare", path)
    assert outcome.code == 0
    assert outcome.out.splitlines()[1] == (
        "7 equal, 3 differing, 3 only on our list, 1 only on theirs."
    )
    assert "No cause is found." in outcome.out
    assert "The register has no FIDE id." in outcome.out


def test_loaded_lists_are_compared_with_no_run_and_the_last_copy_holds(home):
    inbox = home.home.inbox
    assert "No FIDE list of fide is loaded" in refusal(home)
    fide_list(inbox, same=(2100, 1))
    assert causes(compared(home)) == {"same": (90, "unknown", None)}

    # From 2050, a win against 2000 is worth 20 × (1 − 0.57) = 8.6.
    revised = {"same": (2059, 1), "open1": (2010, 1), "open2": (2010, 1), "idle": (2005, 0)}
    fide_list(inbox, name="revised_2025-03.txt", **revised)
    february = dict.fromkeys(set(OURS) - {"new"}, (2000, 0))
    fide_list(inbox, "2025-02", **february | {"same": (2050, 0), "early": (2020, 2), "new": None})
    fide_list(inbox, "2025-04", open1=(2030, 2), open2=(1990, 2))
    found = compared(home, "--list", "2025-03")
    assert found["source"] == "revised_2025-03.txt"
    assert causes(found) == {
        "same": (49, "inherited", None),
        "idle": (5, "unknown", None),
        "open1": (-20, "other_month", "Open"),
        "open2": (20, "other_month", "Open"),
    }
    assert "2025-04" in found["differences"][1]["detail"]
    assert compared(home)["list_id"] == "2025-04"
    assert "Loaded are 2025-02, 2025-03, 2025-04" in refusal(home, "--list", "2025-01")

    home.decide("W1", "withdraw", value="revised_2025-03.txt")
    (inbox / "cut_off_2025-03.txt").write_text((inbox / "revised_2025-03.txt").read_text()[:700])
    found = compared(home, "--list", "2025-03")
    assert found["source"] == "players_list_2025-03.txt"
    assert ["cut_off_2025-03.txt in the inbox is refused" in it for it in found["warnings"]] == [
        True
    ]


def test_a_draft_is_compared_and_can_still_be_published(home):
    assert "No draft is waiting" in refusal(home, "--draft")
    home.today = "2025-05-02"
    quiet = {code: (rating, 0) for code, (rating, _) in OURS.items()}
    fide_list(home.home.inbox, "2025-05", **quiet | {"late": (2030, 0), "idle": (2010, 1)})
    office = ratingcore.open_home(home.home.root)
    office.load()
    draft = office.draft(series="fide")
    assert "Loaded are 2025-05" in refusal(home)
    assert "give --draft" in refusal(home, "--list", "2025-05")
    found = office.compare(draft=True)
    assert (found.list_id, found.is_draft) == ("2025-05", True)
    assert causes(found.as_json()) == {"idle": (10, "unseen_games", None)}
    office.publish(draft, "a test")
    assert office.compare().counts == found.counts


def test_rapid_goes_by_its_own_column_or_list(home, tmp_path):
    path = fide_list(tmp_path, rapid={"same": (1980, 1), "idle": (2000, 1)})
    with ZipFile(tmp_path / "list.zip", "w") as package:
        package.write(path, path.name)
    found = compared(home, tmp_path / "list.zip", "--series", "fide_rapid")
    assert causes(found) == {"same": (-10, "other_k", None)}

    single = tmp_path / "rapid_mar25frl.xml"
    player = f"<player><fideid>{IDS['same']}</fideid><rating>1990</rating></player>"
    single.write_text(f"<playerslist>{player}</playerslist>")
    found = compared(home, single)
    assert (found["series"], found["counts"]["equal"]) == ("fide_rapid", 1)
    assert "none of fide." in refusal(home, single, "--series", "fide")
    assert "is not FIDE's" in refusal(home, path, "--series", "fse")
    assert "standard, rapid or blitz" in refusal(home, single.rename(tmp_path / "mar25.xml"))


def test_our_own_files_are_equal(home):
    for series, folder in (("fse", "lists"), ("fide", "fide/lists")):
        found = compared(
            home, home.home.published / folder / "2025-03/list.csv", "--series", series
        )
        assert (found["list_id"], found["differences"]) == ("2025-03", [])
        assert found["counts"]["equal"] >= len(OURS)


def test_a_table_of_another_month_or_series_is_pointed_out(home, tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("code,rating\nsame,2010\nopen1,2030\nlate,2000\n")
    for wrong in ((), ("--series", "fide")):
        (warning,) = compared(home, path, *wrong)["warnings"]
        assert "3 equal" in warning
        assert "--series fide --list 2025-03" in warning
    assert compared(home, path, "--series", "fide", "--list", "2025-03")["warnings"] == []


def test_an_old_systems_swiss_list_is_explained_without_its_career_games(home, tmp_path):
    ours = home.ratings("2025-03")
    # At 1800, K is 24 and P against 2000 is 0.24: a win is worth 18.25 (Art. 10.2).
    theirs = ours | {"open1": 1818, "open2": 1818, "same": 1819, "two_k": 1855, "idle": 1777}
    lines = [
        f"{code};{rating};{1777 if code == 'idle' else ''};250" for code, rating in theirs.items()
    ]
    path = tmp_path / "export.csv"
    path.write_text("\n".join(["Code;Elo neu;Elo alt;Partien", *lines]))
    assert {code: rest[1:] for code, rest in causes(compared(home, path)).items()} == {
        "open1": ("event_not_rated", "Open"),
        "open2": ("event_not_rated", "Open"),
        "same": ("rounding", None),
        "two_k": ("other_k", None),
        "idle": ("inherited", None),
    }


def test_tables_are_read_as_people_save_them(home, tmp_path):
    texts = {
        "comma": "member_code,rating\n723,2004\n",
        "repeated": "code,rating\n723,2004\n723,2004\n",
        "merged": "code,rating\ndouble,2004\n",
        "title": "Liste, März\n\nMitglied-Nr.;Name;Wertung\n0723;Müller, A;2'004\nTotal;;9355\n",
        "french": "N° de membre\tNom\tClassement\r\n723.0\tA\t2004.0\r\n",
        "italian": "Nr|Codice|Punteggio\n1|0723|2.004\n",
        "by_id": f"FIDE ID,Elo,Elo FIDE,Elo rapid\n{IDS['0723']},1500,2004,1600\n",
        "several": "list_id,series,code,rating\n2025-02,fide,723,1\u20099\u200900\n"
        "2025-03,fide,723,2004\n2025-03,rapid,723,1600\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode("utf-16" if name == "several" else "cp1252"))
    with Workbook(tmp_path / "book") as book:
        book.add_worksheet("Notes").write(0, 0, "Exported in March")
        sheet = book.add_worksheet()
        for number, row in enumerate([["Liste"], [], ["Code", "Elo"], [723, 2004]]):
            sheet.write_row(number, 1, row)
    for name in [*texts, "book"]:
        found = compared(home, tmp_path / name, "--series", "fide", "--list", "2025-03")
        assert causes(found)["0723"][0] == 4, name


def test_a_strangers_row_is_shown_and_stays_text_in_csv(home, tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("code,name,rating\n=1+1,@SUM(A1),1900\nidle,,1799\n")
    outcome = home.command("compare", path, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(outcome.out)))
    assert (rows[0]["member_code"], rows[0]["difference"]) == ("idle", "-1")
    assert [rows[-1][column] for column in ("member_code", "name", "status", "cause")] == [
        *("'=1+1", "'@SUM(A1)", "only_theirs", "not_in_register")
    ]


def test_a_mistake_is_refused_with_its_cause(home, tmp_path):
    mistakes = {
        b"": "no columns of players and their ratings",
        b"code,name\nidle,A\n": "no columns of players and their ratings",
        b"code,rating\n": "no player with a rating",
        b"code,rating\nidle,20000\n": "line 2: rating is '20000'",
        b"code,Elo,Wertung\nidle,1800,1900\n": "'Elo' and 'Wertung' both mean rating",
        b"code,rating\n723,1800\n0723,1900\n": "comes again in line 3",
        b"code,name,rating\nidle,Muster, Anna,1800\n": "more cells than the header",
        b'code,name,rating\nidle,"Muster,1800\nsame,B,1800\n': "line 2: A quotation mark",
        b"list,code,rating\n2026-01,idle,1800\n": "List 2026-01 is not published",
        b"\x89PNG\0\0\0": "no CSV or XLSX table",
    }
    for content, cause in mistakes.items():
        (tmp_path / "old.csv").write_bytes(content)
        assert cause in refusal(home, tmp_path / "old.csv")
    assert "fide_blitz is not published" in refusal(home, "--series", "fide_blitz")
    with pytest.raises(ratingcore.RefusalError, match="There is no file"):
        ratingcore.open_home(home.home.root).compare(tmp_path / "none.csv")


def test_a_home_with_nothing_published_is_refused(office):
    assert "Nothing is published" in refusal(office)
