import io
import math
import shutil
from datetime import date
from zipfile import ZipFile

import pytest

from ratingcore.home import Home
from ratingcore.ingestion.receipts import all_receipts
from ratingcore.stages.rebuild import rebuild
from ratingcore.warehouse import journal
from ratingcore.web import background, limits, outbox
from ratingcore.web.templating import url
from tests.intake.report_files import HEADER, one_game_trf
from tests.web.visitors import JUNE, clerk, file, id_in, member, organiser, results


def change(office, own, other, score, k=24):
    """Art. 10.2, as a page shows it."""
    ratings = office.ratings("2024-05")
    expected = (1 + math.erf((ratings[own] - ratings[other]) / 400)) / 2
    return f"{k * (score - expected):+.2f}".replace("-", "−")


def test_the_form_says_at_once_whether_it_would_count_in_each_series(club):
    club.home.rulebook.write_text('series = ["fse", "fide_rapid"]')
    olga = organiser()

    def answer(**fields):
        page = olga.post(url("announce"), check="live", **JUNE | fields)
        return [" ".join(line.text().split()) for line in page.html.css(".state")]

    assert answer(name="") == [
        "Would count Swiss list 2024-07. Results are due by 9 Jun 2024.",
        "Would not count FIDE rapid. The rate of play is not that of this list (Art. 1.1).",
    ]
    swiss, rapid = answer(time_control="15+10", start_date="2024-05-17")
    assert "announced too late (Art. 5.1). Time control too short" in swiss
    assert rapid.startswith("Would count FIDE rapid 2024-07")
    assert not all_receipts(club.home)


def test_an_announcement_keeps_what_was_typed_and_is_sent_once(club):
    olga = organiser()
    for typed, message in (
        ({"end_date": "2024-05-31"}, "The last day is before the first"),
        ({"start_date": "0024-06-01"}, "write all four of its digits"),
        ({"time_control": "Fischer kurz"}, "cannot be read for certain"),
        ({"software": ""}, "needs its pairing program"),
        ({"start_date": "2024-05-17"}, "It would not count"),
    ):
        page = olga.fill(url("announce"), **JUNE | typed)
        assert message in page.text
        assert page.typed().items() >= (JUNE | typed).items()
    assert not all_receipts(club.home)

    form = olga.get(url("announce")).typed() | JUNE | {"start_date": "2024-05-18"}
    first, second = (olga.post(url("announce"), **form) for _ in range(2))
    assert (first.address, len(all_receipts(club.home))) == (second.address, 1)
    assert "announced already" in olga.post(url("announce"), **form | {"token": "anew"}).text

    header = (*HEADER, "022 Olten", "122 90 min + 30 sec")
    filled = olga.post(url("from_file"), file=file("x.trf", one_game_trf(header=header))).typed()
    assert [filled[name] for name in ("name", "city", "start_date", "time_control")] == [
        *("Olten Open", "Olten", "2025-03-01", "90 min + 30 sec")
    ]


def test_results_are_judged_sent_corrected_and_rebuilt_from_the_archive_alone(
    club, tmp_path, point_at
):
    olga = organiser()
    own = olga.announce(name="=Aare <b>")
    club.today = "2024-06-09"
    assert "Results awaited Swiss list 2024-07. Results are due by 9 Jun 2024" in olga.get("/").text

    refused = olga.post(url("send", id=own), pasted=results("1 3 2-0"))
    assert "Error, line 2" in refused.text
    assert refused.typed()["pasted"] == results("1 3 2-0")
    assert not olga.post(refused.address).text.startswith("Receipt")

    # No run has seen the announcement, and none comes between these.
    verdict = olga.upload(own, results("1 3 1-0"), "<i>..\\receipt.json")
    assert "Counts Swiss list 2024-07. Members' games that count: 2. Fee: CHF 2.00" in verdict.text
    assert ["Müller, Anna", "1", "1", "24", change(club, "1", "3", 1)] in verdict.rows()
    assert ["1", "Müller, Anna", "Rossi, Gina", "1-0"] in verdict.rows()
    assert len(all_receipts(club.home)) == 1
    assert olga.post(verdict.address).address == olga.post(verdict.address).address
    correction = olga.upload(own, results("1 3 0-1"))
    assert correction.rows()[:2] == [
        ["1", "Müller, Anna", "Rossi, Gina", "1-0", "0-1"],
        ["Müller, Anna", "1", "0", "24", change(club, "1", "3", 1), change(club, "1", "3", 0)],
    ]
    olga.post(correction.address)
    olga.send(own, results("1 3 1-0"))
    assert "Results received" in olga.get("/").text

    club.today = "2024-07-13"
    assert not club.draft("2024-07").findings
    club.publish("2024-07")
    assert club.rows("select result from games where tournament_id = $id", id=own) == [("1-0",)]
    query = "select name, reported_on, is_reported_late from tournaments where tournament_id = $id"
    assert club.rows(query, id=own) == [("=Aare <b>", date(2024, 6, 9), False)]
    assert olga.get(url("change", id=own)).status == 403
    senders = [
        entry["receipt"]["sent_by"] for entry in journal.loads(club.home) if "receipt" in entry
    ]
    assert senders == ["olga"] * 4

    # With neither the inbox nor the accounts.
    restored = Home(tmp_path / "restored")
    shutil.copytree(club.home.archive, restored.archive)
    assert rebuild(restored).last_list == "2024-07"
    point_at(restored)
    outbox.catch_up()
    assert (
        "=Aare <b> 1 Jun 2024 – 2 Jun 2024 Counts Swiss list 2024-07." in organiser().get("/").text
    )


def zipped(**files):
    with ZipFile(content := io.BytesIO(), "w") as package:
        for name, text in files.items():
            package.writestr(f"{name}.csv", text)
    return content.getvalue()


def test_a_backup_has_a_sent_file_whose_name_the_inbox_would_pass_over(club, tmp_path):
    olga = organiser()
    olga.send(olga.announce(), results("1 3 1-0"), "results.tmp")
    assert club.command("backup", tmp_path / "home.zip").code == 0
    with ZipFile(tmp_path / "home.zip") as backup:
        assert [name for name in backup.namelist() if "results.tmp" in name]


def test_no_file_reaches_beyond_its_own_tournament(club):
    olga, anna, before = organiser(), member("1"), club.rows("from games order by all")
    own = olga.announce()
    trip = id_in(anna.fill(url("announce_trip"), **JUNE))
    decisions = "decision_id,decided_on,action,member_code,value\nX,2024-05-11,adjust,1,500"
    of = "tournament_id,round,white_code,black_code,result\nT1,1,1,2,0-1\n{},2,1,3,0-1".format
    for content, message in (
        (decisions, "a table of another kind"),
        (zipped(games=results("1 3 1-0"), more=decisions), "a table of another kind"),
        (of(own), "several tournaments"),
        (zipped(a=results("1 3 1-0"), b=results("2 3 1-0")), "several whole reports"),
    ):
        verdict = olga.upload(own, content)
        assert message in verdict.text
        assert not olga.post(verdict.address).text.startswith("Receipt")
    olga.send(own, of("T1"), "T1.csv")
    anna.send(trip, zipped(abroad=results("1 3 1-0", "3 2 1-0")), "abroad.zip")
    club.publish("2024-07")
    assert club.rows("from games where list_id < '2024-07' order by all") == before
    query = "select tournament_id, count(*) from games where list_id = '2024-07' group by all"
    assert dict(club.rows(query)) == {own: 2, trip: 2}


def test_uploads_are_limited_in_size_games_and_rate(club, monkeypatch):
    olga = organiser()
    own = olga.announce()
    for size, status in (
        (limits.MOST_RESULTS_BYTES + 1, 200),
        (2 * limits.MOST_RESULTS_BYTES, 413),
    ):
        page = olga.upload(own, b"x" * size)
        assert (page.status, "larger than 10 MB" in page.text) == (status, True)
    assert "more than 20,000 games" in olga.upload(own, results(*["1 3 1-0"] * 20_001)).text
    monkeypatch.setattr(limits, "MOST_IN_WINDOW", 2)
    assert [olga.upload(own, "x").status for _ in range(2)] == [200, 429]
    asked = {"member_code": "2", "opponent": "X", "points": "5", "reason": "rude"}
    assert [olga.fill(url("sanction", id=own), **asked).status for _ in range(2)] == [200, 429]
    club.today = "2024-05-13"
    assert olga.upload(own, "x").status == 200
    assert len(list(club.home.web_office.glob("unsent/*"))) == 1


def test_an_announcement_is_changed_or_cancelled_but_no_trip_that_has_begun(club):
    olga, anna = organiser(), member("1")
    kept, dropped = olga.announce(), olga.announce(name="Other")
    trip = id_in(anna.fill(url("announce_trip"), **JUNE))
    olga.fill(url("cancel", id=dropped), reason="no hall")
    club.today = "2024-06-01"
    assert (
        "Would count"
        in olga.fill(url("change", id=kept), name="Renamed", end_date="2024-06-03").text
    )
    assert [anna.get(url(name, id=trip)).status for name in ("change", "cancel")] == [403, 403]
    assert olga.get(url("send", id=dropped)).status == 403
    clerk().fill(url("change", id="awaited"), owner="olga")
    background.work_off()
    awaited = "select tournament_id, name from tournaments where status = 'awaiting_results'"
    assert dict(club.rows(awaited)) == {kept: "Renamed", trip: "Aare Open", "awaited": "Open"}
    assert "Results overdue Swiss list 2024-07. Results are due by 14 Apr" in olga.get("/").text


@pytest.mark.parametrize("language", ["de", "fr", "it", "en"])
def test_the_example_of_a_score_card_is_read_and_messages_are_translated(club, language):
    gina = member("3")
    gina.post(url("language"), language=language)
    example = gina.get(url("send", id="abroad")).html.css_first("pre").text()
    (club.home.root / "card.txt").write_text(example)
    report = club.command("check", club.home.root / "card.txt", "--format", "json").json()
    assert (report["games"], report["white_wins"], report["problems"]) == (2, 1, [])
    word = {"de": "Schreiben Sie", "fr": "Écrivez", "it": "Scrivete", "en": "Write 1-0"}[language]
    assert word in gina.post(url("send", id="abroad"), pasted=results("1 3 2-0")).text
