"""`ratingcore check`: reads a file without storing it, and says what is wrong with it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore.cli.options import HomeOption
from ratingcore.cli.printable import printable

if TYPE_CHECKING:
    from ratingcore.intake.check_report import CheckReport


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def check(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="Results, a table or a FIDE list.")
    ],
    report_format: Annotated[
        ReportFormat, typer.Option("--format", help="json is for programs.")
    ] = ReportFormat.TEXT,
    home: HomeOption = None,
) -> None:
    """Read a file without storing it, and list its problems. Exits 1 if it would be refused."""
    from ratingcore.intake.check_report import check_report
    from ratingcore.intake.read import read_file

    report = check_report(file.name, read_file(file))
    if report_format == ReportFormat.JSON:
        typer.echo(json.dumps(asdict(report), indent=2, default=str))
    else:
        for line in (*_facts(report), "", *_problems(report), _verdict(report)):
            typer.echo(printable(line))
    if report.outcome == "refused":
        raise typer.Exit(1)


def _facts(report: "CheckReport") -> Iterator[str]:
    kind = report.kind.replace("_", " ")
    file_format = "FIDE list" if report.format == "fide_list" else report.format.upper()
    yield report.file if report.format == "unknown" else f"{report.file}: {kind} ({file_format})"
    facts = {
        "Tournament": report.name,
        "Start": report.start_date,
        "End": report.end_date,
        "System": report.system,
        "Program": report.software,
        "Time control": report.time_control,
        "Minutes to move 60": report.minutes_to_move_60,
        "Players": report.players,
        "Games played": report.games,
        "Not to be rated": report.not_to_be_rated or None,
        "Forfeits": report.forfeits,
        "Rows": report.rows if report.games is None else None,
    }
    yield from (f"  {label:<20}{value}" for label, value in facts.items() if value is not None)


def _problems(report: "CheckReport") -> Iterator[str]:
    for problem in report.problems:
        place = "" if problem.line is None else f", line {problem.line}"
        yield f"{problem.severity}{place}: {problem.cause}"
        yield f"  {problem.remedy}"
    if report.problems:
        yield ""


def _verdict(report: "CheckReport") -> str:
    if report.outcome == "refused":
        return "The file would be refused. Mend the errors, and check it again."
    if report.problems:
        return "The file can be read. Warnings refuse nothing, but look at each."
    return "The file can be read, and no problem was found."
