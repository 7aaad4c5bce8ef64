"""Evaluates expressions in the way that suits a table's size."""

from collections.abc import Iterable

import polars as pl

STREAMED_FROM_ROWS = 100_000


def evaluate(rows: pl.DataFrame, expressions: pl.Expr | Iterable[pl.Expr]) -> pl.DataFrame:
    """Streaming spares memory, but planning it would be most of a small table's time."""
    if rows.height < STREAMED_FROM_ROWS:
        return rows.select(expressions)
    return rows.lazy().select(expressions).collect(engine="streaming")
