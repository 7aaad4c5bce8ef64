"""One list from the one before, in the order of the manual's eight steps."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods import sealed
from ratingcore.periods.fse import judging
from ratingcore.periods.fse.peaks import correct_peaks, find_void_spells
from ratingcore.periods.sealed import Rated
from ratingcore.periods.sealed import seal_rated as seal_rated
from ratingcore.periods.unmerging import Unmerged
from ratingcore.rating import adjustments, closing, corrections, decisions, entries, games
from ratingcore.rating.coefficient import with_k
from ratingcore.rating.peaks import in_void_spell
from ratingcore.rating.standings import from_opening_list, with_register
from ratingcore.rules import Rules
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection


def seal_opening_list(
    connection: Connection, opening_list: RatingList, rules: Rules
) -> pl.DataFrame:
    """Takes over the last list of the old system, and returns its standings."""
    rows = database.frame(connection, "from staging.stg_opening")
    standings = from_opening_list(rows, opening_list)
    sealed.seal_opening(connection, opening_list, rules, standings, article="1.3")
    return standings


def rate_list(
    connection: Connection,
    rating_list: RatingList,
    rules: Rules,
    previous: pl.DataFrame,
    register: pl.DataFrame,
    reruns: Sequence[corrections.Rerun],
    unmerged: Unmerged | None = None,
) -> Rated:
    """Rates the list's period from the standings before it."""

    def seal(table: str, *rows: pl.DataFrame, **ids: str) -> None:
        sealed.append(connection, table, pl.concat(rows), list_id=rating_list.id, **ids)

    unmerged = unmerged or Unmerged()
    judging.select_period(connection, rating_list, rules)
    due = database.frame(connection, "from rating.period_decisions")
    listing = decisions.decide(
        sealed.with_previous_rating(with_register(previous, register)),
        due.filter(decisions.is_about_listing),
        rating_list,
        rules,
    )
    entry_ratings = database.frame(connection, "from eligibility.art_3_4_entry_ratings")
    opening, foreign_entries = entries.enter_by_foreign_rating(
        listing.standings, entry_ratings, rating_list, rules
    )
    opening_rows = pl.concat([*unmerged.bookings, listing.bookings, foreign_entries])
    if run.format_version(connection) >= 2:
        spells = find_void_spells(connection, rating_list, opening_rows)
        due = due.with_columns(is_void=in_void_spell(due, "taken_in", spells))
        reruns = [replace(rerun, void_spells=spells) for rerun in reruns]
        opening = correct_peaks(
            connection, rating_list, previous, opening, opening_rows, due, reruns
        )
    opening = sealed.with_opening(with_k(opening, rating_list.period_start, rules))

    judged = judging.judge(connection, rating_list, rules, opening, sealed_in=rating_list)

    standings = judged.standings
    sanctions = decisions.decide(
        standings, due.filter(~decisions.is_about_listing), rating_list, rules
    )
    unreported = database.frame(connection, "from eligibility.art_8_2_unreported_tournaments")
    seal("penalties", adjustments.penalties(unreported, standings, rules))
    accounts = database.frame(connection, "from rating.penalty_accounts")
    corrected = [corrections.correct_points(standings, rerun) for rerun in reruns]
    other_points = pl.concat(
        [
            sanctions.bookings,
            adjustments.settle_penalties(accounts, standings),
            adjustments.one_off_gains(standings, rating_list, rules),
            *(bookings for bookings, _ in corrected),
        ]
    )
    closed, closing_rows = closing.close(
        standings, games.totals(judged.sides), other_points, rating_list, rules
    )

    seal("bookings", opening_rows, judged.reinstatements, other_points, closing_rows)
    seal("decisions", *unmerged.outcomes, listing.outcomes, sanctions.outcomes)
    seal("notices", *unmerged.notices, judged.notices, *(notices for _, notices in corrected))
    if judged.fees is not None:
        seal("fees", judged.fees, period_id=rating_list.id)
    fines = database.frame(connection, "from rating.due_fines")
    seal("fines", fines)
    seal("decisions", fines.select("decision_id"))
    sealed.seal_period(connection, rating_list, rules, sealed_in=rating_list)
    return Rated(rating_list, closed, judged.sides)
