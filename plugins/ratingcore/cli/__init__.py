"""The `ratingcore` command. Each subcommand imports what it needs as it runs, to start quickly."""

import atexit
import gc
import sys
from collections.abc import Callable

import typer

from ratingcore import GC_THRESHOLD
from ratingcore.cli.announce import announce
from ratingcore.cli.backup import backup, restore
from ratingcore.cli.check import check
from ratingcore.cli.compare import compare
from ratingcore.cli.console import say
from ratingcore.cli.demo import demo
from ratingcore.cli.erase import erase
from ratingcore.cli.explain import explain
from ratingcore.cli.export import export, invoices
from ratingcore.cli.fide_report import fide_report
from ratingcore.cli.office import invite, office
from ratingcore.cli.replay import rebuild, simulate, verify
from ratingcore.cli.review import review
from ratingcore.cli.run import discard, publish, run, supersede
from ratingcore.cli.sandbox import sandbox
from ratingcore.cli.site import site
from ratingcore.cli.sql import sql
from ratingcore.cli.start_list import start_list
from ratingcore.cli.status import status
from ratingcore.cli.up import up
from ratingcore.errors import RefusalError

app = typer.Typer(
    help="Result files in, audited rating lists out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Use lists": (explain, compare, sql, export, site, invoices, start_list),
    "Make lists": (
        demo,
        check,
        announce,
        status,
        review,
        run,
        publish,
        discard,
        supersede,
        fide_report,
    ),
    "Operate": (up, office, invite, verify, rebuild, backup, restore, simulate, sandbox, erase),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    # Or Python spends over a second on its way out, looking for garbage among dbt's and GX's.
    atexit.register(gc.freeze)
    try:
        app()
    except (RefusalError, OSError) as refusal:
        say(str(refusal), err=True)
        sys.exit(1)
