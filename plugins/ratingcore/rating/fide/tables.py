"""Tables 8.1.1 and 8.1.2, and the roundings."""

import polars as pl

from ratingcore.rules import FideRules


def expected_hundredths(difference: pl.Expr, rules: FideRules) -> pl.Expr:
    """Table 8.1.2: what a player who is rated that much higher should score."""
    bounds = pl.lit(pl.Series(sorted(rules.expected_score_bounds)))
    steps = bounds.search_sorted(difference.abs().cast(pl.Int64), side="left").cast(pl.Int64)
    return 50 + difference.sign() * steps


def score_difference(hundredths: pl.Expr, rules: FideRules) -> pl.Expr:
    """Table 8.1.1: the rating difference that a share of the points stands for."""
    above_half = hundredths - 50
    differences = dict(enumerate(rules.score_differences))
    return above_half.sign() * above_half.abs().replace_strict(differences, return_dtype=pl.Int64)


def whole_points(hundredths: pl.Expr) -> pl.Expr:
    """8.3.4: halves go away from zero."""
    return hundredths.sign() * ((hundredths.abs() + 50) // 100)


def rounded_quotient(dividend: pl.Expr, divisor: pl.Expr) -> pl.Expr:
    """Halves go up (ours)."""
    return (2 * dividend + divisor) // (2 * divisor)
