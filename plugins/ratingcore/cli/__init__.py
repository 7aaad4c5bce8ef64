"""The `ratingcore` command. Each subcommand imports what it needs as it runs, to start quickly."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from ratingcore.cli.console import say
from ratingcore.errors import RefusalError

app = typer.Typer(
    help="Result files in, audited rating lists out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name in (
    *("demo", "run", "publish", "status", "check", "announce", "explain", "sql", "export"),
    *("site", "invoices", "start_list", "simulate", "verify", "rebuild", "up"),
):
    module = f"ratingcore.cli.{'run' if name == 'publish' else name}"
    if find_spec(module):
        app.command()(getattr(import_module(module), name))


def main() -> None:
    try:
        app()
    except (RefusalError, OSError) as refusal:
        say(str(refusal), err=True)
        sys.exit(1)
