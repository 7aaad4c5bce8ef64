"""The dbt project as a data team uses it: by itself on its seeds, and in a sandbox."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.stages import clean
from tests import seeds


def dbt(folder, *arguments):
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("DBT_", "RATINGCORE_"))}
    command = [Path(sys.executable).with_name("dbt"), *arguments]
    done = subprocess.run(command, cwd=folder, env=plain, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_the_project(tmp_path):
    left = shutil.ignore_patterns("target", "logs", "dev.duckdb*")
    return shutil.copytree(bundle.DBT_PROJECT, tmp_path / "project", ignore=left)


def test_dbt_builds_tests_and_documents_the_project_with_no_home(tmp_path):
    project = copy_of_the_project(tmp_path)
    dbt(project, "build")
    results = json.loads((project / "target" / "run_results.json").read_bytes())["results"]
    assert {each["status"] for each in results} == {"success", "pass", "no-op"}
    unit_tested = {
        each["unique_id"].split(".")[2] for each in results if "unit_test." in each["unique_id"]
    }
    assert unit_tested >= {path.stem for path in project.glob("models/eligibility/**/*.sql")}
    assert "Muster" in dbt(project, "show", "--select", "players")

    dbt(project, "docs", "generate", "--no-compile")
    parents = json.loads((project / "target" / "manifest.json").read_bytes())["parent_map"]
    found, waiting = set(), ["exposure.ratingcore.list_files"]
    while waiting:
        waiting += set(parents[node := waiting.pop()]) - found
        found.update(parents[node])
    on_the_way = ("rating_step", "art_6_3_side_verdicts", "placed_games", "identities")
    assert found >= {"source.ratingcore.raw.games", *(f"model.ratingcore.{m}" for m in on_the_way)}


def test_a_sandbox_builds_by_itself_and_has_the_seeds_columns(prepared, tmp_path):
    office, sandbox = prepared(seeds.prepare), tmp_path / "sandbox"
    assert office.command("sandbox", sandbox).code == 0
    described = yaml.safe_load((seeds.SEEDS / "seeds.yml").read_bytes())["seeds"]
    seeded = {seed["name"]: seed["config"]["column_types"] for seed in described}
    assert seeded == seeds.source_columns(sandbox / "warehouse.duckdb"), "run `make seeds`"

    dbt(sandbox, "build")
    assert "time_control_too_s" in dbt(
        sandbox, "show", "--select", "art_5_2_tournament_verdicts", "--output", "json"
    )
    assert "is not empty" in office.command("sandbox", sandbox).err


def test_a_mart_that_breaks_its_contract_is_not_built(real_office, tmp_path, monkeypatch):
    project = copy_of_the_project(tmp_path)
    model = project / "models" / "marts" / "live_ratings.sql"
    model.write_text(model.read_text().replace("rating,", "rating::varchar as rating,"))
    monkeypatch.setattr(bundle, "DBT_PROJECT", project)
    with pytest.raises(RefusalError, match=r"(?s)live_ratings.*contract"):
        clean.clean(real_office.home)
