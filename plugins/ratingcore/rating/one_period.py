"""The arithmetic of Art. 10 by itself, for games and ratings that come from anywhere."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.rating import curve
from ratingcore.rating.coefficient import with_k
from ratingcore.rating.games import rate_sides
from ratingcore.rules import Rules

_HALF_POINTS = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}
_OPTIONAL = {"k": pl.Int64, "peak": pl.Int64, "birth_date": pl.Date}


@dataclass(frozen=True)
class RatedGames:
    # game (its row, from 0), player, opponent, opponent_rating, score, k, expected, points
    sides: pl.DataFrame
    # player, previous_rating, k, games, points, rating
    ratings: pl.DataFrame


def rate_one_period(
    games: pl.DataFrame, players: pl.DataFrame, period_start: date, rules: Rules
) -> RatedGames:
    _require_columns(games, "games", "white", "black", "result")
    _require_columns(players, "players", "player", "rating")
    opening = _opening(players, period_start, rules)
    games = games.select(pl.col("white", "black", "result").cast(pl.String)).with_row_index("game")
    _require_ratable(games, opening)

    white_score = pl.col("result").replace_strict(_HALF_POINTS, return_dtype=pl.Int64)
    sides = pl.concat(
        games.select("game", member_code=one, opponent=other, half_points=score)
        for one, other, score in (
            ("white", "black", white_score),
            ("black", "white", 2 - white_score),
        )
    ).join(opening.select(opponent="member_code", opponent_rating="rating"), on="opponent")
    rated = rate_sides(sides.with_columns(verdict=pl.lit("rated")), opening, rules)

    totals = rated.group_by("member_code").agg(pl.sum("hundredths"), games=pl.len())
    closed = opening.join(totals, on="member_code", how="left", maintain_order="left").with_columns(
        pl.col("hundredths", "games").fill_null(0)
    )
    gains = pl.Series(curve.whole_points(closed["hundredths"].to_numpy()))
    points = pl.col("hundredths") / 100
    return RatedGames(
        rated.sort("game", "member_code").select(
            "game",
            pl.col("member_code").alias("player"),
            "opponent",
            "opponent_rating",
            (pl.col("half_points") / 2).alias("score"),
            "k",
            "expected",
            points=points,
        ),
        closed.select(
            player="member_code",
            previous_rating="rating",
            k="k",
            games="games",
            points=points,
            rating=pl.col("rating") + gains,
        ),
    )


def _opening(players: pl.DataFrame, period_start: date, rules: Rules) -> pl.DataFrame:
    """Nobody is taken for a newcomer: give such a player's `k`."""
    given = players.select(
        pl.col("player").cast(pl.String).alias("member_code"),
        pl.col("rating").cast(pl.Int64),
        **{
            name: (pl.col(name) if name in players.columns else pl.lit(None)).cast(dtype)
            for name, dtype in _OPTIONAL.items()
        },
    ).drop_nulls("rating")
    careers = given.with_columns(
        peak=pl.max_horizontal("peak", "rating"),
        status=pl.lit("listed"),
        may_be_newcomer=False,
        games=0,
        listed_since=pl.lit(None, pl.Date),
    )
    k = given["k"].fill_null(with_k(careers, period_start, rules)["k"])
    return given.select("member_code", "rating", k=k)


def _require_columns(rows: pl.DataFrame, what: str, *columns: str) -> None:
    if missing := [name for name in columns if name not in rows.columns]:
        raise RefusalError(f"`{what}` has no column {missing[0]}.\nIt needs {', '.join(columns)}.")


def _require_ratable(games: pl.DataFrame, opening: pl.DataFrame) -> None:
    codes = opening["member_code"]
    if codes.is_duplicated().any():
        twice = codes.filter(codes.is_duplicated())[0]
        raise RefusalError(f"`players` has {twice} more than once.\nGive each player one row.")
    is_rated = pl.all_horizontal(pl.col("white", "black").is_in(codes.implode()))
    for is_sound, cause, remedy in (
        (pl.col("result").is_in(list(_HALF_POINTS)), "no played result", "1-0, 1/2-1/2 or 0-1"),
        (is_rated, "a player with no rating", "each player's rating in `players`"),
        (pl.col("white") != pl.col("black"), "one player on both sides", "two players"),
    ):
        for game, white, black, result in games.filter(~is_sound.fill_null(False)).head(1).rows():
            raise RefusalError(
                f"Row {game} of `games` ({white}, {black}, {result}) has {cause}.\n"
                f"Give {remedy}, or leave the game out."
            )
