"""Gives the eligibility views one period's facts, and seals what they found."""

from dataclasses import dataclass

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import games
from ratingcore.rules import AnyRules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.run import period_row

_FILL = """
    insert into period.entrants by name from rating.period_entrants;
    insert into period.participants by name from rating.period_participants;
    insert into period.games by name from rating.period_games;
    insert into period.tournaments by name from {};
"""
_FILLED = ("entrants", "participants", "games", "tournaments", "verdicts", "opening", "ratings")

_HAS_PLAY = """
    select list_id from working.tournaments where list_id = getvariable('period_id')
    union all
    select list_id from working.games where list_id = getvariable('period_id')
    limit 1
"""

_SEALED_FROM = {
    "tournaments": "rating.judged_tournaments",
    "entrants": "rating.judged_entrants",
    "faults": "eligibility.pairing_faults",
}


@dataclass(frozen=True)
class Judged:
    standings: pl.DataFrame  # the opening, with those whom playing has listed
    reinstatements: pl.DataFrame  # their ledger rows
    notices: pl.DataFrame
    sides: pl.DataFrame  # the caller seals them
    fees: pl.DataFrame | None = None


def set_period(connection: Connection, period: RatingList, rules: AnyRules) -> None:
    connection.execute("set variable period_id = $1", [period.id])
    database.refill(connection, "period.rulebook", period_row(rules, period))


def fill(
    connection: Connection,
    opening: pl.DataFrame,
    *,
    tournaments_model: str,
    ratings_model: str,
    verdicts_model: str,
) -> None:
    """The selected period's games, its players' ratings, and the verdicts on its tournaments."""
    database.empty(connection, *(f"period.{table}" for table in _FILLED))
    note_merged_codes(connection, opening)
    if _has_play(connection):
        connection.execute(_FILL.format(tournaments_model))
        _add_ratings(connection, opening, ratings_model)
        connection.execute(f"insert into period.verdicts by name from {verdicts_model}")


def _has_play(connection: Connection) -> bool:
    """The open period often has none, and planning a view costs as much with no rows."""
    return database.scalar(connection, _HAS_PLAY) is not None


def note_merged_codes(connection: Connection, opening: pl.DataFrame) -> None:
    merged = opening.filter(pl.col("merged_into").is_not_null())
    database.refill(connection, "period.kept_codes", merged.select("member_code", "merged_into"))


def find_ratings(connection: Connection, standings: pl.DataFrame, ratings_model: str) -> None:
    database.empty(connection, "period.opening", "period.ratings")
    _add_ratings(connection, standings, ratings_model)


def _add_ratings(connection: Connection, standings: pl.DataFrame, ratings_model: str) -> None:
    opening = standings.select("member_code", "status", "rating", "k")
    with database.registered(connection, "standings", opening):
        connection.execute(
            f"""
            insert into period.opening by name
            from standings semi join period.participants using (member_code);
            insert into period.ratings by name from {ratings_model};
            """
        )


def seal_verdicts(
    connection: Connection, period: RatingList, sides: pl.DataFrame, sealed_in: RatingList
) -> pl.DataFrame:
    """Returns each tournament's counted games."""
    counted = games.by_tournament(sides)
    database.refill(connection, "period.counted", counted.select("tournament_id", "games"))
    if not _has_play(connection):
        return counted
    for table, model in _SEALED_FROM.items():
        connection.execute(
            f"insert into sealed.{table} by name "
            f"select *, ? as list_id, ? as period_id from {model}",
            [sealed_in.id, period.id],
        )
    return counted
