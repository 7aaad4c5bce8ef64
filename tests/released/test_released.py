"""Programs written against the release keep working. Its names and DAGs are stored beside this."""

import importlib
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from ratingcore.intake.proposed_announcements import as_table
from ratingcore.intake.tables.xlsx_file import read_xlsx
from ratingcore.moved import MOVED
from ratingcore.orchestration.settings import airflow_environment
from tests.intake.table_files import workbook
from tests.operations.airflow_api import DUE, fill_inbox

HERE = Path(__file__).parent

IMPORT_EACH = """
import sys
for module, *names in map(str.split, open(sys.argv[1])):
    exec(f"from {module} import {', '.join(names)}" if names else f"import {module}")
"""

RUN_THE_DAG = """
import sys
from airflow.dag_processing.dagbag import DagBag
from ratingcore.orchestration.prepare import prepare

prepare()
bag = DagBag()
assert len(bag.dags) == 3 and not bag.import_errors, bag.import_errors
assert bag.dags["publish_list"].test(run_conf={"through": sys.argv[1]}).state == "success"
"""


def run_python(script, argument, environment):
    command = [sys.executable, "-c", script, str(argument)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


@pytest.mark.parametrize("old_path", MOVED)
def test_an_old_path_gives_the_module_of_today(old_path):
    assert importlib.import_module(old_path) is importlib.import_module(MOVED[old_path])


def test_every_public_name_of_the_release_can_be_imported(tmp_path):
    run_python(IMPORT_EACH, HERE / "names.txt", os.environ | {"AIRFLOW_HOME": str(tmp_path)})


def test_readers_take_their_released_arguments(tmp_path):
    path = tmp_path / "members.xlsx"
    path.write_bytes(workbook(a=[["member_code", "last_name", "first_name"], [1, "Roth", "Eva"]]))
    with ZipFile(path) as package:
        assert read_xlsx(path, package=package).rows["last_name"].to_list() == ["Roth"]
    assert as_table(drafts=[]).is_empty()


def test_the_dags_of_the_release_publish(real_office):
    fill_inbox(real_office)
    environment = airflow_environment(real_office.home, real_office.home.airflow)
    environment["AIRFLOW__CORE__DAGS_FOLDER"] = str(HERE / "dags")
    run_python(RUN_THE_DAG, DUE.id, environment)
    assert real_office.rows("select max(list_id) from lists") == [(DUE.id,)]
