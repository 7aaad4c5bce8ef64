"""`ratingcore office` and `ratingcore invite`: the web office, and its first account."""

import shlex
import signal
import time
from enum import StrEnum
from typing import Annotated

import typer

from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption
from ratingcore.home import Home

LOOPBACK, PORT = "127.0.0.1", 8081

UrlOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        envvar="RATINGCORE_OFFICE_URL",
        help="What people type, if a proxy stands in front: https://ratings.example.org",
    ),
]


class Role(StrEnum):
    OFFICE = "office"
    ORGANISER = "organiser"
    MEMBER = "member"


def office(
    port: Annotated[int, typer.Option(min=0, max=65535)] = PORT,
    host: Annotated[str, typer.Option(help="The interface to listen on.")] = LOOPBACK,
    url: UrlOption = None,
    home: HomeOption = None,
) -> None:
    """Serve the web office, where organisers send results and the office publishes."""
    from ratingcore.orchestration.client import Airflow
    from ratingcore.web.settings import set_up

    place = Home.locate(home)
    set_up(place, url, host)
    from ratingcore.web.server import serving

    stop_on_signals()
    try:
        with serving(host, port, Airflow.from_environment()) as chosen:
            show_office(place, url or f"http://{LOOPBACK if host == '0.0.0.0' else host}:{chosen}")
            say("Ctrl-C stops it.")
            while True:
                time.sleep(1)
    except KeyboardInterrupt:
        say("The web office has closed.")


def invite(
    name: Annotated[
        str, typer.Argument(help="The account's name. If it exists, its password is reset.")
    ],
    role: Annotated[Role, typer.Option(help="Of a new account.")] = Role.OFFICE,
    member: Annotated[
        str, typer.Option(metavar="CODE", help="The member whose account it is.")
    ] = "",
    url: UrlOption = None,
    home: HomeOption = None,
) -> None:
    """Print a one-time link with which someone sets a password for the web office."""
    from ratingcore.web.settings import set_up

    set_up(Home.locate(home), url)
    from ratingcore.web.accounts import invite_from_outside

    path = invite_from_outside(name, role, member)
    address = url.rstrip("/") if url else f"http://{LOOPBACK}:{PORT}"
    say(f"This link works once, for a week, while the web office runs:\n  {address}{path}")


def show_office(home: Home, address: str) -> None:
    from ratingcore.demo.home import is_demo
    from ratingcore.web.demo import demo_logins
    from ratingcore.web.models import Account

    say(f"The web office is at {address}")
    if is_demo(home):
        for username, password in demo_logins().items():
            say(f"  Log in as {username:<15} with {password}")
    elif not Account.objects.exists():
        options = f"--url {address} --home {shlex.quote(str(home.root))}"
        say(f"  It has no account yet. Make one with: ratingcore invite NAME {options}")


def stop_on_signals() -> None:
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, _interrupt_once)


def _interrupt_once(received: int, frame: object) -> None:
    """A second Ctrl-C must not cut the stopping short, and leave processes behind."""
    signal.signal(received, signal.SIG_IGN)
    raise KeyboardInterrupt
