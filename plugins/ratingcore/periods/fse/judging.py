"""Steps 2 to 7 of one period: the eligibility views and the arithmetic take turns."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods import period_tables, sealed, unmerging
from ratingcore.periods.period_tables import Judged
from ratingcore.rating import entries, estimates, fees, games
from ratingcore.rating.standings import with_register
from ratingcore.rules import Rules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_RATINGS = "eligibility.art_6_4_recognised_ratings"


def select_period(connection: Connection, period: RatingList, rules: Rules) -> None:
    """Gives the views the period's rules, and the foreign ratings that can bear on it."""
    period_tables.set_period(connection, period, rules)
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
    period_tables.fill(
        connection,
        opening,
        tournaments_model="rating.period_tournaments",
        ratings_model=_RATINGS,
        verdicts_model="eligibility.art_5_2_tournament_verdicts",
    )

    returning = database.frame(connection, "from eligibility.art_4_2_returning_members")
    standings, reinstatements, notices = entries.reinstate(
        opening, returning["member_code"], period
    )
    if not returning.is_empty():
        period_tables.find_ratings(connection, standings, _RATINGS)

    unrated = database.frame(connection, "from rating.unrated_participants")
    usable = database.frame(connection, "from eligibility.art_6_2_usable_games")
    database.refill(
        connection, "period.estimates", estimates.estimate(unrated, usable, standings, rules)
    )

    with database.joins_as_written(connection):
        verdicts = database.frame(connection, "from eligibility.art_6_3_side_verdicts")
    sides = games.rate_sides(verdicts, standings, rules)
    counted = period_tables.seal_verdicts(connection, period, sides, sealed_in)
    billable = database.frame(connection, "from rating.billable_tournaments")
    return Judged(standings, reinstatements, notices, sides, fees.fees(counted, billable, rules))


def judge_again(
    connection: Connection, period: RatingList, register: pl.DataFrame, sealed_in: RatingList
) -> tuple[Rules, pl.DataFrame, Judged]:
    rules = sealed.rules_of(connection, period)
    opening = with_register(sealed.opening_of(connection, period), register)
    separations = unmerging.separations_in(connection, period)
    opening = unmerging.unmerged_opening(opening, separations, period, rules)
    select_period(connection, period, rules)
    return rules, opening, judge(connection, period, rules, opening, sealed_in)
