"""Second thoughts, second tabs and second clerks."""

from ratingcore import jobs
from ratingcore.home import Home
from ratingcore.ingestion.receipts import all_receipts
from ratingcore.web import background
from ratingcore.web.models import Account
from ratingcore.web.templating import url
from tests import compiled_dbt
from tests.web.visitors import JUNE, clerk, file, id_in, member, organiser, results

FOUR = ("1 2 1-0", "1 3 1-0", "2 3 1-0", "5 6 1-0")


def test_a_held_correction_is_withdrawn_alone_and_was_not_sent_on_a_stale_verdict(club):
    olga, office = organiser(), clerk()
    own = olga.announce()
    early = olga.upload(own, results(*FOUR))
    assert "has not begun" in early.text
    assert "required" in olga.post(early.address).text
    club.today = "2024-06-03"
    first_tab = olga.upload(own, results(*FOUR[:2]), "short.csv")
    olga.send(own, results(*FOUR))

    again = olga.post(first_tab.address)
    assert "came in meanwhile" in again.text
    assert "Held" in again.text
    assert olga.post(first_tab.address).text.startswith("Receipt")
    background.work_off()

    page = office.get("/")
    assert "Held results (1) Aare Open" in page.text
    office.decide(page.link("Withdraw short.csv"))
    club.publish("2024-07")
    query = "select status, counted_games from tournaments where name = 'Aare Open'"
    assert club.rows(query) == [("accepted", 4)]
    assert "Held" not in office.get("/").text + olga.get(url("tournament", id=own)).text


def test_a_request_for_a_sanction_has_one_answer(club):
    olga, office = organiser(), clerk()
    asked = {"member_code": "2", "opponent": "Anna", "points": "5", "reason": "x" * 900}
    olga.fill(url("sanction", id=olga.announce()), **asked)
    page = office.get("/")
    assert office.get(page.link("Deduct points")).typed()["reason"] == asked["reason"]
    office.fill(page.link("Decline the request"), reason="no")
    for words in ("Decline the request", "Deduct points"):
        assert "answered already" in office.post(page.link(words), reason="again").text
    assert [each.kind for each in all_receipts(club.home)][2:] == ["declined"]


def test_an_old_announcement_does_not_cover_what_is_already_played(club):
    olga, anna = organiser(), member("1")
    own = olga.announce(start_date="2024-09-01", end_date="2024-09-02")
    trip = id_in(
        anna.fill(
            url("announce_trip"), **JUNE | {"start_date": "2024-07-01", "end_date": "2024-07-02"}
        )
    )
    club.today = "2024-06-20"
    played = {"start_date": "2024-06-15", "end_date": "2024-06-16"}
    assert "announced too late" in olga.fill(url("change", id=own), **played).text
    assert "This day has passed" in anna.fill(url("change", id=trip), **played).text


def test_the_office_mends_an_appeal_an_account_and_a_cancellation(club):
    olga, office = organiser(), clerk()
    address = office.get("/").link("Read and decide")
    office.fill(address, status="upheld", reason="a slip")
    assert "kept" in member("2").post(address, status="withdrawn", reason="kept").text
    office.fill(address, status="reopened", reason="I meant another")
    assert "Waiting for a decision" in office.get(address).text

    office.fill(url("edit_account", olga.account.pk), member_code="gina", email="o@example.org")
    office.fill(url("edit_account", office.account.pk), role="organiser")
    edited = Account.objects.filter(username__in=("clerk", "olga")).order_by("username")
    assert list(edited.values_list("role", "member_code")) == [("office", ""), ("organiser", "3")]

    own = olga.announce()
    olga.fill(url("cancel", id=own), reason="no hall")
    assert "Aare Open" not in office.get(url("adopt", id="stray")).text
    office.decide(office.get(url("tournament", id=own)).link("Undo the cancellation"))
    background.work_off()
    assert "Send results" in olga.get(url("tournament", id=own)).text
    assert club.rows("select status from appeals") == [("open",)]
    assert office.get(url("make_draft")).address == url("worklist")


def test_members_are_found_before_the_first_list(tmp_path, point_at, monkeypatch):
    compiled_dbt.reuse(monkeypatch)
    home = Home(tmp_path / "new")
    point_at(home)
    office = clerk()
    assert "Upload the register and the opening list" in office.get("/").text
    register = "member_code,last_name,first_name\n1,Müller,Anna"
    office.post(office.post(url("upload_table"), file=file("members.csv", register)).address)
    background.work_off()
    assert [job.state for job in jobs.all_jobs(home)] == ["done"]
    page = office.fill(url("accounts"), username="anna", role="member", member_code="Müller")
    assert "/welcome/" in page.response.text
