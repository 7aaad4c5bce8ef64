"""What a step of the regulation leaves behind: points with their cause, and notices."""

import polars as pl

# Every ledger row but those of games, which are the rated sides themselves.
BOOKING = pl.Schema(
    {
        "member_code": pl.String,
        "kind": pl.String,
        "hundredths": pl.Int64,
        "article": pl.String,
        "tournament_id": pl.String,
        "corrects_list_id": pl.String,
        "decision_id": pl.String,
    }
)

# Something for the commission to look at. `subject` tells apart notices of one kind and member.
NOTICE = pl.Schema(
    dict.fromkeys(("kind", "member_code", "tournament_id", "subject", "message"), pl.String)
)


def bookings(
    rows: pl.DataFrame, kind: str | pl.Expr, hundredths: pl.Expr, article: str | pl.Expr
) -> pl.DataFrame:
    """A ledger row for each of `rows`, which may name a tournament, a list or a decision."""
    return _shaped(rows.with_columns(hundredths=hundredths), BOOKING, kind=kind, article=article)


def notices(
    rows: pl.DataFrame, kind: str, subject: str | pl.Expr, message: pl.Expr
) -> pl.DataFrame:
    return _shaped(rows, NOTICE, kind=kind, subject=subject, message=message)


def _shaped(rows: pl.DataFrame, schema: pl.Schema, **values: str | pl.Expr) -> pl.DataFrame:
    absent = {name: pl.lit(None) for name in schema if name not in rows.columns}
    given = {name: pl.lit(to) if isinstance(to, str) else to for name, to in values.items()}
    return rows.with_columns(**absent | given).select(*schema).cast(schema)
