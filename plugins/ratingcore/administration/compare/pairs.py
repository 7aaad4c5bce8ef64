"""Puts each player's two ratings into one row."""

import polars as pl

from ratingcore.administration.compare.their_list import TheirList
from ratingcore.intake.tables.keys import as_key
from ratingcore.lists import RatingList
from ratingcore.rating.standings import is_member_in, kept_code

_THEIRS = pl.Schema(
    {
        "line": pl.Int32,
        "member_code": pl.String,
        "fide_id": pl.Int64,
        "name": pl.String,
        "rating": pl.Int64,
        "previous_rating": pl.Int64,
        "games": pl.Int64,
    }
)
_ours, _theirs = pl.col("ours"), pl.col("theirs")


def matched(rows: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Their rows under our codes: by the code, else by the FIDE id. A merged code's come last."""
    rows = pl.concat([_THEIRS.to_frame(), rows], how="diagonal_relaxed").select(*_THEIRS)
    known = members.sort(_ours.is_null(), pl.col("merged_into").is_not_null(), "member_code")
    by_code = known.select(key=as_key("member_code"), by_code="member_code")
    by_id = known.select("fide_id", by_id="member_code")
    return (
        rows.with_columns(key=as_key("member_code"), written_code="member_code")
        .join(by_code.unique("key", keep="first"), on="key", how="left")
        .join(by_id.unique("fide_id", keep="first"), on="fide_id", how="left")
        .with_columns(found=pl.coalesce("by_code", "by_id"))
        # A code that is on this list was merged only later.
        .with_columns(member_code=kept_code(members.filter(_ours.is_null()), "found"))
        .sort(pl.col("rating").is_null(), pl.col("member_code") != pl.col("found"), "line")
    )


def side_by_side(
    members: pl.DataFrame, theirs: pl.DataFrame, other: TheirList, rating_list: RatingList
) -> pl.DataFrame:
    """Everyone who is rated on either list."""
    if before := other.loaded.get(rating_list.shifted(-1).id):
        earlier = before.players.select("fide_id", previous_rating="rating")
        theirs = theirs.drop("previous_rating").join(earlier, on="fide_id", how="left")
    theirs = theirs.select(
        "member_code",
        "line",
        "written_code",
        their_id="fide_id",
        their_name="name",
        theirs="rating",
        their_previous="previous_rating",
        their_games="games",
    )
    # Our list's files leave out who has left, and FIDE's has those who had not joined yet.
    has_left = (pl.col("member_until") < rating_list.publication_date).fill_null(False)
    is_outsider = has_left | ~is_member_in(rating_list)
    players = (
        members.join(theirs, on="member_code", how="full", coalesce=True)
        .filter(_ours.is_not_null() | _theirs.is_not_null())
        .filter(~(is_outsider & (_theirs.is_null() | (_ours.is_null() & other.is_fides))))
        .with_columns(
            difference=_theirs - _ours,
            fide_id=pl.when("is_suppressed")
            .then(None)
            .otherwise(pl.coalesce("fide_id", "their_id")),
            name=pl.when(pl.col("member_code").is_null()).then("their_name").otherwise("name"),
        )
    )
    if other.is_fides or _counts_the_period(players):
        return players
    return players.with_columns(their_games=pl.lit(None, pl.Int64))


def _counts_the_period(players: pl.DataFrame) -> bool:
    """A table's games may be those of a whole career. Then few have the number that we have."""
    both = players.filter(pl.col("difference").is_not_null(), pl.col("their_games").is_not_null())
    return 2 * int((both["their_games"] == both["our_games"]).sum()) > both.height
