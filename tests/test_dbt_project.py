"""Runs the unit tests that lie beside the dbt models, and tries their contracts."""

import shutil

import pytest

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.stages import access, clean
from ratingcore.warehouse import dbt, run


def test_every_eligibility_model_has_unit_tests_and_they_pass(real_office):
    home = real_office.home
    with access.warehouse(home) as connection:
        run.start(connection, run.Run("unit tests", real_office.today, 0, None, "", ""))
        dbt.build_models(home)
        results = dbt.invoke(home, "test", "--select", "test_type:unit")
    assert {found.node.name: found.message for found in results if found.status != "pass"} == {}
    rules = {path.stem for path in bundle.DBT_PROJECT.glob("models/eligibility/*.sql")}
    assert rules
    assert {found.node.tested_node_unique_id.split(".")[-1] for found in results} >= rules


def test_a_mart_that_breaks_its_contract_is_not_built(real_office, tmp_path, monkeypatch):
    project = shutil.copytree(bundle.DBT_PROJECT, tmp_path / "project")
    model = project / "models" / "marts" / "live_ratings.sql"
    model.write_text(model.read_text().replace("rating,", "rating::varchar as rating,"))
    monkeypatch.setattr(bundle, "DBT_PROJECT", project)
    with pytest.raises(RefusalError, match=r"(?s)live_ratings.*contract"):
        clean.clean(real_office.home)
