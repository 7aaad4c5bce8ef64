"""The `ratingcore` command. Each subcommand imports what it needs as it runs, to start quickly."""

import sys

import typer

from ratingcore.errors import RefusalError

app = typer.Typer(
    help="Result files in, audited rating lists out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app()
    except (RefusalError, OSError) as refusal:
        typer.echo(str(refusal), err=True)
        sys.exit(1)
