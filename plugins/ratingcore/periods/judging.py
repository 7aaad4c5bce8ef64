"""Steps 2 to 7 of one period: the eligibility views and the arithmetic take turns."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import entries, estimates, fees, games
from ratingcore.rulebook import Rules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.run import rules_row

_FACTS = ("tournaments", "participants", "games", "verdicts")

_FOREIGN_RATINGS = """
    insert into period.foreign_ratings by name
    select * exclude (file_id) from staging.stg_foreign_ratings
    where valid_until > (
            select least(min(start_date), $start) from draft.tournaments where list_id = $id
        )
        and valid_from <= (
            select greatest(max(start_date), $start) from draft.tournaments where list_id = $id
        )
"""

_UNRATED = """
    select participant_id, member_code from period.ratings
    where rating is null or status = 'unlisted'
"""

_BILLABLE = """
    select *, tournament_id in (
        select tournament_id from sealed.fees where period_id != $id
        group by all having sum(centimes) > 0
    ) as is_billed_elsewhere
    from draft.tournaments where list_id = $id
"""


@dataclass(frozen=True)
class Judged:
    standings: pl.DataFrame  # the opening, with returning members listed again
    reinstatements: pl.DataFrame
    notices: pl.DataFrame
    sides: pl.DataFrame  # the caller seals them
    fees: pl.DataFrame


def select_period(connection: Connection, period: RatingList, rules: Rules) -> None:
    """Gives the views the period's rules, and the foreign ratings that can bear on it."""
    row = rules_row(rules, list_id=period.id, period_start=period.period_start)
    database.refill(connection, "period.rulebook", row)
    database.empty(connection, "period.foreign_ratings")
    connection.execute(_FOREIGN_RATINGS, {"id": period.id, "start": period.period_start})
    connection.execute("set variable period_id = $1", [period.id])
    connection.execute("set variable period_end = $1", [period.period_end])


def judge(
    connection: Connection,
    period: RatingList,
    rules: Rules,
    opening: pl.DataFrame,
    sealed_in: RatingList,
) -> Judged:
    """Judges and rates the selected period from its opening, and seals what was found."""
    database.empty(connection, *(f"period.{table}" for table in _FACTS))
    merged = opening.filter(pl.col("merged_into").is_not_null())
    with database.registered(connection, "kept_codes", merged.select("member_code", "merged_into")):
        database.run_script(connection, Path(__file__).with_name("fill.sql"))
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

    unrated = database.frame(connection, _UNRATED)
    usable = database.frame(connection, "from eligibility.art_6_2_usable_games")
    database.refill(
        connection, "period.estimates", estimates.estimate(unrated, usable, standings, rules)
    )

    with database.joins_as_written(connection):
        verdicts = database.frame(connection, "from eligibility.art_6_3_side_verdicts")
    sides = games.rate_sides(verdicts, standings, rules)
    connection.execute("set variable list_id = $1", [sealed_in.id])
    counted = games.by_tournament(sides)
    with database.registered(connection, "counted", counted):
        database.run_script(connection, Path(__file__).with_name("seal.sql"))
    billable = database.frame(connection, _BILLABLE, id=period.id)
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
