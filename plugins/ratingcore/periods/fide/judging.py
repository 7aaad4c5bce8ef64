"""Steps 2 to 5 of one period: the eligibility views judge, and the arithmetic rates."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods import period_tables, sealed, unmerging
from ratingcore.periods.period_tables import Judged
from ratingcore.rating import ledger, merges
from ratingcore.rating.fide import games
from ratingcore.rating.fide.standings import enter
from ratingcore.rating.standings import with_register
from ratingcore.rulebook import recorded_fide_rules
from ratingcore.rules import FideRules
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection


def judge(
    connection: Connection,
    period: RatingList,
    rules: FideRules,
    opening: pl.DataFrame,
    sealed_in: RatingList,
) -> Judged:
    """Judges and rates the selected period from its opening, and seals what was found."""
    period_tables.fill(
        connection,
        opening,
        tournaments_model="rating.fide_events",
        ratings_model="eligibility.fide_8_3_start_ratings",
        verdicts_model="eligibility.fide_1_event_verdicts",
    )
    verdicts = database.frame(connection, "from eligibility.fide_8_side_verdicts")
    sides = games.rate_sides(verdicts, rules)
    period_tables.seal_verdicts(connection, period, sides, sealed_in)

    entry_ratings = games.standard_entry_ratings(sides, opening)
    standings, entries = enter(opening, entry_ratings, period, "7.2.1")
    long_days = database.frame(connection, "from eligibility.fide_3_1_long_days")
    message = pl.format(
        "Tournament {} seems to have {} rounds on one day, which is more play than 3.1 allows. It "
        "is rated; if FIDE refuses it, file an exclude decision.",
        "tournament_id",
        "rounds_a_day",
    )
    notices = ledger.notices(long_days, "long_day", period.id, message)
    return Judged(standings, entries, notices, sides.drop("start_date"))


def judge_again(
    connection: Connection, period: RatingList, register: pl.DataFrame, sealed_in: RatingList
) -> tuple[FideRules, pl.DataFrame, Judged]:
    rules = recorded_rules(connection, sealed.rules_json(connection, period))
    opening = with_register(sealed.opening_of(connection, period, k="opening_k"), register)
    for separation in unmerging.separations_in(connection, period):
        opening = merges.separate(opening, separation)
    # A code that was merged then had no K of its own.
    opening = opening.with_columns(pl.col("k").fill_null(rules.k_standard))
    period_tables.set_period(connection, period, rules)
    return rules, opening, judge(connection, period, rules, opening, sealed_in)


def recorded_rules(connection: Connection, recorded: str) -> FideRules:
    return recorded_fide_rules(run.series(connection).name, recorded)
