"""One month of FIDE's standard series, opened from a combined list of a million players."""

from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks import federation
from benchmarks.federation import ROUNDS, Size
from ratingcore.lists import MonthlyList

SIZE = Size(members=125_000, games=500_000, lists=1)
LISTED = 1_000_000
OPENING = MonthlyList(2025, 1)
RATED = OPENING.shifted(1)

_HEADER = (
    f"{'ID Number':<15}{'Name':<61}Fed Sex Tit  WTit OTit           FOA "
    "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
)


def write_inbox(inbox: Path) -> Path:
    inbox.mkdir(parents=True)
    everyone = federation.people(SIZE).with_columns(
        fide_id=pl.int_range(pl.len()) + 1_300_000, strength=pl.col("strength").clip(1400)
    )
    everyone.head(SIZE.members).drop("strength", "is_rated").write_csv(inbox / "members.csv")
    _write_list(inbox / f"players_list_{OPENING.id}.txt", everyone)

    tournaments, games = federation.period(SIZE, everyone, 1)
    start = pl.lit(RATED.period_start) + pl.duration(days=pl.int_range(pl.len()) % 15)
    tournaments = tournaments.with_columns(
        start_date=start,
        end_date=start + timedelta(days=ROUNDS - 1),
        announced_on=start - timedelta(days=30),
        reported_on=start + timedelta(days=ROUNDS),
    )
    tournaments.write_csv(inbox / "tournaments.csv")
    games.join(tournaments.select("tournament_id", "start_date"), on="tournament_id").with_columns(
        date=pl.col("start_date") + pl.duration(days=pl.col("round") - 1)
    ).drop("start_date").write_csv(inbox / "results.csv")
    return inbox


def _write_list(path: Path, everyone: pl.DataFrame) -> None:
    """Our players come first. The others are copies of them under further ids."""
    players = everyone[np.arange(LISTED) % len(everyone)]
    figures = pl.when("is_rated").then(pl.format("{}  0   20 ", "strength")).otherwise(pl.lit(""))
    line = pl.concat_str(
        (pl.int_range(LISTED) + 1_300_000).cast(pl.String).str.pad_end(15),
        pl.format("{}, {}", "last_name", "first_name").str.pad_end(61),
        pl.lit("SUI M".ljust(_HEADER.index("SRtng") - _HEADER.index("Fed"))),
        *[figures.str.pad_end(13)] * 3,
        pl.col("birth_date").dt.year().cast(pl.String).str.pad_end(10),
    )
    players.select(line.alias(_HEADER)).write_csv(path, quote_style="never")
