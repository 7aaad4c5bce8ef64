"""Each integrity check blocks a candidate that was damaged after it was built."""

import shutil

import pytest
import yaml

from ratingcore import bundle
from ratingcore.lists import RatingList
from ratingcore.publish import release
from ratingcore.quality import moved_rows
from ratingcore.stages import pipeline
from ratingcore.stages.build import build
from ratingcore.stages.clean import clean
from ratingcore.stages.rate import rate
from ratingcore.warehouse import database, run

NEW = "list_id = '2024-05'"
DAMAGE = {
    "lists_follow_each_other": f"update lists set period_start = period_start + 1 where {NEW}",
    "ledger_adds_up": f"update rating_history set rating = 1801 where {NEW} and member_code = 'C'",
    "every_side_has_one_verdict": "delete from game_verdicts where verdict = 'forfeit'",
    "every_rated_side_has_one_ledger_row": "update game_verdicts set verdict = 'rated'",
    "no_game_counts_twice": "update game_verdicts set game_id = "
    f"(select min(game_id) from game_verdicts where list_id = '2024-03') where {NEW}",
    "k_is_within_the_rules": f"update rating_history set k = 16 where {NEW} and member_code = 'C'",
    "w_is_within_the_rules": f"update rating_ledger set expected = 0.1 where {NEW}",
    "first_ratings_are_within_the_rules": "update rating_ledger set points = 1199 "
    "where kind = 'entry'",
    "fees_are_never_zero": f"update fees set amount_chf = 0 where {NEW}",
    "published_rows_are_unchanged": "update rating_history set club = 'x'",
}

# Tried in tests/fide, on a home with FIDE's series
FIDE_NEW = "list_id = '2024-04'"
FIDE_DAMAGE = {
    "fide_k_is_within_the_rules": (
        f"update rating_history set k = 24 where {FIDE_NEW} and member_code = 'A'"
    ),
    "fide_points_are_within_the_rules": "update rating_ledger set expected = expected + 0.01, "
    f"points = points - k * 0.01 where {FIDE_NEW} and kind = 'game'",
    "fide_ratings_are_within_the_rules": (
        f"update rating_history set rating = 1399 where {FIDE_NEW}"
    ),
}

# One of each kind of generic test
GENERIC_DAMAGE = {
    "unique_players_member_code": "insert into players from players limit 1",
    "unique_rating_history_key": f"insert into rating_history from rating_history where {NEW}",
    "not_null_rating_history_list_id": "insert into rating_history (member_code) values ('A')",
    "relationships_fees_tournament_id": f"update fees set tournament_id = 'nowhere' where {NEW}",
    "accepted_values_tournaments_status": "update tournaments set status = 'maybe'",
}


def prepare(office):
    office.open_with(A=1800, B=1800, C=1800)
    office.register("N")
    office.play("A B 1-0")
    office.publish("2024-03")
    office.play("A B 1-0", "A B +/-", tournament_id="T2")
    office.decide("D1", "introduce", member_code="N", value=1800)
    office.today = "2024-05-11"


def prepare_candidate(office):
    prepare(office)
    office.load()
    run_id = clean(office.home)
    rate(office.home, run_id, RatingList(2024, 5))
    build(office.home, run_id)


def damage_candidate(home, statement):
    with database.connect(release.candidate_folder(home) / release.DATABASE) as connection:
        connection.execute(statement)


def run_damaged(office, monkeypatch, statement):
    def build_and_damage(home, *arguments):
        build(home, *arguments)
        damage_candidate(home, statement)

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "build", build_and_damage)
        return office.command("run", "--acknowledge", "it must not help")


def assert_blocked(office, done, check, before):
    assert done.code == 1
    assert check in done.err[done.err.index("Blocked by") :].splitlines()[0]
    assert office.published_bytes() == before
    report = office.home.root / done.err.split("The report is ")[1].strip()
    assert f'<h2 class="bad">{check}</h2>' in report.read_text()
    assert release.waiting_draft(office.home) is None


def test_every_dbt_test_has_its_damage_here():
    described = yaml.safe_load((bundle.DBT_PROJECT / "tests" / "integrity.yml").read_bytes())
    files = bundle.DBT_PROJECT.glob("tests/**/*.sql")
    tests = {path.stem for path in files if path.parent.name != "generic"}
    assert set(DAMAGE | FIDE_DAMAGE) == tests == {test["name"] for test in described["data_tests"]}


@pytest.mark.parametrize("check", DAMAGE | GENERIC_DAMAGE)
def test_an_integrity_check_blocks_and_nothing_is_published(prepared, monkeypatch, check):
    office = prepared(prepare_candidate)
    before = office.published_bytes()
    damage_candidate(office.home, (DAMAGE | GENERIC_DAMAGE)[check])
    with database.connect(office.home.warehouse) as connection:
        run_id = run.latest(connection).run_id
    # These three have done their work, once for all the checks.
    for stage in ("clean", "rate", "build"):
        monkeypatch.setattr(pipeline, stage, lambda *_, **__: run_id)
    done = office.command("run", "--acknowledge", "it must not help")
    assert_blocked(office, done, check, before)


@pytest.mark.parametrize(
    "damage", [DAMAGE["published_rows_are_unchanged"], "delete from fees where list_id = '2024-03'"]
)
def test_a_change_to_a_long_table_blocks_too(prepared, monkeypatch, damage):
    office = prepared(prepare)
    monkeypatch.setattr(moved_rows, "LEAST_ROWS", 0)
    before = office.published_bytes()
    done = run_damaged(office, monkeypatch, damage)
    assert_blocked(office, done, "published_rows_are_unchanged", before)


def test_dbt_itself_blocks_too_and_the_undamaged_run_then_passes(real_office, monkeypatch):
    prepare(real_office)
    before = real_office.published_bytes()
    done = run_damaged(real_office, monkeypatch, DAMAGE["ledger_adds_up"])
    assert_blocked(real_office, done, "ledger_adds_up", before)
    assert "member_code C, unexplained_points -1" in done.err
    assert real_office.command("run").code == 0


@pytest.mark.parametrize(("list_id", "text"), [("2024-01", "{}"), ("2024-03", None)])
def test_a_changed_or_lost_manifest_blocks(prepared, list_id, text):
    office = prepared(prepare)
    path = office.home.published / "lists" / list_id / "manifest.json"
    path.unlink()
    if text:
        path.write_text(text)
    before, done = office.published_bytes(), office.command("run")
    assert_blocked(office, done, "published_files_are_unchanged", before)
    assert f"{list_id}/manifest.json" in done.err


def test_a_changed_published_file_blocks(prepared):
    office = prepared(prepare)
    path = office.home.published / "lists" / "2024-03" / "list.csv"
    path.unlink()
    shutil.copy(path.with_name("list.parquet"), path)
    before = office.published_bytes()
    assert_blocked(office, office.command("run"), "published_files_are_unchanged", before)
