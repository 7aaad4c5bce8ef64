"""All that the regulation remembers of a member from one list to the next."""

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import curve
from ratingcore.rules import Rules

STANDING = pl.Schema(
    {
        "member_code": pl.String,
        "status": pl.String,  # listed, struck, unlisted (no rating to return to) or merged
        "rating": pl.Int64,  # for a struck member, the last one
        "peak": pl.Int64,
        "games": pl.Int64,  # null if the opening list did not say: too many for a newcomer
        "listed_since": pl.Date,
        "last_game": pl.Date,
        "may_be_newcomer": pl.Boolean,
        "qualifying_games": pl.Int64,
        "qualifying_half_points": pl.Int64,
        "qualifying_opponent_sum": pl.Int64,
        "merged_into": pl.String,
    }
)
QUALIFYING = ("qualifying_games", "qualifying_half_points", "qualifying_opponent_sum")

is_listed = pl.col("status") == "listed"
is_unlisted = pl.col("status") == "unlisted"


def from_opening_list(opening: pl.DataFrame, opening_list: RatingList) -> pl.DataFrame:
    """The standings that the last list of the old system amounts to."""
    return opening.with_columns(
        pl.col("qualifying_games", "qualifying_opponent_sum").fill_null(0),
        qualifying_half_points=(2 * pl.col("qualifying_score")).fill_null(0),
        peak=pl.max_horizontal("peak", "rating"),
        games=pl.when(is_unlisted)
        .then(pl.coalesce("games", "qualifying_games", 0))
        .otherwise("games"),
        may_be_newcomer=is_listed
        & (pl.col("games").is_not_null() | pl.col("listed_since").is_not_null()),
        # Art. 4.1: without a date, the five years run from the opening list.
        last_game=pl.col("last_game").fill_null(
            pl.when(~is_unlisted).then(opening_list.period_end)
        ),
        merged_into=None,
    ).select(pl.col(name).cast(dtype) for name, dtype in STANDING.items())


def with_register(standings: pl.DataFrame, register: pl.DataFrame) -> pl.DataFrame:
    """One row for each member of the register; those with no history yet are unlisted."""
    if set(register.columns) <= set(standings.columns):
        return standings
    return register.join(standings, on="member_code", how="left").with_columns(
        pl.col(*QUALIFYING).fill_null(0),
        pl.col("may_be_newcomer").fill_null(False),
        games=pl.when(pl.col("status").is_null()).then(0).otherwise("games"),
        status=pl.col("status").fill_null("unlisted"),
    )


def is_member_in(rating_list: RatingList) -> pl.Expr:
    return pl.col("member_from").is_null() | (pl.col("member_from") <= rating_list.period_end)


def kept_code(standings: pl.DataFrame, column: str = "member_code") -> pl.Expr:
    """A code as it is meant now: a merged one means the code that was kept."""
    merged = standings.filter(pl.col("merged_into").is_not_null())
    return pl.col(column).replace(merged["member_code"], merged["merged_into"])


def changed(standings: pl.DataFrame, where: pl.Expr, **values: pl.Expr) -> pl.DataFrame:
    return standings.with_columns(
        pl.when(where).then(value).otherwise(name).alias(name) for name, value in values.items()
    )


def qualifying_performance(members: pl.DataFrame, rules: Rules) -> pl.Series:
    """The performance over each row's qualifying games, of which there must be one at least."""
    games, half_points, opponent_sum = (members[name].to_numpy() for name in QUALIFYING)
    return pl.Series(curve.performance(games, half_points, opponent_sum, rules))
