"""What `check` found in a file."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

import polars as pl

from ratingcore.intake.submission import PLAYED_RESULTS, Kind, Problem, Shape, Submission


@dataclass(frozen=True)
class CheckReport:
    """The fields are the keys of `check --format json`. None means unknown."""

    file: str
    outcome: Literal["read", "refused"]
    kind: Kind
    format: str
    name: str | None = None
    rows: int | None = None
    players: int | None = None
    games: int | None = None
    forfeits: int | None = None
    not_to_be_rated: int | None = None
    start_date: date | None = None
    end_date: date | None = None
    time_control: str | None = None
    minutes_to_move_60: int | None = None
    system: str | None = None
    software: str | None = None
    problems: tuple[Problem, ...] = ()
    draws: int | None = None
    white_wins: int | None = None
    black_wins: int | None = None
    shape: Shape | None = None
    # Of a printed table: its games as they were understood, and the points that they give
    pairings: tuple[dict[str, Any], ...] = ()
    standings: tuple[dict[str, Any], ...] = ()
    # Of a ZIP, or a workbook with several tables
    parts: tuple["CheckReport", ...] = ()


def check_report(file_name: str, submission: Submission) -> CheckReport:
    header, rows = submission.header, submission.rows
    report = CheckReport(
        file=file_name,
        outcome="refused" if submission.is_refused else "read",
        kind=submission.kind,
        format=submission.format,
        name=header.name,
        rows=None if submission.is_refused else rows.height,
        players=header.players,
        start_date=header.start_date,
        end_date=header.end_date,
        time_control=header.time_control,
        minutes_to_move_60=header.minutes_to_move_60,
        system=header.system,
        software=header.software,
        problems=submission.problems,
        shape=header.shape,
    )
    if submission.is_refused or submission.kind != Kind.RESULTS:
        return report
    played = rows.select("result", "is_to_be_rated").filter(pl.col("result").is_in(PLAYED_RESULTS))
    return replace(
        report,
        players=_count_players(rows) if header.players is None else header.players,
        games=played.height,
        forfeits=rows.height - played.height,
        not_to_be_rated=played.filter(~pl.col("is_to_be_rated")).height,
        draws=played.filter(result="1/2-1/2").height,
        white_wins=played.filter(result="1-0").height if header.has_colours else None,
        black_wins=played.filter(result="0-1").height if header.has_colours else None,
        pairings=tuple(_pairings(rows).to_dicts()) if header.shape else (),
        standings=tuple(_standings(rows).to_dicts()) if header.shape else (),
    )


def report_of_parts(file_name: str, file_format: str, parts: list[CheckReport]) -> CheckReport:
    """Each part is loaded or refused by itself. A flyer among results is no fault of theirs."""
    known = [part for part in parts if part.kind != Kind.UNKNOWN] or parts
    kinds = {part.kind for part in known}
    are_results = kinds == {Kind.RESULTS}
    return CheckReport(
        file=file_name,
        outcome="refused" if any(part.outcome == "refused" for part in known) else "read",
        kind=kinds.pop() if len(kinds) == 1 else Kind.UNKNOWN,
        format=file_format,
        games=sum(part.games or 0 for part in parts) if are_results else None,
        forfeits=sum(part.forfeits or 0 for part in parts) if are_results else None,
        parts=tuple(parts),
    )


def _name(colour: str) -> pl.Expr:
    numbers = pl.col(f"{colour}_code", f"{colour}_fide_id").cast(pl.String)
    return pl.coalesce(f"{colour}_name", numbers, pl.lit("the card's player"))


def _pairings(games: pl.DataFrame) -> pl.DataFrame:
    known_round = pl.when(pl.col("round") > 0).then("round")
    return games.select(known_round, white=_name("white"), black=_name("black"), result="result")


def _standings(games: pl.DataFrame) -> pl.DataFrame:
    sides = (
        games.select(
            number=f"{colour}_number",
            name=_name(colour),
            games=pl.col("result").is_in(PLAYED_RESULTS),
            points=pl.col("result").is_in(wins) + (pl.col("result") == "1/2-1/2") / 2,
        )
        for colour, wins in (("white", ["1-0", "+/-"]), ("black", ["0-1", "-/+"]))
    )
    totals = pl.concat(sides).group_by("number", "name").sum().drop("number")
    return totals.sort("points", "name", descending=[True, False])


def _count_players(games: pl.DataFrame) -> int:
    """A table lists no players, so they are told apart by their code, else id, else name."""
    sides = [
        games.select(
            pl.coalesce(
                "code " + pl.col(f"{colour}_code"),
                "id " + pl.col(f"{colour}_fide_id").cast(pl.String),
                "name " + pl.col(f"{colour}_name"),
            )
            .unique()
            .alias("player")
        )
        for colour in ("white", "black")
    ]
    return pl.concat(sides).n_unique()
