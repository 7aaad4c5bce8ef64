"""`ratingcore up`: a local Airflow with our DAGs, until Ctrl-C."""

import os
import signal
import time
from typing import Annotated

import typer

from ratingcore.cli.console import say
from ratingcore.cli.options import HomeOption
from ratingcore.home import Home


def up(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on loopback.")] = 8080,
    approve_all: Annotated[
        bool, typer.Option("--approve-all", help="Ask for an approval of every list.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Run Airflow on this machine: it loads the inbox, previews, and publishes when due."""
    from ratingcore.orchestration import local
    from ratingcore.warehouse import formats

    place = Home.locate(home)
    formats.require_known(place)
    if approve_all:
        os.environ["RATINGCORE_APPROVAL"] = "always"
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, _interrupt_once)
    say("Starting Airflow, which takes up to a minute ...", err=True)
    try:
        with local.local_airflow(place, port) as components:
            say(f"Airflow is up at http://{local.HOST}:{port}")
            say(f"  User:      {local.USER}\n  Password:  {local.password(place)}")
            say(f"  Inbox:     {place.inbox}\nCtrl-C stops it.")
            while True:
                components.require_alive()
                time.sleep(1)
    except KeyboardInterrupt:
        say("Airflow has stopped.")


def _interrupt_once(received: int, frame: object) -> None:
    """A second Ctrl-C must not cut the stopping short, and leave processes behind."""
    signal.signal(received, signal.SIG_IGN)
    raise KeyboardInterrupt
