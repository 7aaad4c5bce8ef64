"""What our tables and FIDE's neighbouring lists can say about a difference."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from ratingcore.administration.compare.their_list import TheirList
from ratingcore.lists import RatingList
from ratingcore.publish.release import Release
from ratingcore.rules import AnyRules
from ratingcore.series import Series
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_SIDES = Path(__file__).with_name("rated_sides.sql")
_UNCOUNTED = Path(__file__).with_name("uncounted_games.sql")


@dataclass(frozen=True)
class Evidence:
    rating_list: RatingList
    rules: AnyRules
    is_opening: bool
    is_by_fide_id: bool
    sides: pl.DataFrame  # the rated ones of this list and its two neighbours
    uncounted: pl.DataFrame  # a member's `uncounted_games` in an `uncounted_event`, and `why`
    # How many more games than ours each member has on FIDE's neighbouring lists
    neighbours: pl.DataFrame


def gather_evidence(
    connection: Connection, ours: Release, series: Series, other: TheirList, members: pl.DataFrame
) -> Evidence:
    rating_list = series.lists.parse(other.list_id)
    rules = parse_series(ours.rulebook)[series.name].rulebook.on(rating_list.period_start)
    before, after = rating_list.shifted(-1).id, rating_list.shifted(1).id
    variables = {
        "list_id": rating_list.id,
        "list_before": before,
        "list_after": after,
        "period_start": rating_list.period_start,
        "k_limit": rules.k_games_limit if series.regulation == "fide" else 0,
    }
    for name, value in variables.items():
        connection.execute(f"set variable {name} = $1", [value])
    sides = database.frame(connection, _SIDES.read_text("utf-8"))
    query = "select is_opening from lists where list_id = $list_id"
    return Evidence(
        rating_list,
        rules,
        is_opening=database.scalar(connection, query, list_id=rating_list.id),
        is_by_fide_id="member_code" not in other.rows or other.rows["member_code"].is_null().all(),
        sides=sides,
        uncounted=database.frame(connection, _UNCOUNTED.read_text("utf-8")),
        neighbours=_more_games(other, (before, after), members, sides),
    )


def _more_games(
    other: TheirList, months: tuple[str, ...], members: pl.DataFrame, sides: pl.DataFrame
) -> pl.DataFrame:
    schema = {"fide_id": pl.Int64, "games": pl.Int32, "list_id": pl.String}
    loaded = (
        other.loaded[month].players.select("fide_id", "games", list_id=pl.lit(month))
        for month in months
        if month in other.loaded
    )
    key = ("member_code", "list_id")
    return (
        pl.concat([pl.DataFrame(schema=schema), *loaded])
        .join(members, on="fide_id")
        .join(sides.group_by(key).len(), on=key, how="left")
        .select(*key, more_games=pl.col("games") - pl.col("len").fill_null(0))
    )
