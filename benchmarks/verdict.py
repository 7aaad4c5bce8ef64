"""An organiser's wait in the web office: from the upload of a TRF to the page with its verdict."""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import httpx
import numpy as np
import polars as pl

from benchmarks import federation
from benchmarks.federation import Size
from benchmarks.trf_files import player_lines
from ratingcore import jobs
from ratingcore.home import Home

PLAYERS, ROUNDS = 200, 9
TOURNAMENT = "large-open"
PASSWORD = "a benchmark's password"


def write_open(inbox: Path, report: Path, size: Size) -> None:
    """Announces it for the open period. Of its players, one in twenty is a guest."""
    day = size.last_list.shifted(1).period_start
    announcement = {
        "tournament_id": TOURNAMENT,
        "name": "Large Open",
        "start_date": day,
        "end_date": day + timedelta(ROUNDS),
        "announced_on": day - timedelta(30),
        "time_control": "90+30",
        "software": "Vega",
        "director": "Club 1",
    }
    pl.DataFrame([announcement]).write_csv(inbox / "large-open-announcement.csv")
    rng, everyone = np.random.default_rng(7), federation.people(size)
    guests = PLAYERS // 20
    seated = np.append(
        rng.choice(size.members, PLAYERS - guests, replace=False), size.members + np.arange(guests)
    )
    played_round, board = (axis.ravel() for axis in np.indices((ROUNDS, PLAYERS // 2)))
    pair = np.array([board, PLAYERS // 2 + (board + played_round) % (PLAYERS // 2)])
    written = everyone.select(
        code="member_code", name=pl.format("{}, {}", "last_name", "first_name")
    )
    games = pl.DataFrame(
        {
            "tournament_id": TOURNAMENT,
            "round": played_round + 1,
            "result": rng.choice(["1-0", "1/2-1/2", "0-1"], len(board)),
        }
    )
    for colour, players in zip(
        ("white", "black"), seated[np.where(played_round % 2, pair, pair[::-1])], strict=True
    ):
        games = games.hstack(written[players].select(pl.all().name.prefix(f"{colour}_")))
    report.write_text(f"012 Large Open\n{player_lines(games)['line'].item()}\n", "utf-8")


@contextmanager
def web_office(home: Path) -> Iterator[Callable[[Path], None]]:
    """Gives a function that uploads a report, and returns when it has the verdict."""
    command = [sys.executable, "-u", "-m", "ratingcore"]
    serve = [*command, "office", "--port", "0", "--home", str(home)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(server.stdout or iter(())).split()[-1]
            invite = [*command, "invite", "clerk", "--url", address, "--home", str(home)]
            link = subprocess.check_output(invite, text=True).split()[-1]
            while not all(job.has_ended for job in jobs.all_jobs(Home(home))):
                time.sleep(1)
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=600) as browser:
                _submit(browser, link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
                form = f"{address}/tournament/results/?id={TOURNAMENT}"
                token = _token(browser.get(form))

                def upload(report: Path) -> None:
                    page = browser.post(form, data=token, files={"file": report.read_bytes()})
                    while "data-refresh" in page.text:
                        page = browser.get(page.url)
                    if "Provisional changes" not in page.text:
                        raise SystemExit(f"There is no verdict:\n{page.text}")

                yield upload
        finally:
            server.terminate()


def _token(page: httpx.Response) -> dict[str, str]:
    return {"csrfmiddlewaretoken": re.findall(r'middlewaretoken" value="(\w+)', page.text)[0]}


def _submit(browser: httpx.Client, address: str, fields: dict[str, str]) -> None:
    page = browser.get(address)
    browser.post(page.url, data=_token(page) | fields).raise_for_status()
