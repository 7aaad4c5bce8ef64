"""`ratingcore check`: reads a file without storing it, and says what is wrong with it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ratingcore.api import CheckedFile, check_file, open_home
from ratingcore.cli.console import counted, say, table
from ratingcore.cli.options import HomeOption, ReportFormat, ReportFormatOption
from ratingcore.printable import printable
from ratingcore.series import FSE

if TYPE_CHECKING:
    from ratingcore.administration.dry_run import DryRun
    from ratingcore.intake.check_report import CheckReport


SHOWN = 200


def check(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="Results, a table or a FIDE list.")
    ],
    report_format: ReportFormatOption = ReportFormat.TEXT,
    home: HomeOption = None,
) -> None:
    """Read a file without storing it, and list its problems. Exits 1 if it would be refused."""
    office = open_home(home)
    checked = office.check(file) if home or office.home.root.exists() else check_file(file)
    for because in {each.no_outlook_because for each in (checked, *checked.parts)} - {None}:
        say(f"Nobody was matched. {because}", err=True)
    if report_format == ReportFormat.JSON:
        typer.echo(json.dumps(_as_json(checked), indent=2, default=str))
    else:
        for line in _lines(checked):
            typer.echo(printable(line))
    if checked.report.outcome == "refused":
        raise typer.Exit(1)


def _as_json(checked: CheckedFile) -> dict[str, Any]:
    outlook = asdict(checked.outlook) if checked.outlook else {}
    return asdict(checked.report) | outlook | {"parts": list(map(_as_json, checked.parts))}


def _lines(checked: CheckedFile) -> Iterator[str]:
    report, dry_run = checked.report, checked.outlook
    if checked.parts:
        for part in checked.parts:
            yield from (*_lines(part), "")
        read = sum(part.outcome == "read" for part in report.parts)
        yield f"{report.file}: {read} of its {counted(len(report.parts), 'part')} can be read."
        return
    outlook = (*_matches(dry_run), *_outlook(dry_run), "") if dry_run else ()
    yield from (*_facts(report), "", *_understood(report), *outlook, *_problems(report))
    yield _verdict(report)


def _understood(report: "CheckReport") -> Iterator[str]:
    if not report.pairings:
        return
    sides = ["white", "black"] if report.white_wins is not None else ["player", "opponent"]
    games = [list(game.values()) for game in report.pairings]
    points = [
        [row["name"], row["games"], Decimal(f"{row['points']:.1f}")] for row in report.standings
    ]
    yield from _first_rows(["round", *sides, "result"], games)
    yield from _first_rows(["player", "games", "points without byes"], points)


def _matches(dry_run: "DryRun") -> Iterator[str]:
    rows = [
        [
            player["name"],
            player["member_code"] or "guest",
            (player["matched_by"] or "").replace("_", " "),
            player["doubt"],
            " ".join(player["likely_members"]),
        ]
        for player in dry_run.participants
    ]
    rows.sort(key=lambda row: row[3] is None)
    yield from _first_rows(["written", "member", "matched by", "doubt", "likely members"], rows)


def _first_rows(headings: list[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    yield from table(headings, rows[:SHOWN]).split("\n")
    if len(rows) > SHOWN:
        yield f"and {len(rows) - SHOWN:,} more: --format json has them all."
    yield ""


def _outlook(dry_run: "DryRun") -> Iterator[str]:
    is_swiss_only = {verdict.series for verdict in dry_run.verdicts} <= {FSE.name}
    for verdict in dry_run.verdicts:
        series = "" if is_swiss_only else f"{verdict.series}: "
        where = f" for list {verdict.list_id}" if verdict.list_id else ""
        counts = f", with {counted(verdict.counted_sides, 'player game')} that count"
        is_accepted = verdict.status == "accepted"
        outcome = f"{verdict.status}{where}{counts * is_accepted}"
        yield f"{series}{verdict.tournament_id} would be {outcome}."
        if verdict.fee_chf:
            yield f"  Its fee would be CHF {verdict.fee_chf:,.2f}."
        yield from (f"  {reason}: {advice}" for reason, advice in verdict.reasons.items())
        yield from (f"  FIDE's server would lack {what}." for what in verdict.fide_would_lack)
        if verdict.changes:
            yield from ("", *_changes(verdict.changes), "")


def _changes(changes: list[dict[str, Any]]) -> Iterator[str]:
    rows = [
        [
            *(row[name] for name in ("name", "member_code", "games", "score", "k")),
            None if row["change"] is None else Decimal(f"{row['change']:.2f}"),
            "towards a first rating" * (row["change"] is None),
        ]
        for row in changes[:SHOWN]
    ]
    headings = ["player", "member", "games", "score", "K", "expected change", ""]
    yield from (f"  {line}" for line in table(headings, rows).split("\n"))
    if len(changes) > SHOWN:
        yield f"  and {len(changes) - SHOWN:,} more: --format json has them all."


def _facts(report: "CheckReport") -> Iterator[str]:
    kind = report.kind.replace("_", " ")
    file_format = "FIDE list" if report.format == "fide_list" else report.format.upper()
    yield report.file if report.format == "unknown" else f"{report.file}: {kind} ({file_format})"
    facts = {
        "Tournament": report.name,
        "Shape": report.shape and report.shape.replace("_", " "),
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
        "Colours": "unknown" if report.games and report.white_wins is None else None,
        "Rounds": "unknown" if report.pairings and not report.pairings[0]["round"] else None,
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
