"""The published file in analysts' own DuckDB: the oldest that we promise, and today's."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.club import prepare_club
from tests.machine import only_in_full_run

pytestmark = pytest.mark.as_in_production

# Each script gets a connection of its own, and gives the rows of its last statement.
CLIENT = """
import json, sys, duckdb
version, path, scripts = json.load(sys.stdin)
assert duckdb.__version__.startswith(version)
def rows(script):
    is_attaching = script.startswith("attach")
    with duckdb.connect(":memory:" if is_attaching else path, not is_attaching) as connection:
        return connection.execute(script.replace("FILE", path)).fetchall()
print(json.dumps([rows(script) for script in scripts], default=str))
"""
RELATIONS = "select table_schema || '.' || table_name from information_schema.tables"
MACROS = """
    select list_on('2024-03-09'), rating_on('2', '2024-03-09'),
        (select count(*) from head_to_head('1', '2')),
        (select max(rating) from top_lists where list_id = '2024-03')
"""


@pytest.fixture(scope="module", params=[pytest.param("1.0.0", marks=only_in_full_run), ""])
def client(request, tmp_path_factory):
    environment = dict(os.environ)
    if version := request.param:
        folder = environment["PYTHONPATH"] = str(tmp_path_factory.mktemp("duckdb"))
        # Our environment has no pip, and `make` puts uv beside it.
        uv = shutil.which("uv") or Path(sys.prefix).parent / ".tools" / "bin" / "uv"
        place = ("--python", sys.executable, "--target", folder, "--only-binary", ":all:")
        if sys.version_info >= (3, 13):
            pytest.skip("DuckDB 1.0 was not built for this Python")
        subprocess.run([uv, "pip", "install", *place, f"duckdb=={version}"], check=True)

    def run(office, *scripts):
        asked = json.dumps([version, str(office.home.published / "ratings.duckdb"), scripts])
        command = [sys.executable, "-c", CLIENT]
        done = subprocess.run(command, input=asked, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def prepare_faultless(office):
    """No tournament fails a test, so every `failed_tests` is empty."""
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    office.publish("2024-03")


def read_everything(client, office):
    assert office.rows("select failed_tests from tournaments") == [([],)]
    names = [name for (name,) in office.rows(RELATIONS)]
    found = client(office, "select failed_tests from tournaments", *(f"from {n}" for n in names))
    assert found[0] == [[[]]]
    assert [len(rows) for rows in found[1:]] == [len(office.rows(f"from {n}")) for n in names]


def test_every_table_is_read_where_no_tournament_fails_a_test(client, prepared):
    read_everything(client, prepared(prepare_faultless))


def prepare_suppressed(office):
    """A new suppression has the whole file written afresh."""
    prepare_faultless(office)
    office.decide("D1", "suppress", member_code="B")
    office.publish("2024-05")


def test_every_table_is_read_after_a_suppression(client, prepared):
    read_everything(client, prepared(prepare_suppressed))


def test_the_macros_work_under_any_name_that_is_used_or_on_the_search_path(client, prepared):
    scripts = [
        f"attach 'FILE' as {name} (read_only); {choice}; {MACROS}"
        for name in ("ratings", "swiss")
        for choice in (
            f"use {name}",
            f"use {name}.fse",
            f"set search_path = 'memory.main,{name}.main'; create table mine as select 1",
            f"set search_path = 'memory.main,{name}.fse,{name}.main'",
        )
    ]
    found = client(prepared(prepare_club), MACROS, *scripts)
    assert found == [[["2024-03", 1788, 2, 2300]]] * 9
