"""A local Airflow. `airflow standalone` would open its log servers to every interface."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from ratingcore import GC_THRESHOLD
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration.client import Airflow
from ratingcore.orchestration.kept_secrets import kept_secrets
from ratingcore.orchestration.settings import airflow_environment

HOST, USER = "127.0.0.1", "admin"
START_SECONDS, STOP_SECONDS = 300, 20
# Left to Airflow, each component would make up its own.
KEYS = ("AIRFLOW__API_AUTH__JWT_SECRET", "AIRFLOW__API__SECRET_KEY", "AIRFLOW__CORE__FERNET_KEY")
PARTS = ("scheduler", "triggerer", "dag_processor")
COMPONENTS = (
    ("api-server",),
    ("scheduler", "--skip-serve-logs"),
    ("dag-processor",),
    ("triggerer", "--skip-serve-logs"),
)
# `python -m`, with less collecting of garbage: Airflow then starts in three quarters of the time.
_RUN_MODULE = (
    f"import gc, runpy, sys; gc.set_threshold({GC_THRESHOLD}); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)


@dataclass(frozen=True)
class Components:
    processes: dict[Path, subprocess.Popen[bytes]]  # by their logs

    def require_alive(self) -> None:
        for log, process in self.processes.items():
            if process.poll() is not None:
                raise RefusalError(f"Airflow's {log.stem} has stopped.\nIts log is {log}")

    def wait_until_healthy(self, port: int, parts: Sequence[str] = PARTS) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not _is_healthy(port, parts):
            self.require_alive()
            if time.monotonic() > deadline:
                logs = next(iter(self.processes)).parent
                raise RefusalError(f"Airflow is not up after {START_SECONDS} s.\nSee {logs}")
            time.sleep(1)


@contextmanager
def running(
    commands: Sequence[Sequence[str]],
    environment: Mapping[str, str],
    logs: Path,
    port: int | None = None,
) -> Iterator[Components]:
    """Prepares the database, starts each Airflow command, and stops them all at the end.

    A task fails if it cannot reach the API server, so the scheduler waits for an answer on `port`.
    """
    logs.mkdir(parents=True, exist_ok=True)
    processes: dict[Path, subprocess.Popen[bytes]] = {}

    def start(name: str, *arguments: str) -> Path:
        path = logs / f"{name}.log"
        with path.open("wb") as log:
            # In a session of its own, so that Ctrl-C reaches only us and we stop them in order.
            processes[path] = subprocess.Popen(
                [sys.executable, "-c", _RUN_MODULE, *arguments],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return path

    try:
        prepared = start("prepare", "ratingcore.orchestration.prepare")
        if processes[prepared].wait():
            raise RefusalError(f"Airflow's database could not be prepared.\nThe log is {prepared}")
        del processes[prepared]
        for command in sorted(commands, key=lambda each: each[0] == "scheduler"):
            if port and command[0] == "scheduler":
                Components(processes).wait_until_healthy(port, ())
            start(command[0], "airflow", *command)
        yield Components(processes)
    finally:
        _stop([process.pid for process in processes.values() if process.poll() is None])


@contextmanager
def local_airflow(home: Home, port: int) -> Iterator[Components]:
    ours = airflow_environment(home, home.airflow)
    home.inbox.mkdir(parents=True, exist_ok=True)
    home.airflow.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home.airflow / ".lock", timeout=0))
        except Timeout as error:
            raise RefusalError(f"Airflow is up already for {home.root}.") from error
        _require_free(port)
        password(home)
        environment = ours | {
            "AIRFLOW__API__HOST": HOST,
            "AIRFLOW__API__PORT": str(port),
            "AIRFLOW__API__BASE_URL": f"http://{HOST}:{port}",
            "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"http://{HOST}:{port}/execution/",
            "AIRFLOW__CORE__EXECUTOR": "LocalExecutor",
            "AIRFLOW__CORE__PARALLELISM": "2",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": f"{USER}:admin",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(_passwords_file(home)),
            "AIRFLOW__CORE__HOSTNAME_CALLABLE": f"{__name__}.hostname",
            **kept_secrets(home.airflow / "keys.json", KEYS),
        }
        components = stack.enter_context(
            running(COMPONENTS, environment, home.airflow / "logs", port)
        )
        components.wait_until_healthy(port)
        yield components


def client(home: Home, port: int) -> Airflow:
    return Airflow(f"http://{HOST}:{port}", USER, _passwords_file(home))


def hostname() -> str:
    """Airflow would ask a name server for this machine's name."""
    return HOST


def password(home: Home) -> str:
    return kept_secrets(_passwords_file(home), [USER])[USER]


def _passwords_file(home: Home) -> Path:
    return home.airflow / "passwords.json"


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise RefusalError(
            f"Port {port} cannot be used: {error}.\nName another with --port."
        ) from error


def _is_healthy(port: int, names: Sequence[str]) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/api/v2/monitor/health")
        parts = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError):
        return False
    finally:
        connection.close()
    return all(parts[name]["status"] == "healthy" for name in names)


def _stop(pids: list[int]) -> None:
    parents = [psutil.Process(pid) for pid in pids]
    family = [*parents, *(child for each in parents for child in each.children(recursive=True))]
    for process in parents:
        process.terminate()
    psutil.wait_procs(parents, timeout=STOP_SECONDS)
    # A task that is cut off loses nothing: every stage can be run again.
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
