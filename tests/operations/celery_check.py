"""`make celery-check`: the services of docker-compose.yml as plain processes on loopback."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
import yaml

from ratingcore.orchestration import client, local
from ratingcore.orchestration.settings import airflow_environment
from tests.machine import program
from tests.operations.airflow_api import DUE, Airflow, eventually, fill_inbox, free_port

PROJECT = Path(__file__).parents[2]


def compose_config(folder):
    command = [
        program("docker-compose"),
        "--file",
        PROJECT / "docker-compose.yml",
        "--env-file",
        folder / ".env",
        "config",
    ]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    subprocess.run(
        ["make", "--silent", "--file", PROJECT / "Makefile", ".env"], cwd=tmp_path, check=True
    )
    done = compose_config(tmp_path)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@contextmanager
def server(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def postgres(port, password):
    programs = (
        max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
        or Path(program("initdb")).parent
    )
    # Postgres refuses to run as root.
    options = {"user": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(password)
        if options:
            shutil.chown(folder, "postgres")
        data = f"--pgdata={folder}/data"
        initdb = [
            programs / "initdb",
            data,
            "--username=airflow",
            f"--pwfile={folder}/password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        control = [programs / "pg_ctl", data, "--wait", "--silent", f"--log={folder}/log"]
        subprocess.run(
            [*control, "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "start"], check=True, **options
        )
        try:
            address = ["--host=127.0.0.1", f"--port={port}", "--username=airflow"]
            subprocess.run(
                [programs / "createdb", *address, "airflow"],
                check=True,
                env={"PGPASSWORD": password},
            )
            yield
        finally:
            subprocess.run([*control, "--mode=immediate", "stop"], check=True, **options)


def test_the_file_has_no_secret_of_its_own(tmp_path):
    (tmp_path / ".env").touch()
    assert "run make .env" in compose_config(tmp_path).stderr


def test_every_service_is_checked_and_only_loopback_is_open(services):
    assert [name for name, service in services.items() if "healthcheck" not in service] == [
        "prepare"
    ]
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert ["127.0.0.1" in str(port) for port in ports] == [True, True]


@pytest.mark.usefixtures("on_loopback_only")
def test_publish_list_runs_on_celery(office, services):
    fill_inbox(office)
    ports = {name: free_port() for name in ("api-server:8080", "postgres:5432", "redis:6379")}
    settings = services["office"]["environment"]
    places = {"/ratingcore": office.home.root, "/airflow": office.home.airflow, "/src": PROJECT}
    for name, value in settings.items():
        for service, port in ports.items():
            settings[name] = settings[name].replace(service, f"127.0.0.1:{port}")
        for inside, here in places.items():
            if value.startswith(inside):
                settings[name] = value.replace(inside, str(here))
    port = ports["api-server:8080"]
    environment = airflow_environment(office.home, office.home.airflow) | settings
    environment |= {
        "AIRFLOW__API__HOST": "127.0.0.1",
        "AIRFLOW__API__PORT": str(port),
        "C_FORCE_ROOT": "1",
    }
    commands = [
        each["command"][1:]
        for each in services.values()
        if each.get("command", [""])[0] == "airflow"
    ]
    redis = [
        *services["redis"]["command"],
        "--bind",
        "127.0.0.1",
        "--port",
        str(ports["redis:6379"]),
        "--save",
        "",
    ]
    with (
        postgres(ports["postgres:5432"], services["postgres"]["environment"]["POSTGRES_PASSWORD"]),
        server(*redis),
        local.running(commands, environment, office.home.airflow / "logs") as components,
    ):
        components.wait_until_healthy(port)
        airflow = Airflow(
            port, json.loads((office.home.airflow / "passwords.json").read_bytes())["admin"]
        )
        eventually(lambda: {"success", "failed"} & set(airflow.states("publish_list")))
        assert airflow.states("publish_list")[0] == "success"
        # With the settings of the service `office`.
        with mock.patch.dict(os.environ, settings):
            assert client.Airflow.from_environment().is_running()
    assert office.ratings(DUE.id) == {"A": 1812, "B": 1788, "C": 1800}
    assert (office.home.airflow / "logs" / "celery.log").read_text().count("succeeded in") >= 7
