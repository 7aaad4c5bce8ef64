"""Runs the unit tests that lie beside the dbt models."""

from ratingcore import bundle
from ratingcore.stages import access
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
