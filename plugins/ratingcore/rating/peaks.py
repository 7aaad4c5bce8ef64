"""The peak that decides K (Art. 10.4), as if what was taken back had never been booked."""

import polars as pl

from ratingcore.rating import curve

# Points that a member's lists from `since` lacked, and that list `until` books.
SHIFT = pl.Schema(
    {"member_code": pl.String, "since": pl.String, "until": pl.String, "hundredths": pl.Int64}
)

# A `remove` decision takes back an entry, whichever paragraph of Art. 3 it was made by.
REMOVAL_ARTICLE = "3"

_LIST = pl.col("list_id")
_is_listing = pl.col("kind").is_in(["entry", "reinstatement", "merged"]) & (
    pl.col("hundredths") > 0
)


def with_true_peaks(
    standings: pl.DataFrame,
    members: pl.Series,
    ratings: pl.DataFrame,
    bookings: pl.DataFrame,
    shifts: pl.DataFrame,
) -> pl.DataFrame:
    """Works out the peak of `members` anew, from the `ratings` of their lists and their ledger.

    The peak that the opening list gave is a rating of list "".
    """
    first_days = bookings.filter(_is_listing, pl.col("article") != "3.1").select(
        "member_code", "list_id", rating=pl.col("hundredths") // 100, is_at_opening=True
    )
    reached = pl.concat(
        [ratings.with_columns(is_at_opening=False), first_days], how="diagonal_relaxed"
    ).with_row_index("mark")
    void = reached.join(void_spells(bookings), on="member_code").filter(
        _LIST.is_between("since", "until", closed="left")
    )
    is_shifted = (
        pl.when("is_at_opening")
        .then(_LIST.is_between("since", "until", closed="right"))
        .otherwise(_LIST.is_between("since", "until", closed="left"))
    )
    true_ratings = (
        reached.join(void, on="mark", how="anti")
        .join(shifts, on="member_code", how="left")
        .group_by("mark", "member_code", "rating")
        .agg(pl.col("hundredths").filter(is_shifted).sum())
    )
    points = pl.Series(curve.whole_points(true_ratings["hundredths"].to_numpy()))
    merged_peaks = standings.select(member_code="merged_into", true_peak="peak")
    peaks = (
        pl.concat(
            [true_ratings.select("member_code", true_peak=pl.col("rating") + points), merged_peaks],
            how="vertical_relaxed",
        )
        .filter(pl.col("member_code").is_in(members.implode()))
        .group_by("member_code")
        .agg(pl.max("true_peak"))
    )
    is_named = pl.col("member_code").is_in(members.implode())
    return (
        standings.join(peaks, on="member_code", how="left")
        .with_columns(peak=pl.when(is_named).then("true_peak").otherwise("peak"))
        .drop("true_peak")
    )


def void_spells(bookings: pl.DataFrame) -> pl.DataFrame:
    """The times on the list that a revocation or withdrawal has taken back."""
    ends = bookings.filter(pl.col("decision_id").is_not_null(), kind="struck")
    restored = bookings.filter(kind="reinstatement", article=REMOVAL_ARTICLE)
    undone = ends.filter(article=REMOVAL_ARTICLE).join(restored, on="member_code")
    return (
        ends.join(undone.filter(pl.col("list_id_right") >= _LIST), on="decision_id", how="anti")
        .select("member_code", until="list_id")
        .join(bookings.filter(_is_listing), on="member_code")
        .filter(pl.col("until") > _LIST)
        .group_by("member_code", "until")
        .agg(since=_LIST.max())
    )


def in_void_spell(rows: pl.DataFrame, list_column: str, spells: pl.DataFrame) -> pl.Series:
    """Whether each row's list is one whose points went with such a time on the list."""
    numbered = rows.select("member_code", list_column).with_row_index()
    void = numbered.join(spells, on="member_code").filter(
        pl.col(list_column).is_between("since", "until", closed="left")
    )
    return numbered["index"].is_in(void["index"].implode())
