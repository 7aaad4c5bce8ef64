"""Steps 2 to 7 of one period: the eligibility views and the arithmetic take turns."""

from dataclasses import dataclass

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import entries, estimates, fees, games
from ratingcore.rulebook import Rules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.run import period_row

_FILL = """
    insert into period.entrants by name from rating.period_entrants;
    insert into period.participants by name from rating.period_participants;
    insert into period.games by name from rating.period_games;
    insert into period.tournaments by name from rating.period_tournaments;
"""
_FILLED = ("entrants", "participants", "games", "tournaments", "verdicts")

_SEALED_FROM = {
    "tournaments": "rating.judged_tournaments",
    "entrants": "rating.judged_entrants",
    "faults": "eligibility.pairing_faults",
}


@dataclass(frozen=True)
class Judged:
    standings: pl.DataFrame  # the opening, with returning members listed again
    reinstatements: pl.DataFrame
    notices: pl.DataFrame
    sides: pl.DataFrame  # the caller seals them
    fees: pl.DataFrame


def select_period(connection: Connection, period: RatingList, rules: Rules) -> None:
    """Gives the views the period's rules, and the foreign ratings that can bear on it."""
    connection.execute("set variable period_id = $1", [period.id])
    database.refill(connection, "period.rulebook", period_row(rules, period))
    database.empty(connection, "period.foreign_ratings")
    connection.execute(
        "insert into period.foreign_ratings by name from rating.period_foreign_ratings"
    )


def judge(
    connection: Connection,
    period: RatingList,
    rules: Rules,
    opening: pl.DataFrame,
    sealed_in: RatingList,
) -> Judged:
    """Judges and rates the selected period from its opening, and seals what was found."""
    database.empty(connection, *(f"period.{table}" for table in _FILLED))
    merged = opening.filter(pl.col("merged_into").is_not_null())
    database.refill(connection, "period.kept_codes", merged.select("member_code", "merged_into"))
    connection.execute(_FILL)
    _recognise_ratings(connection, opening)
    connection.execute(
        "insert into period.verdicts by name from eligibility.art_5_2_tournament_verdicts"
    )

    returning = database.frame(connection, "from eligibility.art_4_2_returning_members")
    standings, reinstatements, notices = entries.reinstate(
        opening, returning["member_code"], period
    )
    if not returning.is_empty():
        _recognise_ratings(connection, standings)

    unrated = database.frame(connection, "from rating.unrated_participants")
    usable = database.frame(connection, "from eligibility.art_6_2_usable_games")
    database.refill(
        connection, "period.estimates", estimates.estimate(unrated, usable, standings, rules)
    )

    with database.joins_as_written(connection):
        verdicts = database.frame(connection, "from eligibility.art_6_3_side_verdicts")
    sides = games.rate_sides(verdicts, standings, rules)
    counted = games.by_tournament(sides)
    database.refill(connection, "period.counted", counted.select("tournament_id", "games"))
    for table, model in _SEALED_FROM.items():
        connection.execute(
            f"insert into sealed.{table} by name "
            f"select *, ? as list_id, ? as period_id from {model}",
            [sealed_in.id, period.id],
        )
    billable = database.frame(connection, "from rating.billable_tournaments")
    return Judged(standings, reinstatements, notices, sides, fees.fees(counted, billable, rules))


def _recognise_ratings(connection: Connection, standings: pl.DataFrame) -> None:
    database.empty(connection, "period.opening", "period.ratings")
    opening = standings.select("member_code", "status", "rating")
    with database.registered(connection, "standings", opening):
        connection.execute(
            """
            insert into period.opening by name
            from standings semi join period.participants using (member_code);
            insert into period.ratings by name from eligibility.art_6_4_recognised_ratings;
            """
        )
