"""`make celery-check`: the services of docker-compose.yml as plain processes on loopback."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

import httpx
import psutil
import pytest
import yaml

from ratingcore.orchestration import client, local
from ratingcore.orchestration.settings import airflow_environment
from tests.compiled_dbt import spare_parsing
from tests.machine import program
from tests.operations.airflow_api import DUE, Airflow, Run, eventually, fill_inbox, free_port
from tests.operations.listeners import mail_server

PROJECT = Path(__file__).parents[2]
PASSWORD = "only for this test"


def compose_config(folder):
    command = [
        program("docker-compose"),
        "--file",
        PROJECT / "docker-compose.yml",
        "--project-directory",
        folder,
        "config",
    ]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    subprocess.run(
        ["make", "--silent", "--file", PROJECT / "Makefile", ".env"], cwd=tmp_path, check=True
    )
    if (tmp_path / "settings").exists():
        with (tmp_path / ".env").open("a") as env:
            env.write((tmp_path / "settings").read_text())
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


def on_this_machine(settings, home, ports):
    """A container's settings, with its hosts and folders replaced."""
    places = {"/ratingcore": home.root, "/airflow": home.airflow, "/src": PROJECT}
    found = {}
    for name, value in settings.items():
        for service, port in ports.items():
            value = value.replace(service, f"127.0.0.1:{port}")
        inside = next((each for each in places if value.startswith(each)), None)
        found[name] = value.replace(inside, str(places[inside]), 1) if inside else value
    return found


@pytest.fixture
def mails(tmp_path):
    """The notifier is set in .env, and nowhere else."""
    with mail_server() as (received, settings):
        lines = "".join(f"{name}={value}\n" for name, value in settings.items())
        (tmp_path / "settings").write_text(f"{lines}RATINGCORE_APPROVAL=always\n")
        yield received


@pytest.fixture
def stack(office, mails, services):
    """The running services, the API server's port, and the environment of a container."""
    fill_inbox(office)
    spare_parsing(office.home)
    ports = {name: free_port() for name in ("api-server:8080", "postgres:5432", "redis:6379")}
    port = ports["api-server:8080"]
    environment = airflow_environment(office.home, office.home.airflow)
    hosts = {"127.0.0.1:8080": port, **ports}
    environment |= on_this_machine(services["office"]["environment"], office.home, hosts)
    environment |= {
        "AIRFLOW__API__HOST": "127.0.0.1",
        "AIRFLOW__API__PORT": str(port),
        # Airflow would wait five minutes for a lost worker.
        "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "40",
        "C_FORCE_ROOT": "1",
    }
    commands = [each.get("command", [""]) for each in services.values()]
    commands = [command[1:] for command in commands if command[0] == "airflow"]
    redis = [*services["redis"]["command"], "--bind", "127.0.0.1", "--save", ""]
    with (
        postgres(ports["postgres:5432"], services["postgres"]["environment"]["POSTGRES_PASSWORD"]),
        server(*redis, "--port", str(ports["redis:6379"])),
        local.running(commands, environment, office.home.airflow / "logs", port) as components,
    ):
        components.wait_until_healthy(port)
        yield components, port, environment


def add_person(name, role, environment):
    """As docs/operations.md says."""
    command = [sys.executable, "-m", "airflow", "users", "create", "--role", role]
    command += ["--username", name, "--firstname", name, "--lastname", name]
    command += ["--email", f"{name}@example.org", "--password", PASSWORD]
    subprocess.run(command, env=environment, check=True, capture_output=True)


def look_at_health(browser, address, name):
    assert httpx.get(f"{address}/ratingcore/health", trust_env=False).status_code == 401
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(address)
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[type=submit]").click()
    page.get_by_role("link", name="Health").click()
    page.frame_locator("iframe").get_by_text("waits to be approved").wait_for()
    page.close()


def kill_worker(components):
    (worker,) = (each for log, each in components.processes.items() if log.stem == "celery")
    parent = psutil.Process(worker.pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    worker.wait()
    return worker.args


@pytest.mark.usefixtures("on_loopback_only")
def test_a_list_outlives_its_worker_and_only_an_approver_publishes_it(
    office, mails, stack, browser
):
    components, port, environment = stack
    passwords = json.loads((office.home.airflow / "passwords.json").read_bytes())
    admin = Airflow(port, passwords["admin"])
    # dbt is at work, so `clean` holds the lock and has begun to write.
    eventually((office.home.cache / "dbt" / "dbt.log").exists, pause=0.2)
    with server(*kill_worker(components), env=environment, stderr=subprocess.DEVNULL):
        add_person("watcher", "Watcher", environment)
        add_person("approver", "Approver", environment)
        watcher, approver = (Airflow(port, PASSWORD, name) for name in ("watcher", "approver"))
        run_id = eventually(watcher.question)["task_instance"]["dag_run_id"]
        assert Run(admin, run_id).task("clean")["try_number"] > 1
        # `keep_house` may have its turn meanwhile, and rightly tell of the overdue list.
        ((_, subject, text),) = eventually(
            lambda: [mail for mail in mails if not mail[1].startswith("keep_house")]
        )
        assert subject.startswith(f"Publish list {DUE.id}")
        assert f"{admin.address}/dags/publish_list/runs/" in text

        office.send([{"member_code": "L", "last_name": "Late", "first_name": "Lea"}], "late.csv")
        eventually(lambda: any("are not in it: late.csv" in text for *_, text in mails))

        look_at_health(browser, watcher.address, "watcher")
        for act in (watcher.trigger, lambda: Run(watcher, run_id).approve("I only watch")):
            with pytest.raises(httpx.HTTPStatusError, match="403"):
                act()
        with pytest.raises(httpx.HTTPStatusError, match="403"):
            approver.send("GET", "connections")
        Run(approver, run_id).approve("")
        assert Run(approver, run_id).ending() == "success"

        with mock.patch.dict(os.environ, environment):
            web_office = client.Airflow.from_environment()
        assert web_office.is_running()
        Airflow(port, passwords[web_office.user], web_office.user).trigger()
    assert office.ratings(DUE.id) == {"A": 1812, "B": 1788, "C": 1800}
    manifest = json.loads((office.home.published / "lists" / DUE.id / "manifest.json").read_bytes())
    assert manifest["approved_by"] == "approver"
