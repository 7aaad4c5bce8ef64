import subprocess
import sys

from tests.club import GUEST, prepare_club


def test_status_says_what_waits_and_what_to_do(prepared):
    office = prepared(prepare_club)
    office.report("1 2 1-0", tournament_id="stranger")
    office.report("1 2 one", tournament_id="awaited")
    office.announce("cancelled")
    office.decide("D3", "exclude", tournament_id="cancelled")
    office.publish("2024-05")
    office.register("new")
    office.today = "2024-07-13"
    found = office.command("status", "--format", "json").json()
    assert (found["next_list"], found["is_overdue"], len(found["not_loaded"])) == (
        "2024-07",
        False,
        1,
    )
    assert [(row["tournament_id"], row["reason"]) for row in found["held"] + found["awaited"]] == [
        ("stranger", "not_announced"),
        ("awaited", "results_refused"),
    ]
    office.today = "2024-07-14"
    with office.home.lock():
        shown = office.command("status").out
    for words in (
        "2024-07 is overdue",
        "awaited.csv, line 2",
        "Add it to the tournaments table",
        "AP-1",
        "Nora Ungelistet",
    ):
        assert words in shown


def check(office, path):
    before = office.home.warehouse.read_bytes()
    found = office.command("check", path, "--format", "json").json()
    assert office.home.warehouse.read_bytes() == before
    return found


def verdicts(found):
    return [
        (each["list_id"], each["status"], list(each["reasons"]), each["counted_sides"])
        for each in found["verdicts"]
    ]


def test_check_with_a_home_says_who_is_matched_and_whether_it_counts(prepared):
    office = prepared(prepare_club)
    doubtful = {"black_code": "", "black_name": "Keller, Bruno"}
    path = office.report(("1 - 1-0", GUEST), ("3 - 1-0", doubtful), tournament_id="awaited")
    found = check(office, path)
    assert {
        (row["name"], row["member_code"], *row["likely_members"]) for row in found["participants"]
    } == {
        ("1", "1"),
        ("3", "3"),
        ("Gast, Gerd", None),
        ("Keller, Bruno", None, "2"),
    }
    assert verdicts(found) == [("2024-07", "accepted", [], 1)]
    shown = office.command("check", path).out
    assert "awaited would be accepted for list 2024-07" in shown
    assert "nothing else to tell by  2\n" in shown


def test_check_knows_rejections_corrections_and_holds(prepared):
    office = prepared(prepare_club)
    assert verdicts(check(office, office.report("1 2 1-0", tournament_id="blitz"))) == [
        ("2024-03", "rejected", ["time_control_too_short"], 0)
    ]
    assert verdicts(check(office, office.report("1 2 1-0"))) == [(None, "held", ["fewer_games"], 0)]
    assert verdicts(check(office, office.report("1 2 1-0", tournament_id="x"))) == [
        (None, "held", ["not_announced"], 0)
    ]


def test_check_with_a_home_imports_no_heavy_library(prepared):
    office = prepared(prepare_club)
    command = ["check", office.home.inbox / "T1.csv", "--home", office.home.root]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ratingcore", *command],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "T1 would be accepted" in done.stdout
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"dbt", "great_expectations", "airflow"}
