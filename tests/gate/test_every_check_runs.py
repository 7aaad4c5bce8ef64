"""Neither the user's dbt settings nor a lost file gets a list past a check."""

import json
import os
import shutil
import subprocess
import sys

from ratingcore import bundle
from ratingcore.publish import release
from ratingcore.quality.expected import EXPECTED_CHECKS
from ratingcore.warehouse import dbt
from tests.compiled_dbt import spare_parsing

A_DATA_TEAMS = {
    "DBT_EXCLUDE_RESOURCE_TYPES": "test",
    "DBT_TARGET": "prod",
    "DBT_ENGINE_PROFILE": "shop",
    "DBT_EMPTY": "true",
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "true",
    "DBT_MACRO_DEBUGGING": "1",  # read on import
}

# In a process of its own, in which dbt is not yet imported.
DRAFT = """
import json, os, sys
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.stages import pipeline

os.environ.update(json.loads(sys.argv[1]))
def settings():
    return {k: v for k, v in os.environ.items() if k.startswith(("DBT_", "RATINGCORE_"))}
before = settings()
pipeline.make_draft(Home.locate(), RatingList.parse("2024-03"))
assert settings() == before

import dbt.context.base, dbt.flags
assert not hasattr(dbt.context.base.BaseContext, "debug")
assert not dbt.flags.get_flags().SEND_ANONYMOUS_USAGE_STATS
"""


def prepare(office):
    office.open_with(A=1800, B=1800)
    office.publish("2024-01")
    office.play("A B 1-0")


def assert_blocked_for_lack_of(office, missing):
    before = office.published_bytes()
    done = office.command("run", "--acknowledge", "it must not help")
    assert done.code == 1
    assert "Blocked by every_check_has_run" in done.err
    assert f"missing {missing}" in done.err
    assert office.published_bytes() == before
    assert release.waiting_draft(office.home) is None


def test_the_users_dbt_variables_are_shut_out_and_left_as_they_were(office):
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    office.load()
    spare_parsing(office.home)
    done = subprocess.run(
        [sys.executable, "-c", DRAFT, json.dumps(A_DATA_TEAMS)],
        env=os.environ | {"RATINGCORE_HOME": str(office.home.root)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    draft = release.waiting_draft(office.home)
    assert {check["name"] for check in draft.checks} == set(EXPECTED_CHECKS)


def test_a_dbt_test_that_did_not_run_blocks(prepared, monkeypatch):
    office, run_all = prepared(prepare), dbt.run_gate_tests

    def run_all_but_one(*arguments):
        return [test for test in run_all(*arguments) if test[0] != "ledger_adds_up"]

    monkeypatch.setattr(dbt, "run_gate_tests", run_all_but_one)
    assert_blocked_for_lack_of(office, "ledger_adds_up")


def test_a_deleted_suite_blocks(prepared, tmp_path, monkeypatch):
    office = prepared(prepare)
    suites = shutil.copytree(bundle.EXPECTATIONS, tmp_path / "suites")
    (suites / "players.json").unlink()
    monkeypatch.setattr(bundle, "EXPECTATIONS", suites)
    assert_blocked_for_lack_of(office, "no_player_leaps")
