"""Several series in one home. Between equals, a win is worth K / 2."""

import json
import shutil
from datetime import date

import pytest

from ratingcore.errors import RefusalError
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database
from tests.fide.offices import (
    MARCH,
    booked,
    keep,
    open_with,
    ratings,
    register,
    run,
    send_fide_list,
    three_series,
)
from tests.test_dbt_project import dbt


def test_each_series_judges_the_same_files_into_a_schema_of_its_own(prepared):
    office = prepared(three_series)
    assert ratings(office, "main", "2024-03") == ratings(office, "fse", "2024-03")
    assert ratings(office, "fse", "2024-03")["A"] == 1912
    assert ratings(office, "fide", "2024-02") == {"A": 1810, "B": 1790, "C": 1600}
    # C has no rapid rating, and plays from 1600 in standard with K = 40.
    assert ratings(office, "fide_rapid", "2024-02") == {"A": 1590, "C": 1620}
    reasons = [
        office.rows(f"select reason from {series}.tournaments order by tournament_id")
        for series in ("fse", "fide", "fide_rapid")
    ]
    assert reasons == [
        [("time_control_too_short",), (None,)],
        [("other_rate_of_play",), (None,)],
        [(None,), ("other_rate_of_play",)],
    ]
    query = "select list(table_name order by table_name) from information_schema.tables "
    assert len(set(map(str, office.rows(query + "group by table_schema")))) == 1
    assert office.rows(
        "select fide.rating_on('A', '2024-02-01'), rating_on('A', '2024-02-01')"
    ) == [(1810, 1900)]
    assert office.rows("select max(rating) from fide_rapid.top_lists") == [(1620,)]
    assert office.rows("from fide.fees") == []

    folder = office.home.published / "fide" / "lists" / "2024-02"
    assert (folder / "list.csv").read_text().splitlines()[0].endswith(",is_inactive")
    assert json.loads((folder / "manifest.json").read_bytes())["rulebook"]["k_games_limit"] == 700


def test_commands_take_a_series_and_default_to_the_first(prepared, tmp_path):
    office = prepared(three_series)
    query = "select max(rating) from rating_history"
    assert "1912" in office.command("sql", query).out
    assert "1620" in office.command("sql", query, "--series", "FIDE-rapid").out
    assert "not published here" in office.command("sql", query, "--series", "fide_blitz").err
    out = tmp_path / "list.csv"
    assert office.command("export", "2024-02", "--out", out).code == 2
    assert office.command("export", "2024-02", "--out", out, "--series", "fide").code == 0
    assert "LastA,FirstA,m,1980,,1300001,1810,1800,20,1,false" in out.read_text()
    assert office.command("status", "--format", "json").json()["next_list"] == "2024-05"
    status = office.command("status", "--format", "json", "--series", "fide").json()
    assert (status["latest_list"], status["next_list"]) == ("2024-03", "2024-04")

    office.today = "2024-05-11"
    assert "leave out --series" in office.command("run", "--series", "fide_rapid").err
    run(office, "2024-05-11", "--series", "fide", "--through", "2024-04")
    last = [office.rows(f"select max(list_id) from {each}.lists") for each in ("fse", "fide")]
    assert last == [[("2024-03",)], [("2024-04",)]]


def test_a_correction_reaches_every_series_and_all_verify_and_rebuild(prepared):
    office = prepared(three_series)
    office.report("A B 0-1")
    run(office, "2024-05-11")
    assert booked(office, "fide", "2024-04") == [
        ("A", "correction", -20, "2024-02"),
        ("B", "correction", 20, "2024-02"),
    ]
    assert ratings(office, "fse", "2024-05")["A"] == 1888
    assert "Verified 13 lists" in office.command("verify").out

    before = ratings(office, "fide_rapid", "2024-05")
    shutil.rmtree(office.home.further_series)
    office.today = "2024-06-01"
    assert "lacks list fide 2024-05" in office.command("run").err
    assert office.command("rebuild").code == 0
    run(office, "2024-06-01")
    assert ratings(office, "fide_rapid", "2024-06") == before


def test_verify_finds_a_changed_file_of_a_further_series(prepared):
    office = prepared(three_series)
    path = office.home.published / "fide_rapid" / "lists" / "2024-02" / "list.csv"
    path.chmod(0o644)
    path.write_text("changed")
    assert f"{path} is missing, or has changed" in office.command("verify").err


def test_simulate_reports_on_the_series_that_is_named(prepared, tmp_path):
    office, rules = prepared(three_series), tmp_path / "rules.toml"
    rules.write_text("[fide]\nk_standard = 40\n")
    done = office.command("simulate", "--rulebook", rules, "--series", "fide")
    assert done.code == 0, done.err
    assert {"-10", "10"} <= set(done.out.replace(".0", "").split())


def test_a_series_is_added_to_a_home_with_history_and_takes_over_from_one_that_ends(office):
    register(office)
    open_with(office, "fse", A=1900, B=1900, C=1700, D=1399, N=1400)
    office.play("A B 1-0")
    office.publish("2024-03")
    swiss = {name: sha for name, sha in office.published_bytes().items() if "lists/" in name}

    moving = '[fse]\nlast_list = "2024-03"\n[fide]\nopening_list = "2024-03"\n'
    keep(office, "fse", "fide", more=moving + 'carry_over_list = "2024-04"')
    office.play("C A 1/2-1/2", tournament_id="T2", **MARCH)
    office.today = "2024-05-11"
    assert "FIDE's list 2024-03, which is not loaded" in office.command("run").err
    send_fide_list(office, "2024-03", A=1700, B=1850)
    office.report("A B 0-1")
    run(office, "2024-05-11")

    assert ratings(office, "fide", "2024-03") == {"A": 1700, "B": 1850}
    assert ratings(office, "fide", "2024-04") == {"A": 1700, "B": 1850, "C": 1700, "N": 1400}
    assert office.rows(
        "select member_code, k from fide.rating_ledger where kind = 'game' order by 1"
    ) == [("A", 20), ("C", 40)]
    assert office.rows("select max(list_id) from lists") == [("2024-03",)]
    assert office.published_bytes().items() >= swiss.items()
    assert "The series has ended" in office.command("status").out
    assert "Nothing is new" in office.command("run").out
    assert office.command("verify").code == 0


def test_a_published_series_stays_and_so_does_its_opening(prepared):
    office = prepared(three_series)
    for series in (["fse", "fide"], ["fide", "fse", "fide_rapid"]):
        keep(office, *series)
        assert 'Write series = ["fse", "fide", "fide_rapid"]' in office.command("run").err
    keep(office, "fse", "fide", "fide_rapid", "fide_blitz")
    open_with(office, "fide_blitz", A=1500)
    assert office.load().refusals == []
    open_with(office, "fide_rapid", A=1601)
    assert "The opening list cannot change" in office.load().refusals[0]


def test_a_file_that_was_refused_for_its_series_is_read_again(office):
    register(office)
    office.send([{"list_id": "2024-02", "member_code": "A", "rating": 1800}])
    assert "2024-02" in office.load().refusals[0]
    keep(office, "fide")
    run(office, "2024-03-01")
    assert ratings(office, "fide", "2024-03") == {"A": 1800}


def test_a_series_with_nothing_in_it_has_empty_tables(office):
    keep(office, "fide_blitz", "fse")
    register(office)
    open_with(office, "fse", A=1900)
    run(office, "2024-03-09")
    assert office.rows("from lists") == []
    assert ratings(office, "fse", "2024-03") == {"A": 1900}
    assert "no list yet" in office.command("explain", "A").err


def test_a_suppressed_name_leaves_every_series(prepared):
    office = prepared(three_series)
    office.decide("D1", "suppress", member_code="B")
    run(office, "2024-04-01")
    assert b"LastB" not in (office.home.published / "ratings.duckdb").read_bytes()
    assert office.rows("select fide.rating_on('B', '2024-04-01')") == [(1790,)]


def test_a_draft_is_outdated_by_a_change_that_only_a_further_series_rests_on(prepared):
    office = prepared(three_series)
    office.play("A B 1-0", tournament_id="T2", **MARCH)
    office.today = "2024-04-01"
    draft_id = office.command("run", "--draft").out.split("Draft ")[1].split()[0]
    office.report("A B 0-1", tournament_id="T2")
    done = office.command("publish", draft_id, "--acknowledge", "a small test")
    assert "Changed since it was made: the results of T2" in done.err


def test_a_sandbox_has_the_series_that_is_named(prepared, tmp_path):
    office = prepared(three_series)
    assert office.command("sandbox", tmp_path / "box", "--series", "fide_rapid").code == 0
    with database.connect(tmp_path / "box" / "warehouse.duckdb") as connection:
        assert (
            database.scalar(connection, "select min_minutes_to_move_60 from period.rulebook") == 21
        )
    dbt(tmp_path / "box", "build")


def test_settings_hold_for_their_series_from_their_day():
    settings = parse_series(
        'series = ["fide_rapid", "fide"]\nappeal_days = 10\nnotice_days = 9\n'
        "[fide.from.2027-01-01]\nk_games_limit = 600\n[fide_rapid]\nappeal_days = 5"
    )
    assert list(settings) == ["fide_rapid", "fide"]
    found = [
        (rules.k_games_limit, rules.appeal_days, rules.notice_days)
        for name, day in (("fide", 2026), ("fide", 2027), ("fide_rapid", 2027))
        for rules in [settings[name].rulebook.on(date(day, 1, 1))]
    ]
    assert found == [(700, 10, 3), (600, 10, 3), (700, 5, 3)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('series = ["fse", "rapid"]', "Name one or more of fse, fide, fide_rapid, fide_blitz"),
        ("series = []", "Name one or more"),
        ('series = ["fide", "fide"]', "each once"),
        ('[fse]\nseries = ["fide"]', "must stand at the top"),
        ("k_junior = 30", r"belongs right under a series' heading"),
        ("[fide]\nk_junor = 30", "Did you mean k_junior"),
        ("[fide_rapids]\nk_junior = 30", "Did you mean fide_rapid"),
        ('[fse]\nlast_list = "2026-02"', "odd month"),
        ('[fse]\nopening_list = "2026-01"', "only for FIDE's series"),
        ('series = "fide"\n[fide]\ncarry_over_list = "2026-02"', "Add fse"),
        ("fide = 3", "cannot be read"),
    ],
)
def test_a_mistake_in_the_rulebook_is_named(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_series(text)
