import io
import json
from zipfile import ZipFile

import openpyxl
import pytest

from ratingcore import jobs
from ratingcore.ingestion.receipts import all_receipts
from ratingcore.intake.tables.words import ACTIONS
from ratingcore.publish import release
from ratingcore.web import background, labels
from ratingcore.web.models import Trial
from ratingcore.web.templating import url
from tests.fide.offices import MARCH, three_series
from tests.web.visitors import Page, clerk, file, member, organiser, results

BY_NAME = "round,white_code,black_name,result\n1,1,Gina Rossi,1-0\n2,1,Bruno Keler,1-0"


def test_the_worklist_has_each_matter_with_its_remedy_until_all_are_settled(club):
    olga, office = organiser(), clerk()
    own = olga.announce()
    olga.send(own, BY_NAME, who0="3")
    for points in ("7,5", "20"):
        asked = {"member_code": "bruno", "opponent": "Anna", "points": points, "reason": "<rude>"}
        request = olga.fill(url("sanction", id=own), **asked)
    (club.home.inbox / "register.csv").write_text("member_code,last_name,first_name,sex\n1,M,A,?x")
    (club.home.inbox / "stray.csv").write_text(results("5 7 1-0"))
    background.work_off()

    page = office.get("/")
    assert "register.csv, line 2" in page.text
    assert "lists can be made again" in office.decide(page.link("Withdraw")).text
    assert "Refused files" not in office.get("/").text
    office.post(url("refresh"))
    background.work_off()

    page = office.get("/")
    for words in (
        "Held results (1) stray The tournament is not announced.",
        "Overdue results (1) Open The results were due on 14 Apr 2024.",
        "Keller, Bruno (2), Swiss list 2024-03 Waiting for a decision. Filed on 20 Mar 2024. "
        "It came in time, by 8 Apr 2024.",
        "Lugano, 1597, 3) proposed by olga the same name",
        "Points to take off: 7.5. <rude>",
    ):
        assert words in page.text
    adopting = office.fill(page.link("Give the results to a tournament"), tournament="awaited")
    office.post(adopting.address, **adopting.typed())
    answers = {
        radio.attributes["name"]: radio.attributes["value"]
        for radio in page.html.css("[value='member:3']")
    }
    answers = {
        radio.attributes["name"]: "guest" for radio in page.html.css("[value=guest]")
    } | answers
    office.post(office.post(url("settle_doubts"), **answers).address)
    office.decide(page.link("Deduct points"))
    office.fill(office.get("/").link("Decline the request"), reason="too much")
    assert "Request declined: too much" in olga.get(request.address).text
    office.fill(page.link("Read and decide"), status="upheld", reason="right")
    for words in ("Requests for sanctions", "Appeals", "Doubtful players"):
        assert words not in office.get("/").text

    club.publish("2024-07")
    assert club.points("2024-07", "deduction") == {"2": -7.5}
    query = "select tournament_id, black_member_code from games where list_id = '2024-07'"
    assert set(club.rows(query)) == {(own, "3"), (own, None), ("awaited", "7")}
    assert club.rows("select status from appeals") == [("upheld",)]
    for words in ("Refused", "Held", "Overdue", "Requests", "Appeals", "Doubtful"):
        assert words not in office.get("/").text


FORMS = {
    "introduce": {"member_code": "Ungelistet", "value": "1500"},
    "reinstate": {"member_code": "4", "value": "1500"},
    "deduct": {"member_code": "1", "value": "10"},
    "adjust": {"member_code": "1", "value": "−7,5"},
    **{action: {"tournament_id": "../T2"} for action in ("accept", "exclude", "waive", "confirm")},
    "move": {"tournament_id": "awaited", "value": "2024-09"},
    "link": {"tournament_id": "*", "member_code": "4", "value": "=Nora"},
    "merge": {"member_code": "4", "value": "rossi"},
    "revoke": {"value": "D1"},
    "withdraw": {"value": "results:blitz"},
    "dismiss": {"value": "R1"},
    "suppress": {"member_code": "1"},
    "remove": {"member_code": "1"},
    "estimate": {"tournament_id": "T1", "value": "1300"},
    "fine": {"tournament_id": "T1", "value": "50"},
}


def test_every_kind_of_decision_has_a_form_that_writes_its_row_as_text(club):
    office = clerk()
    assert set(FORMS) == set(labels.ACTIONS) == set(ACTIONS.values())
    for action, typed in FORMS.items():
        address = url("decide", action)
        assert "required" in office.fill(address, **typed).text
        office.client.post(address, {"decided_on": "2024-05-11", "reason": "=why", **typed})
        sheet = openpyxl.load_workbook(Trial.objects.get(details__subject=action).file).active
        row = {heading.value: cell for heading, cell in zip(*sheet.rows, strict=True)}
        assert {cell.data_type for cell in row.values() if cell.value} == {"s"}
        wanted = {"Ungelistet": "4", "rossi": "3", "−7,5": "-7.5"}
        assert {name: row[name].value for name in typed} == {
            n: wanted.get(v, v) for n, v in typed.items()
        }
    for action, typed, message in (
        ("suppress", {"member_code": "Müller"}, "Several members fit"),
        ("suppress", {"member_code": "Nobody"}, "No member has"),
        ("merge", {"member_code": "1", "value": "anna"}, "merged into itself"),
        ("move", {"tournament_id": "T1", "value": "2024-08"}, "does not fit the action move"),
    ):
        page = office.fill(url("decide", action), reason="kept", **typed)
        assert (message in page.text, page.typed()["reason"]) == (True, "kept")
    assert not all_receipts(club.home)


def test_the_effect_is_shown_before_anything_is_saved(club):
    office, ratings = clerk(), club.ratings("2024-05")
    rows = office.fill(url("decide", "accept"), tournament_id="blitz", reason="x").rows()
    # Two players of 1800 with a K of 24, in a game that Black won.
    assert rows[:2] == [
        [f"{name} ({code})", "Swiss list 2024-07", str(ratings[code]), str(ratings[code] + points)]
        for name, code, points in (("Müller, Anna", "1", -12), ("Keller, Bruno", "2", 12))
    ]
    assert rows[2][2:] == [
        "Does not count 2024-03 Time control too short (Art. 5.2)",
        "Counts 2024-03 Games that count: 1",
    ]
    assert rows[3] == ["blitz", "Swiss list", "–", "CHF 2.00"]
    lapsing = office.fill(url("decide", "reinstate"), member_code="1", value="1500", reason="x")
    assert "has no effect" in lapsing.text
    assert office.get(lapsing.link("Back")).typed()["value"] == "1500"

    register = "Code;Name;Vorname;Verein\n1;Müller;Anna;Thun\n2;Keller;Bruno;Bern"
    page = office.post(url("upload_table"), file=file("register.csv", register))
    assert page.rows() == [["Müller, Anna (1)", "Club", "Bern", "Thun"]]
    edited = "decision_id,decided_on,action,member_code,value\nD1,2024-03-09,deduct,2,99"
    refused = office.post(url("upload_table"), file=file("decisions.csv", edited))
    assert "D1 has taken effect and cannot be edited" in refused.text
    assert not office.post(refused.address).text.startswith("Receipt")
    assert not all_receipts(club.home)


def test_fides_list_shows_what_it_would_change(club):
    player = "<player><fideid>1300001</fideid><name>M, A</name><rating>1905</rating></player>"
    listed = file("standard_may24frl.xml", f"<playerslist>{player}</playerslist>")
    page = clerk().post(url("upload_table"), file=listed)
    assert ["Müller, Anna (1)", "FIDE", "–", "1905"] in page.rows()


def test_exactly_the_draft_that_was_read_is_published(club):
    olga, office = organiser(), clerk()
    own = olga.announce()
    olga.send(own, results("1 3 1-0"))
    club.today = "2024-07-13"
    club.decide("D9", "adjust", member_code="5", value=600)
    assert "Starting" in office.post(url("make_draft")).text
    background.work_off()
    page = office.get(url("draft"))
    assert "Member 5 moves by 600 points in list 2024-07, and the limit is 600." in page.text
    assert (
        "Adjustment by the commission (Art. 9.1, decision D9)600.00"
        in office.get(page.link("5")).text
    )
    assert "required" in office.post(url("draft"), **page.typed()).text

    olga.send(own, results("1 3 0-1"))
    assert "came after the draft" in office.get(url("draft")).text
    office.post(url("draft"), **page.typed() | {"reason": "an appeal"})
    background.work_off()
    assert "is out of date" in office.get(url("draft")).text
    office.post(url("make_draft"))
    background.work_off()
    assert "has been replaced" in office.post(url("draft"), **page.typed() | {"reason": "x"}).text
    assert not club.ratings("2024-07")

    form = office.get(url("draft")).typed() | {"reason": "an appeal"}
    for _ in range(2):
        office.post(url("draft"), **form)
    assert [job.work for job in jobs.all_jobs(club.home) if not job.has_ended] == ["publish"]
    background.work_off()
    assert release.published(club.home).release_id == form["draft_id"]
    manifest = json.loads((club.home.published / "lists/2024-07/manifest.json").read_bytes())
    assert (manifest["approved_by"], manifest["acknowledgement"]) == ("clerk", "an appeal")
    assert ["clerk", "Swiss list 2024-07", "an appeal"] in [
        row[1:] for row in office.get(url("log")).rows()
    ]


def test_an_appeal_goes_from_the_member_to_the_central_president(club):
    anna, office = member("1"), clerk()
    form = anna.get(url("file_appeal"))
    assert "Swiss list 2024-05 (appeals until 10 Jun 2024)" in form.text
    address = anna.fill(url("file_appeal"), grounds="Round 3\nwas a draw").link(
        "Swiss list 2024-05"
    )
    assert "Round 3 was a draw" in office.get(address).text
    assert "valid choice" in anna.fill(address, status="upheld", reason="I say so").text
    office.fill(address, status="rejected", reason="It was not")
    assert "central president until 19 May 2024" in anna.get(address).text
    club.today = "2024-05-20"
    assert anna.post(address, status="escalated", reason="late").status == 409
    club.today = "2024-05-19"
    anna.fill(address, status="escalated", reason="It was")
    background.work_off()
    office.fill(address, status="upheld", reason="So it was")
    background.work_off()
    query = "select status, is_in_time, is_escalated_in_time from appeals where member_code = '1'"
    assert club.rows(query) == [("upheld", True, True)]


@pytest.mark.parametrize(
    ("name", "command"), [("csv", ("export",)), ("pairing", ("export", "--format", "pairing"))]
)
def test_a_download_is_what_the_command_writes(club, tmp_path, name, command):
    club.command(*command, "2024-05", "--out", tmp_path / "list.csv")
    office = clerk()
    assert office.client.get(url("download", list="fse 2024-05", format=name)).content == (
        (tmp_path / "list.csv").read_bytes()
    )
    invoices = office.client.get(url("download", list="fse 2024-03", format="invoices")).content
    assert "Directors" in openpyxl.load_workbook(io.BytesIO(invoices)).sheetnames
    letters = office.client.get(url("download", list="fse 2024-03", format="letters")).content
    assert {name.rpartition(".")[2] for name in ZipFile(io.BytesIO(letters)).namelist()} == {"pdf"}
    assert Page(office.client.get(url("download", list="fse 2030-01", format=name))).status == 404
    assert office.get(url("log")).rows()[0][1:] == ["clerk", "Download", "invoices-2024-03.zip"]


def test_a_report_to_fide_is_downloaded(prepared, point_at):
    federation = prepared(three_series)
    point_at(federation.home)
    federation.play("A B 1-0", tournament_id="spring", name="Spring Open", **MARCH)
    federation.load()
    office = clerk()
    page = office.post(url("ask_for_fide_reports"))
    report = office.client.get(page.address + page.link("spring.trf")).content.decode()
    assert "012 Spring Open" in report
    assert [line[14:47].strip() for line in report.splitlines() if line.startswith("001")] == [
        "LastA, FirstA",
        "LastB, FirstB",
    ]
