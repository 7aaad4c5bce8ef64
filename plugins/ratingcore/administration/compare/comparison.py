"""Finds the two lists, and says who differs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from ratingcore.administration.compare.causes import CAUSES, with_causes
from ratingcore.administration.compare.evidence import gather_evidence
from ratingcore.administration.compare.loaded_lists import loaded_lists
from ratingcore.administration.compare.pairs import matched, side_by_side
from ratingcore.administration.compare.their_list import (
    TheirList,
    better_fit,
    fide_series,
    from_fide_file,
    from_loaded,
    from_table,
)
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.intake.fide_players import FideList
from ratingcore.intake.isolation import run_or_refuse
from ratingcore.intake.rating_table import RatingTable, read_ratings
from ratingcore.publish import release
from ratingcore.publish.reading import require_series
from ratingcore.publish.release import Release
from ratingcore.series import Series
from ratingcore.warehouse import database, formats
from ratingcore.warehouse.database import Connection

COLUMNS = (
    *("member_code", "fide_id", "name", "status", "ours", "theirs", "difference", "our_games"),
    *("their_games", "cause", "tournament_id", "detail"),
)
_MEMBERS = Path(__file__).with_name("members.sql")
_ours, _theirs = pl.col("ours"), pl.col("theirs")


@dataclass(frozen=True)
class Comparison:
    series: str
    list_id: str
    is_draft: bool
    source: str  # the other list's file
    equal: int
    differences: pl.DataFrame  # with the COLUMNS, the largest first
    events: pl.DataFrame  # `tournament_id`, `name`, `cause` and `players`, if those are several
    warnings: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        found = self.differences["status"]
        unequal = ("differs", "only_ours", "only_theirs")
        return {"equal": self.equal} | {each: int((found == each).sum()) for each in unequal}

    @property
    def causes(self) -> dict[str, int]:
        found = dict(self.differences["cause"].value_counts().rows())
        return {cause: found[cause] for cause in CAUSES if cause in found}

    def as_json(self) -> dict[str, Any]:
        named = ("series", "list_id", "is_draft", "source", "counts", "causes", "warnings")
        return {name: getattr(self, name) for name in named} | {
            "events": self.events.to_dicts(),
            "differences": self.differences.to_dicts(),
        }


def compare(
    home: Home, file: Path | None, list_id: str | None, series: str | None, is_draft: bool
) -> Comparison:
    folder, ours = _release(home, is_draft)
    own = require_series(ours, series)
    read = _read(file, own, ours) if file else None
    if not isinstance(read, RatingTable):
        own = fide_series(ours, series, read)
    with database.connect(folder / release.DATABASE, read_only=True) as connection:
        connection.execute(f"use {ours.schema_of(own.name)}")
        if file and isinstance(read, RatingTable):
            other = from_table(connection, file.name, read, list_id)
        else:
            fide_ids = database.frame(connection, "select fide_id from players")["fide_id"]
            loaded = loaded_lists(home, own, fide_ids)
            if file and isinstance(read, FideList):
                other = from_fide_file(connection, file.name, read, list_id, own, loaded.months)
            else:
                other = from_loaded(connection, loaded, list_id, own)
        return _compared(connection, ours, own, other, list_id, is_draft)


def _release(home: Home, is_draft: bool) -> tuple[Path, Release]:
    formats.require_known(home)
    if not is_draft:
        folder = release.published_database(home).parent
        return folder, release.read(folder)
    if draft := release.waiting_draft(home):
        return home.releases / draft.release_id, draft
    raise RefusalError("No draft is waiting.\nMake one with `ratingcore run --draft`.")


def _read(file: Path, series: Series, ours: Release) -> FideList | RatingTable:
    if not file.is_file():
        raise RefusalError(f"There is no file {file}.\nName the list to compare with.")
    return run_or_refuse(file.name, read_ratings, file, series.name, tuple(ours.parts))


def _compared(
    connection: Connection,
    ours: Release,
    series: Series,
    other: TheirList,
    asked: str | None,
    is_draft: bool,
) -> Comparison:
    rating_list = series.lists.parse(other.list_id)
    connection.execute("set variable list_id = $1", [rating_list.id])
    members = database.frame(connection, _MEMBERS.read_text("utf-8"))
    theirs = matched(other.rows, members)
    if other.is_fides:
        theirs = theirs.drop_nulls("member_code")
    is_repeated = pl.col("member_code").is_not_null() & ~pl.col("member_code").is_first_distinct()
    warnings = other.warnings + tuple(
        f"{other.source} has member {code} twice. The row with {rating or 'no rating'} is left out."
        for code, rating in theirs.filter(is_repeated).select("member_code", "rating").rows()
    )
    players = side_by_side(members, theirs.filter(~is_repeated), other, rating_list)
    unequal = with_causes(players, gather_evidence(connection, ours, series, other, members))
    status = (
        pl.when(_theirs.is_null())
        .then(pl.lit("only_ours"))
        .when(_ours.is_null())
        .then(pl.lit("only_theirs"))
        .otherwise(pl.lit("differs"))
    )
    differences = (
        unequal.with_columns(status=status, member_code=pl.coalesce("member_code", "written_code"))
        .sort("status", -pl.col("difference").abs(), "member_code", "fide_id", nulls_last=True)
        .select(COLUMNS)
    )
    equal = players.height - differences.height
    if not other.is_fides:
        warnings += better_fit(connection, ours, theirs, equal, asked)
    events = _events(connection, differences)
    return Comparison(
        series.name, rating_list.id, is_draft, other.source, equal, differences, events, warnings
    )


def _events(connection: Connection, differences: pl.DataFrame) -> pl.DataFrame:
    query = "select tournament_id, any_value(name) as name from tournaments group by all"
    return (
        differences.drop_nulls("tournament_id")
        .group_by("tournament_id", "cause")
        .agg(players=pl.len())
        .filter(pl.col("players") > 1)
        .join(database.frame(connection, query), on="tournament_id", how="left")
        .sort("players", "tournament_id", "cause", descending=[True, False, False])
        .select("tournament_id", "name", "cause", "players")
    )
