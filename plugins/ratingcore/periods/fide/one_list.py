"""One list from the one before, in the order of the six steps of docs/fide-rules.md."""

from collections.abc import Sequence

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods import period_tables, sealed
from ratingcore.periods.fide import judging
from ratingcore.periods.sealed import Rated
from ratingcore.periods.unmerging import Unmerged
from ratingcore.rating import decisions, games
from ratingcore.rating.corrections import Rerun
from ratingcore.rating.fide import closing, corrections
from ratingcore.rating.fide.coefficient import with_k
from ratingcore.rating.fide.official import take_official_list
from ratingcore.rating.fide.standings import (
    as_new_entrant,
    enter,
    from_opening_list,
    leave,
    with_pools,
)
from ratingcore.rating.standings import changed, is_listed, is_unlisted, with_register
from ratingcore.rules import FideRules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection


def seal_opening_list(
    connection: Connection, opening_list: RatingList, rules: FideRules
) -> pl.DataFrame:
    """Takes over the opening table or FIDE's own list, and returns its standings."""
    rows = database.frame(connection, "from rating.fide_opening")
    standings = from_opening_list(rows, opening_list, rules).drop("birth_date")
    sealed.seal_opening(connection, opening_list, rules, standings, article="7.1")
    return standings


def rate_list(
    connection: Connection,
    rating_list: RatingList,
    rules: FideRules,
    previous: pl.DataFrame,
    register: pl.DataFrame,
    reruns: Sequence[Rerun],
    unmerged: Unmerged | None = None,
) -> Rated:
    """Rates the list's period. The views read the lists before it, which must all be sealed."""

    def seal(table: str, *rows: pl.DataFrame) -> None:
        sealed.append(connection, table, pl.concat(rows), list_id=rating_list.id)

    def read(model: str) -> pl.DataFrame:
        return database.frame(connection, f"from {model}")

    unmerged = unmerged or Unmerged()
    period_tables.set_period(connection, rating_list, rules)
    official = read("rating.fide_official_changes")
    opening, official_rows = take_official_list(
        sealed.with_previous_rating(with_register(previous, register)), official, rating_list, rules
    )
    due = read("rating.period_decisions")
    listing = decisions.decide(opening, due.filter(decisions.is_about_listing), rating_list, rules)
    opening, carried = enter(
        _after_decisions(listing, rating_list),
        read("rating.fide_carried_ratings"),
        rating_list,
        "FSE",
    )
    corrected = [corrections.correct_points(opening, rerun, official) for rerun in reruns]
    correction_rows = [bookings for bookings, _ in corrected]
    decided = _by_decision(*unmerged.bookings, listing.bookings)
    # The true peaks and the pools go by these rows.
    seal("bookings", official_rows, decided, carried, *correction_rows)
    opening = opening.join(read("rating.fide_peaks"), on="member_code", how="left")
    opening = changed(opening, is_listed, peak=pl.coalesce("true_peak", "peak")).drop("true_peak")
    period_tables.note_merged_codes(connection, opening)
    opening = with_pools(opening, read("eligibility.fide_7_1_4_pools"))
    opening = with_k(opening, rating_list.shifted(-1), rules)
    opening = sealed.with_opening(opening).with_columns(opening_k="k")

    judged = judging.judge(connection, rating_list, rules, opening, sealed_in=rating_list)

    sanctions = decisions.decide(
        judged.standings, due.filter(~decisions.is_about_listing), rating_list, rules
    )
    closed, closing_rows = closing.close(
        judged.standings,
        games.totals(judged.sides),
        pl.concat([sanctions.bookings, *correction_rows]),
        rating_list,
        rules,
    )

    seal("bookings", judged.reinstatements, _by_decision(sanctions.bookings), closing_rows)
    seal("decisions", *unmerged.outcomes, listing.outcomes, sanctions.outcomes)
    seal("notices", *unmerged.notices, judged.notices, *(notices for _, notices in corrected))
    sealed.seal_period(connection, rating_list, rules, sealed_in=rating_list)
    return Rated(rating_list, closed, judged.sides)


def _after_decisions(listing: decisions.Decided, rating_list: RatingList) -> pl.DataFrame:
    """Who is introduced starts afresh, and so does one whose introduction is revoked."""

    def has(kind: str) -> pl.Expr:
        codes = listing.bookings.filter(kind=kind)["member_code"]
        return pl.col("member_code").is_in(codes.implode())

    standings = leave(listing.standings, has("struck") & is_unlisted)
    fresh = as_new_entrant(pl.col("rating"), rating_list)
    return changed(standings, has("entry") & is_listed, k=pl.lit(None), **fresh)


def _by_decision(*bookings: pl.DataFrame) -> pl.DataFrame:
    """FIDE's rules have no article for what the office decides."""
    return pl.concat(bookings).with_columns(article=pl.lit("office"))
