"""Rates a member's list again under each guess, and keeps those that give the other figure."""

import polars as pl

from ratingcore.rating import curve
from ratingcore.rating.fide import games as fide_games
from ratingcore.rating.fide import tables
from ratingcore.rules import AnyRules, FideRules, k_values

# What a trial changes. It rates without an event of the list, or with one of a neighbouring list.
_GUESS = pl.Schema(
    {
        "member_code": pl.String,
        "guess": pl.String,
        "event": pl.String,
        "event_list": pl.String,
        "other_k": pl.Int64,
    }
)
_guess = pl.col("guess")


def fitting_trials(
    players: pl.DataFrame, sides: pl.DataFrame, list_id: str, rules: AnyRules
) -> pl.DataFrame:
    """`players` are rated on both lists. `sides` are the rated ones of three lists in a row."""
    sides = sides.join(players.select("member_code", "opened", "inherited"), on="member_code")
    own = sides.filter(list_id=list_id)
    guesses = _guesses(players, sides, list_id, rules).with_row_index("trial")
    trials = guesses.join(players, on="member_code").join(
        _totals(_sides_under(guesses, sides, own), rules), on="trial", how="left"
    )
    trials = trials.with_columns(pl.col("hundredths", "games").fill_null(0))
    trials = trials.with_columns(gain=_gain(trials, rules))
    # Measured from the list as we rated it, so that the office's own points drop out.
    as_rated = pl.col("gain").filter(_guess == "as_rated").first().over("member_code")
    miss = (pl.col("difference") - pl.col("inherited") - pl.col("gain") + as_rated).abs()
    # The right number of games is evidence enough to forgive a point of rounding.
    slack = (pl.col("event").is_not_null() & pl.col("their_games").is_not_null()).cast(pl.Int64)
    has_their_games = (pl.col("games") == pl.col("their_games")).fill_null(True)
    return (
        trials.with_columns(miss=miss)
        .filter(_guess != "as_rated", has_their_games, pl.col("miss") <= slack)
        .select(*_GUESS, "miss")
    )


def _guesses(
    players: pl.DataFrame, sides: pl.DataFrame, list_id: str, rules: AnyRules
) -> pl.DataFrame:
    events = sides.select("member_code", event="tournament_id", event_list="list_id").unique()
    own_events = events.filter(event_list=list_id)
    codes = own_events.select("member_code")
    factors = pl.DataFrame({"other_k": k_values(rules)})
    guesses = {
        "as_rated": players,
        "inherited": players.filter(pl.col("inherited") != 0),
        "without": own_events,
        "without_any": codes.filter(codes.is_duplicated()).unique(),
        "with": events.filter(pl.col("event_list") != list_id),
        "other_k": codes.unique().join(factors, how="cross"),
    }
    return pl.concat(
        [
            _GUESS.to_frame(),
            *(
                rows.select(name for name in _GUESS if name in rows).with_columns(
                    guess=pl.lit(guess)
                )
                for guess, rows in guesses.items()
            ),
        ],
        how="diagonal",
    )


def _sides_under(guesses: pl.DataFrame, sides: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    is_event = (pl.col("tournament_id") == pl.col("event")).fill_null(False)
    kept = guesses.join(own, on="member_code").filter(
        _guess != "without_any", ~((_guess == "without") & is_event)
    )
    added = (
        guesses.filter(guess="with")
        .join(sides, on="member_code")
        .filter(is_event, pl.col("list_id") == pl.col("event_list"))
    )
    return pl.concat([kept, added]).with_columns(
        k=pl.coalesce("other_k", "k"),
        inherited=pl.when(_guess == "as_rated").then(0).otherwise("inherited"),
    )


def _totals(sides: pl.DataFrame, rules: AnyRules) -> pl.DataFrame:
    if isinstance(rules, FideRules):
        # Each trial is a member of its own to the limit on K.
        as_members = sides.with_columns(
            member_code="trial",
            verdict=pl.lit("rated"),
            own_rating=pl.col("own_rating") + pl.col("inherited") * pl.col("starts_in_period"),
        )
        rated = fide_games.rate_sides(as_members, rules)
    else:
        ahead = pl.col("opened") + pl.col("inherited") - pl.col("opponent_rating")
        difference, k, half_points = (
            column.to_numpy() for column in sides.select(ahead, "k", "half_points")
        )
        expected = curve.expected_score(difference, rules)
        hundredths = curve.game_hundredths(k, half_points, expected, rules)
        rated = sides.with_columns(hundredths=pl.Series(hundredths))
    return rated.group_by("trial").agg(pl.sum("hundredths"), games=pl.len().cast(pl.Int64))


def _gain(trials: pl.DataFrame, rules: AnyRules) -> pl.Expr:
    """FIDE's series round the games by themselves, and the Swiss one with the office's points."""
    if isinstance(rules, FideRules):
        return tables.whole_points(pl.col("hundredths"))
    return pl.lit(curve.whole_points((trials["hundredths"] + trials["own_hundredths"]).to_numpy()))
