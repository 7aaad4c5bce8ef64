"""What FIDE's rules remember of a member, and the ways onto and off the list."""

from datetime import date

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating import standings as shared
from ratingcore.rating.fide.coefficient import presumed_games, with_k
from ratingcore.rating.standings import QUALIFYING, changed, is_listed, is_unlisted
from ratingcore.rules import FideRules

# Nobody is `struck`: who leaves the list is unlisted again. `last_game` is the last day of the
# period that last rated the member, since a game counts for activity when it is rated.
STANDING = pl.Schema({**shared.STANDING, "k": pl.Int64(), "k_shown": pl.Int64()})


def from_opening_list(
    opening: pl.DataFrame, opening_list: RatingList, rules: FideRules
) -> pl.DataFrame:
    """`opening` has the opening table's columns, with `birth_date` and `is_inactive`."""
    opening = opening.with_columns(
        games=pl.col("games").fill_null(
            pl.when(is_listed).then(presumed_games(pl.col("k"), opening_list, rules))
        ),
        last_game=pl.when("is_inactive")
        .then(last_inactive_day(opening_list, rules))
        .otherwise("last_game"),
    )
    standings = shared.from_opening_list(opening, opening_list).with_columns(
        opening["birth_date"], k=opening["k"], k_shown=opening["k"]
    )
    standings = leave(standings.cast(STANDING), pl.col("status") == "struck")
    return with_inactivity(with_k(standings, opening_list, rules), opening_list, rules)


def enter(
    standings: pl.DataFrame, entry_ratings: pl.DataFrame, rating_list: RatingList, article: str
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Lists the unlisted members who have an `entry_rating`: standings and ledger rows."""
    candidates = standings.join(entry_ratings, on="member_code", how="left")
    rating = pl.col("entry_rating").cast(pl.Int64)
    enters = is_unlisted & shared.is_member_in(rating_list) & rating.is_not_null()
    entered = changed(candidates, enters, rating=rating, **as_new_entrant(rating, rating_list))
    entries = ledger.bookings(candidates.filter(enters), "entry", 100 * rating, article)
    return entered.select(standings.columns), entries


def as_new_entrant(rating: pl.Expr, rating_list: RatingList) -> dict[str, pl.Expr]:
    """The rest of the standing of one who enters as that list's period opens."""
    return {
        "status": pl.lit("listed"),
        "peak": rating,
        "games": pl.lit(0),
        "listed_since": pl.lit(rating_list.period_start),
        "last_game": pl.lit(rating_list.period_end),
    }


def leave(standings: pl.DataFrame, where: pl.Expr) -> pl.DataFrame:
    """7.2.1: they are like any unrated player from then on."""
    forgotten = ("rating", "peak", "listed_since", "last_game", "k", "k_shown")
    return changed(
        standings,
        where,
        status=pl.lit("unlisted"),
        **dict.fromkeys(forgotten, pl.lit(None)),
        **dict.fromkeys(("games", *QUALIFYING), pl.lit(0)),
    )


def with_pools(standings: pl.DataFrame, pools: pl.DataFrame) -> pl.DataFrame:
    """7.1.4: old games drop out, so the pools are counted anew for each list."""
    pooled = standings.drop(QUALIFYING).join(pools, on="member_code", how="left")
    return pooled.with_columns(pl.col(QUALIFYING).fill_null(0) * is_unlisted)


def with_inactivity(
    standings: pl.DataFrame, rating_list: RatingList, rules: FideRules
) -> pl.DataFrame:
    """7.2.2"""
    is_idle = pl.col("last_game") <= last_inactive_day(rating_list, rules)
    return standings.with_columns(is_inactive=is_listed & is_idle)


def last_inactive_day(rating_list: RatingList, rules: FideRules) -> date:
    """A player with no game after this day is inactive on that list."""
    return rating_list.shifted(-rules.inactive_lists).period_end
