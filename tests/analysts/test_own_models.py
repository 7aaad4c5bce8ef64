"""An analyst adds models to the home, and each release publishes and tests them."""

import re
from pathlib import Path

import pytest

from ratingcore.errors import RefusalError

MANUAL = (Path(__file__).parents[2] / "docs" / "dbt.md").read_text(encoding="utf-8")
SQL, YAML = (re.search(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL)[1] for kind in ("sql", "yaml"))
INCREMENTAL = """
{{ config(materialized='incremental', meta={'published': false}) }}
select list_id, max(rating) as top from {{ ref('rating_history') }}
{% if is_incremental() %} where list_id > (select max(list_id) from {{ this }}) {% endif %}
group by list_id -- a last line that is a comment"""
ONLY_ONE_LIST = """
models:
  - name: tops
    columns:
      - name: list_id
        data_tests:
          - accepted_values:
              name: only_the_opening_list
              arguments: {values: ['2024-01']}
              config: {severity: %s}
"""


def write(office, **files):
    office.home.models.mkdir(exist_ok=True)
    for name, text in files.items():
        (office.home.models / ".".join(name.rsplit("_", 1))).write_text(text)


def test_models_are_published_tested_and_taken_away_again(real_office):
    office = real_office
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    write(office, club_sizes_sql=SQL, club_sizes_yml=YAML, steps_sql=INCREMENTAL)
    write(office, tops_sql="from {{ ref('steps') }}", tops_yml=ONLY_ONE_LIST % "warn")
    done = office.command("run")
    assert (done.code, "Warning: only_the_opening_list" in done.out) == (0, True)
    assert office.rows("from club_sizes order by all") == [
        ("2024-01", None, 2),
        ("2024-03", None, 2),
    ]
    assert office.rows("from tops order by all") == [("2024-01", 1800), ("2024-03", 1812)]
    assert office.rows("from duckdb_tables() where table_name = 'steps'") == []

    before = office.published_bytes()
    write(office, tops_yml=ONLY_ONE_LIST % "error")
    assert "Blocked by only_the_opening_list" in office.command("run").err
    write(office, tops_sql="select nothing from {{ ref('steps') }}")
    with pytest.raises(RefusalError, match=r"(?s)models/home/tops.sql.*nothing"):
        office.publish("2024-03")
    assert office.published_bytes() == before

    for path in office.home.models.glob("tops.*"):
        path.unlink()
    office.publish("2024-03")
    assert office.rows("from duckdb_tables() where table_name = 'tops'") == []
    office.home.warehouse.unlink()
    assert office.command("rebuild").code == 0
    assert len(office.rows("from club_sizes")) == 2
