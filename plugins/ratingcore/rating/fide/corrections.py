"""What a published period, run again, changes in the first unpublished list."""

from dataclasses import replace

import polars as pl

from ratingcore.rating import corrections
from ratingcore.rating.corrections import Rerun
from ratingcore.rating.fide import tables
from ratingcore.rating.fide.closing import first_rating
from ratingcore.rating.standings import changed

ARTICLE = "9.1"


def correct_points(
    standings: pl.DataFrame, rerun: Rerun, official: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Ledger rows and notices, for those of whom FIDE has not had the last word since."""
    period = rerun.rating_list
    rounded = 100 * tables.whole_points(pl.col("hundredths"))
    had_rated_games = rerun.first_booked.filter(~pl.col("is_entry"))["member_code"]
    rerun = replace(
        rerun,
        totals=rerun.totals.with_columns(hundredths=rounded),
        first_booked=rerun.first_booked.with_columns(hundredths=rounded),
        # Who entered by a standard rating was as good as listed.
        opening=changed(
            rerun.opening,
            pl.col("member_code").is_in(had_rated_games.implode()),
            status=pl.lit("listed"),
        ),
    )
    bookings, notices = corrections.correct_points(
        standings, rerun, lambda pools: pools.select(first_rating(rerun.rules)).to_series()
    )
    settled = official.filter(pl.col("official_list_id") >= period.id)
    entered_since = standings.filter(pl.col("listed_since") > period.publication_date)
    return (
        bookings.join(settled, on="member_code", how="anti")
        .join(entered_since, on="member_code", how="anti")
        .with_columns(article=pl.lit(ARTICLE)),
        notices.join(settled, on="member_code", how="anti"),
    )
