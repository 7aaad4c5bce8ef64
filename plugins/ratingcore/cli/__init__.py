"""The `ratingcore` command. Each subcommand imports what it needs as it runs, to start quickly."""

import sys

import typer

from ratingcore.cli import announce, check, demo, run, sql
from ratingcore.cli.console import say
from ratingcore.errors import RefusalError

app = typer.Typer(
    help="Result files in, audited rating lists out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    demo.demo,
    run.run,
    run.publish,
    check.check,
    announce.announce,
    sql.sql,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except (RefusalError, OSError) as refusal:
        say(str(refusal), err=True)
        sys.exit(1)
