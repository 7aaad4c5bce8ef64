"""The package as pip installs it, away from the checkout."""

import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.machine import only_in_full_run
from tests.operations.web_office import WebOffice

PROJECT = Path(__file__).parents[2]


def share_bytecode(venv):
    """The same locked packages are compiled here already. Python checks that each still fits."""
    ours = Path(sysconfig.get_path("purelib"))
    theirs = venv / ours.relative_to(sys.prefix)
    for compiled in ours.glob("*/**/__pycache__"):
        link = theirs / compiled.relative_to(ours)
        if link.parent.is_dir() and not link.exists():
            link.symlink_to(compiled)


@only_in_full_run
def test_the_demo_runs_from_a_wheel_that_pip_builds_from_git(tmp_path, request):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "venv")
    # The locked dependencies come from uv's cache, which spares pip minutes of downloading.
    uv = PROJECT / ".tools" / "bin" / "uv"
    run(
        uv,
        "export",
        "--project",
        PROJECT,
        "--frozen",
        "--no-dev",
        "--no-emit-project",
        "-o",
        "locked.txt",
    )
    run(uv, "pip", "install", "--python", programs / "python", "--requirements", "locked.txt")
    share_bytecode(tmp_path / "venv")
    run(programs / "pip", "wheel", "--no-deps", f"git+{PROJECT.as_uri()}")
    run(programs / "pip", "install", *tmp_path.glob("*.whl"))
    request.getfixturevalue("on_loopback_only")
    shown = run(programs / "ratingcore", "demo")
    assert "Published 13 lists" in shown
    assert (tmp_path / "ratingcore-demo" / "site" / "de" / "index.html").exists()
    *suggestions, _, _, office = shown.split("Try next:")[1].strip().splitlines()
    for suggestion in suggestions:
        assert run("sh", "-c", suggestion)
    with subprocess.Popen(
        [*shlex.split(office), "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address, login = (next(server.stdout).split() for _ in range(2))
            with WebOffice(address[-1]) as web:
                assert "Doubtful players" in web.submit(
                    "/login/", username=login[3], password=login[5]
                )
        finally:
            server.terminate()
            server.communicate()
    assert server.returncode == 0
