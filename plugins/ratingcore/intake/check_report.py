"""What `check` found in a file."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import polars as pl

from ratingcore.intake.submission import PLAYED_RESULTS, Kind, Problem, Submission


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
    )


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
