"""What a published period, run again, changes in the first unpublished list (Art. 2.4)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import games, ledger
from ratingcore.rating.closing import add_games
from ratingcore.rating.peaks import in_void_spell
from ratingcore.rating.standings import (
    QUALIFYING,
    is_listed,
    is_unlisted,
    kept_code,
    qualifying_performance,
)


@dataclass(frozen=True)
class Rerun:
    """A published period and its members' totals, as last sealed and with today's facts."""

    rating_list: RatingList
    rules: Any  # those of the series' regulation
    opening: pl.DataFrame
    sealed_totals: pl.DataFrame
    totals: pl.DataFrame
    # Each member's game points or, where `is_entry`, first rating, as that list published them.
    first_booked: pl.DataFrame
    earlier_corrections: pl.DataFrame
    changed_tournaments: pl.DataFrame  # with the decision behind each, if any
    played_in: pl.DataFrame
    void_spells: pl.DataFrame | None = None  # the times on the list that are revoked
    affected_in: pl.DataFrame | None = None  # None in format 1, which guessed a correction's cause


def affected_in(sealed_sides: pl.DataFrame, sides: pl.DataFrame) -> pl.DataFrame:
    """Each member's tournaments in which a side that counts, or counted, has changed."""
    facts = [
        "member_code",
        "tournament_id",
        "game_id",
        "half_points",
        "opponent_rating",
        "hundredths",
    ]
    both = pl.concat(
        (
            each.filter(games.counts).select(*facts, "opponent_rating_source")
            for each in (sealed_sides, sides)
        ),
        how="vertical_relaxed",
    )
    return (
        both.unique(facts, keep="none")
        .group_by("member_code", "tournament_id")
        .agg(is_by_estimates=(pl.col("opponent_rating_source") == "estimate").all())
    )


def count_differences(rerun: Rerun) -> pl.DataFrame:
    """Games and qualifying games won or lost, in the shape of a period's totals."""
    counts = pl.col("games", *QUALIFYING)
    return (
        pl.concat([rerun.totals, rerun.sealed_totals.with_columns(-counts)])
        .group_by("member_code")
        .agg(counts.sum(), last_game=pl.lit(None, pl.Date))
        .filter(pl.any_horizontal(counts != 0))
    )


def correct_counts(standings: pl.DataFrame, rerun: Rerun) -> pl.DataFrame:
    differences = (
        count_differences(rerun)
        .with_columns(kept_code(standings))
        .group_by("member_code")
        .agg(pl.col("games", *QUALIFYING).sum(), pl.col("last_game").first())
    )
    return add_games(standings, differences)


def correct_points(
    standings: pl.DataFrame,
    rerun: Rerun,
    first_ratings: Callable[[pl.DataFrame], pl.Series] | None = None,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Ledger rows for what can be booked to `standings`, and notices for what cannot."""
    entered = rerun.first_booked.filter("is_entry")
    entrants = add_games(rerun.opening.join(entered, on="member_code", how="semi"), rerun.totals)
    still_enters = pl.col("qualifying_games") >= rerun.rules.first_rating_games
    entering, short_of_games = entrants.filter(still_enters), entrants.filter(~still_enters)
    ratings = (
        first_ratings(entering) if first_ratings else qualifying_performance(entering, rerun.rules)
    )
    deserved = [rerun.totals, entering.with_columns(hundredths=100 * ratings)]
    booked = [
        rows.with_columns(-pl.col("hundredths"))
        for rows in (rerun.first_booked, rerun.earlier_corrections)
    ]
    kept = kept_code(standings)
    differences = (
        pl.concat(
            rows.select(kept, pl.col("hundredths").cast(pl.Int64)) for rows in deserved + booked
        )
        .group_by("member_code")
        .agg(pl.col("hundredths").sum())
        .filter(pl.col("hundredths") != 0)
        # An entry stands, and so does the first rating last booked for it.
        .join(short_of_games.select(kept), on="member_code", how="anti")
        .pipe(_with_causes, rerun, kept)
        .with_columns(corrects_list_id=pl.lit(rerun.rating_list.id))
    )
    if rerun.void_spells is not None:
        is_void = in_void_spell(differences, "corrects_list_id", rerun.void_spells)
        differences = differences.filter(~is_void)
    listed = standings.filter(is_listed)
    entered_later = (
        count_differences(rerun)
        .join(rerun.opening.filter(is_unlisted), on="member_code", how="semi")
        .join(entered, on="member_code", how="anti")
        .with_columns(kept)
        .join(standings.filter(~is_unlisted), on="member_code", how="semi")
    )
    bookable = differences.join(listed, on="member_code", how="semi")
    not_listed = differences.join(listed, on="member_code", how="anti")
    points = pl.format(
        "it is worth {} points, but they are not listed now", pl.col("hundredths") / 100
    )
    return ledger.bookings(bookable, "correction", pl.col("hundredths"), "2.4"), pl.concat(
        [
            _unbooked(not_listed, rerun, points),
            _unbooked(entered_later, rerun, pl.lit("they entered in a later list, which stands")),
            _unbooked(
                short_of_games, rerun, pl.lit("their entry stands, though too few games are left")
            ),
        ]
    )


def _with_causes(differences: pl.DataFrame, rerun: Rerun, kept: pl.Expr) -> pl.DataFrame:
    """Names the changed tournament behind each difference, where there is exactly one."""
    if rerun.affected_in is None:
        return _with_guessed_causes(differences, rerun, kept)
    changed, affected = rerun.changed_tournaments, rerun.affected_in.with_columns(kept)
    causes = affected.join(changed, on="tournament_id", how="semi").select(
        "member_code", "tournament_id"
    )
    elsewhere = affected.join(changed, on="tournament_id", how="anti")
    # An estimate follows from the opponent's games in all the period's tournaments.
    sole = changed["tournament_id"].item() if changed.height == 1 else None
    indirect = elsewhere.select(
        "member_code", tournament_id=pl.when("is_by_estimates").then(pl.lit(sole, pl.String))
    )
    own = pl.concat([causes, indirect]).unique().unique("member_code", keep="none")
    return differences.join(own.join(changed, on="tournament_id"), on="member_code", how="left")


def _with_guessed_causes(differences: pl.DataFrame, rerun: Rerun, kept: pl.Expr) -> pl.DataFrame:
    own = (
        rerun.played_in.with_columns(kept)
        .join(rerun.changed_tournaments, on="tournament_id")
        .sort("decision_id", "tournament_id", nulls_last=True)
        .unique("member_code", keep="first")
    )
    if rerun.changed_tournaments.height == 1:
        return differences.join(rerun.changed_tournaments, how="cross")
    return differences.join(own, on="member_code", how="left")


def _unbooked(members: pl.DataFrame, rerun: Rerun, why: pl.Expr) -> pl.DataFrame:
    message = pl.format(
        "The correction of list {} is not booked for member {}: {}. "
        "An adjust decision can make up for it while they are listed.",
        pl.lit(rerun.rating_list.id),
        "member_code",
        why,
    )
    return ledger.notices(members, "correction_not_booked", rerun.rating_list.id, message)
