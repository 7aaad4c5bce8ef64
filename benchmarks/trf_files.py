"""An inbox of TRF reports, one for each tournament."""

from pathlib import Path

import polars as pl

from benchmarks import federation
from benchmarks.federation import GAMES_A_TOURNAMENT, Size

MEMBERS, LISTS = 30_000, 12
_MARKS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+/-": "+-"}


def write_trf_inbox(inbox: Path, files: int) -> Size:
    size = Size(MEMBERS, files * GAMES_A_TOURNAMENT, LISTS)
    federation.write_register(inbox, size)
    everyone = federation.people(size)
    for number in range(1, size.lists + 1):
        tournaments, games = federation.period(size, everyone, number)
        tournaments.write_csv(inbox / f"tournaments-{number}.csv")
        for tournament_id, lines in player_lines(games).iter_rows():
            (inbox / f"{tournament_id}.trf").write_text(f"012 {tournament_id}\n{lines}\n", "utf-8")
    return size


def player_lines(games: pl.DataFrame) -> pl.DataFrame:
    """As in a national report, the member code stands in the id column."""
    sides = pl.concat(
        games.select(
            "tournament_id",
            "round",
            code=f"{colour}_code",
            name=f"{colour}_name",
            player=pl.coalesce(f"{colour}_code", f"{colour}_name"),
            opponent=pl.coalesce(f"{other}_code", f"{other}_name"),
            cell=colour[0] + " " + pl.col("result").replace_strict(_MARKS).str.slice(place, 1),
        )
        for place, (colour, other) in enumerate((("white", "black"), ("black", "white")))
    )
    numbers = {
        name: pl.col(name).rank("dense").over("tournament_id").cast(pl.String).str.pad_start(4)
        for name in ("player", "opponent")
    }
    points = pl.col("cell").str.tail(1).replace_strict({"1": 1.0, "+": 1.0, "=": 0.5}, default=0.0)
    return (
        sides.with_columns(**numbers)
        .sort("round")
        .group_by("tournament_id", "player")
        .agg(
            line=pl.format(
                "001 {} m    {}      SUI {}            {}      {}",
                pl.col("player").first(),
                pl.col("name").first().str.pad_end(33),
                pl.col("code").first().fill_null("").str.pad_start(11),
                points.sum().cast(pl.String).str.pad_start(4),
                pl.format(" {} {} ", "opponent", "cell").str.join(""),
            )
        )
        .sort("player")
        .group_by("tournament_id")
        .agg(pl.col("line").str.join("\n"))
    )
