"""`ratingcore up`: a local Airflow with our DAGs, and the web office, until Ctrl-C."""

import os
import time
from contextlib import ExitStack
from typing import Annotated

import typer

from ratingcore.cli.console import say
from ratingcore.cli.office import LOOPBACK, UrlOption, show_office, stop_on_signals
from ratingcore.cli.options import HomeOption
from ratingcore.errors import RefusalError
from ratingcore.home import Home


def up(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on loopback.")] = 8080,
    approve_all: Annotated[
        bool, typer.Option("--approve-all", help="Ask for an approval of every list.")
    ] = False,
    home: HomeOption = None,
    office_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The web office's. Default: the next one.")
    ] = None,
    url: UrlOption = None,
) -> None:
    """Run Airflow and the web office on this machine: load, preview, and publish when due."""
    from ratingcore.orchestration import local
    from ratingcore.warehouse import formats

    place = Home.locate(home)
    formats.require_known(place)
    if approve_all:
        os.environ["RATINGCORE_APPROVAL"] = "always"
    stop_on_signals()
    say("Starting Airflow, which takes up to a minute ...", err=True)
    try:
        with local.local_airflow(place, port) as components, ExitStack() as stack:
            say(f"Airflow is up at http://{local.HOST}:{port}")
            say(f"  User:      {local.USER}\n  Password:  {local.password(place)}")
            say(f"  Inbox:     {place.inbox}")
            _open_office(
                stack, place, port, (port + 1) % 65536 if office_port is None else office_port, url
            )
            say("Ctrl-C stops it.")
            while True:
                components.require_alive()
                time.sleep(1)
    except KeyboardInterrupt:
        say("Airflow has stopped.")


def _open_office(
    stack: ExitStack, home: Home, airflow_port: int, port: int, url: str | None
) -> None:
    """Airflow goes on without it."""
    from ratingcore.orchestration import local
    from ratingcore.web.settings import set_up

    try:
        set_up(home, url)
        from ratingcore.web.server import serving

        port = stack.enter_context(serving(LOOPBACK, port, local.client(home, airflow_port)))
    except RefusalError as refusal:
        cause = str(refusal).replace("--port", "--office-port")
        say(f"The web office was not started. {cause}", err=True)
    else:
        show_office(home, url or f"http://{LOOPBACK}:{port}")
