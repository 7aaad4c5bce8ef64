"""Rows that say the same thing twice."""

import re
from collections.abc import Sequence

import polars as pl

from ratingcore.intake.tables.evaluation import evaluate
from ratingcore.intake.tables.findings import Complaint, Findings

_PADDED_NUMBER = r"^0+([0-9]+)$"


def as_key(column: str) -> pl.Expr:
    """A code or id as it is compared: the dbt macro `key_of`, for rows that are not stored yet."""
    return pl.col(column).str.to_lowercase().str.replace(_PADDED_NUMBER, "$1")


def code_key(code: str) -> str:
    """`as_key`, for a single code or id."""
    return re.sub(_PADDED_NUMBER, r"\1", code.lower())


def repeated(rows: pl.DataFrame, key: Sequence[pl.Expr]) -> pl.DataFrame:
    """The rows that share their key with another, with that key as a column."""
    parts = pl.struct(part.alias(str(index)) for index, part in enumerate(key))
    # Hashes narrow ten million rows down to the few that are worth comparing.
    hashes = evaluate(rows, parts.hash()).to_series()
    ordered = hashes.sort()
    shared = ordered.slice(1).filter(ordered.slice(1) == ordered.head(-1))
    if shared.is_empty():
        return rows.clear()
    candidates = rows.filter(hashes.is_in(shared.implode())).with_columns(key=parts)
    return candidates.filter(pl.len().over("key") > 1)


def keep_last(
    rows: pl.DataFrame,
    repeats: pl.DataFrame,
    found: Findings,
    if_different: Complaint,
    if_same: Complaint | None = None,
) -> pl.DataFrame:
    """Drops each repeated row but the last. The complaints may name that as {last_line}."""
    if repeats.is_empty():
        return rows
    content = pl.struct(pl.exclude("line", "key")).hash()
    replaced = repeats.with_columns(
        last_line=pl.col("line").last().over("key"),
        is_same=content == content.last().over("key"),
    ).filter(pl.col("line") != pl.col("last_line"))
    found.flag(replaced.filter(~pl.col("is_same")), if_different)
    if if_same:
        found.flag(replaced.filter("is_same"), if_same)
    return rows.filter(~pl.col("line").is_in(replaced["line"].implode()))
