"""Writes dbt_project/seeds/ from a run on a small club: `make seeds`."""

import shutil
import tempfile
from pathlib import Path

import pytest
import yaml

from ratingcore import bundle
from ratingcore.stages.sandbox import make_sandbox
from ratingcore.warehouse import database
from tests.office import Office

SEEDS = bundle.DBT_PROJECT / "seeds"
PEOPLE = [
    ("101", "Muster", "Anna", "1990-04-17", "f", "SK Aare", 1850),
    ("102", "Keller", "Beat", "1958-11-02", "m", "SK Aare", 2210),
    ("103", "Rossi", "Gina", "2010-06-30", "f", "CS Ceresio", 1600),
    ("104", "Exemple", "Noé", "2001-01-09", "m", "CE Léman", 1790),
    ("105", "Neuhaus", "Nora", "2012-08-21", "f", "CE Léman", None),
]
COLUMNS = ("member_code", "last_name", "first_name", "birth_date", "sex", "club")
GUEST = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 2000}
MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}


def prepare(office):
    """List 2024-03 is published. The draft of 2024-05 corrects it, and has a bit of everything."""
    office.send([dict(zip(COLUMNS, row, strict=False)) for row in PEOPLE], "members.csv")
    rated = [row for row in PEOPLE if row[-1]]
    office.send(
        [{"list_id": "2024-01", "member_code": row[0], "rating": row[-1]} for row in rated],
        "opening.csv",
    )
    office.play("101 102 1/2-1/2", "103 104 1-0", tournament_id="aare", name="Aare Open")
    office.publish("2024-03")
    office.report("101 102 0-1", "103 104 1-0", tournament_id="aare")
    games = ("102 103 1-0", ("101 - 1-0", GUEST), "105 104 0-1", "103 101 +/-")
    office.play(*games, tournament_id="leman", name="Open du Léman", **MARCH)
    office.play("101 104 1-0", tournament_id="blitz", name="Blitz", time_control="3+2", **MARCH)
    office.announce("wien", name="Wien Open", kind="foreign", member_code="104", **MARCH)
    office.decide("D1", "deduct", member_code="102", value=10)
    office.send(
        [{"fide_id": 1300001, "source": "FIDE", "rating": 1900, "valid_from": "2024-01-01"}]
    )
    office.send(
        [{"appeal_id": "A1", "member_code": "102", "list_id": "2024-03", "filed_on": "2024-03-20"}]
    )
    office.draft("2024-05")


def source_columns(warehouse):
    """Each source table's seed name, with its columns and their types."""
    sources = yaml.safe_load((bundle.DBT_PROJECT / "models" / "sources.yml").read_bytes())
    with database.connect(warehouse, read_only=True) as connection:
        return {
            f"seed_{source['name']}_{table['name']}": {
                row["column_name"]: row["column_type"].lower()
                for row in database.records(
                    connection, f"describe {source['name']}.{table['name']}"
                )
            }
            for source in sources["sources"]
            for table in source["tables"]
        }


def write_seeds(scratch):
    office = Office(scratch / "home", pytest.MonkeyPatch())
    prepare(office)
    make_sandbox(office.home, scratch / "sandbox")
    warehouse = scratch / "sandbox" / "warehouse.duckdb"
    seeds = source_columns(warehouse)
    shutil.rmtree(SEEDS, ignore_errors=True)
    with database.connect(warehouse, read_only=True) as connection:
        for name in seeds:
            _, schema, table = name.split("_", 2)
            (SEEDS / schema).mkdir(parents=True, exist_ok=True)
            rows = connection.sql(f"from {schema}.{table} order by all")
            rows.write_csv(str(SEEDS / schema / f"{name}.csv"))
    described = [{"name": name, "config": {"column_types": each}} for name, each in seeds.items()]
    text = yaml.dump({"seeds": described}, sort_keys=False, default_flow_style=None, width=90)
    (SEEDS / "seeds.yml").write_text(f"# Written by `make seeds`, as are the seeds.\n{text}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_seeds(Path(folder))
