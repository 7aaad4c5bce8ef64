"""Taking a merge back: each code gets the standing that is its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from ratingcore.rating import ledger
from ratingcore.rating.standings import QUALIFYING, changed, is_listed

_CODE = pl.col("member_code")


@dataclass(frozen=True)
class Separation:
    """The two codes of a revoked merge, as they were before it."""

    decision_id: str
    merged_in: str
    dropped: str
    kept: str
    followers: list[str]  # the codes that had been merged into the dropped one
    dropped_status: str
    dropped_rating: int | None
    took_rating: bool  # the kept code had none of its own
    kept_status: str
    kept_rating: int | None
    kept_peak: int | None
    kept_games: int | None


def resolve(merges: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each merge with the codes that it meant when it was made, as earlier merges had left them."""
    resolved: list[dict[str, Any]] = []
    for merge in merges:
        in_force = {
            earlier["dropped"]: earlier["kept"]
            for earlier in resolved
            if (earlier["separated_in"] or "never") > merge["list_id"]
        }
        dropped, kept = (_followed(merge[code], in_force) for code in ("dropped", "kept"))
        followers = [code for code in in_force if _followed(code, in_force) == dropped]
        resolved.append(merge | {"dropped": dropped, "kept": kept, "followers": followers})
    return resolved


def _followed(code: str, merged_into: dict[str, str]) -> str:
    return _followed(merged_into[code], merged_into) if code in merged_into else code


def separate(standings: pl.DataFrame, separation: Separation) -> pl.DataFrame:
    is_dropped, is_kept = _CODE.eq(separation.dropped), _CODE.eq(separation.kept)
    counts = {name: pl.col(name) - pl.col(name).filter(is_dropped).first() for name in QUALIFYING}
    games = pl.col("games") - pl.col("games").filter(is_dropped).first()
    standings = changed(
        standings,
        is_kept & pl.lit(separation.took_rating),
        status=pl.lit(separation.kept_status),
        rating=pl.lit(separation.kept_rating, pl.Int64),
    )
    standings = changed(
        standings,
        is_kept,
        peak=pl.max_horizontal("rating", pl.lit(separation.kept_peak, pl.Int64)),
        games=pl.coalesce(games, pl.lit(separation.kept_games, pl.Int64)),
        **counts,
    )
    standings = changed(
        standings, _CODE.is_in(separation.followers), merged_into=pl.lit(separation.dropped)
    )
    return changed(
        standings,
        is_dropped,
        status=pl.lit(separation.dropped_status),
        rating=pl.lit(separation.dropped_rating, pl.Int64),
        merged_into=pl.lit(None, pl.String),
    )


def separation_bookings(
    before: pl.DataFrame, after: pl.DataFrame, separation: Separation, revoked_by: str
) -> pl.DataFrame:
    cause = pl.lit(revoked_by).alias("decision_id")
    leaving = before.filter(is_listed & separation.took_rating, member_code=separation.kept)
    returning = after.filter(is_listed, member_code=separation.dropped)
    points = 100 * pl.col("rating")
    return pl.concat(
        [
            ledger.bookings(leaving.with_columns(cause), "struck", -points, "1.2"),
            ledger.bookings(returning.with_columns(cause), "reinstatement", points, "1.2"),
        ]
    )
