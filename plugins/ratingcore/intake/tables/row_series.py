"""Which series a table's row belongs to, and so which calendar its list goes by."""

import polars as pl

from ratingcore.intake.behaviour import home_series
from ratingcore.intake.limits import MAX_REPEATS_SHOWN
from ratingcore.intake.submission import Kind, Problem
from ratingcore.intake.tables import cells, forms, list_ids
from ratingcore.intake.tables.findings import Findings, Rule
from ratingcore.intake.tables.list_ids import Calendar
from ratingcore.series import FIDE, FIDE_BLITZ, FIDE_RAPID, SERIES

_CALENDARS = tuple(dict.fromkeys(series.lists for series in SERIES.values()))
# They hold for all series, whatever the column says.
SHARED_ACTIONS = ("link", "merge", "confirm", "suppress", "withdraw", "revoke", "dismiss")
_ADD_IT = "Add the series to `series` in rulebook.toml, or correct the cell."


def effective_series() -> pl.Expr:
    return pl.col("series").fill_null(home_series()[0])


def goes_by(calendar: Calendar) -> pl.Expr:
    names = [name for name, series in SERIES.items() if series.lists is calendar]
    return effective_series().is_in(names)


def calendars_of(rows: pl.DataFrame) -> list[Calendar]:
    """Those that the rows go by. With no rows, the first series'."""
    names = rows.select(effective_series().unique()).to_series().to_list() or home_series()[:1]
    return [one for one in _CALENDARS if any(SERIES[name].lists is one for name in names)]


def lists_by_calendar(rows: pl.DataFrame) -> dict[Calendar, pl.Series]:
    """The cells of list_id, each time without those of the rows that go by another calendar."""
    if "series" not in rows:
        return {SERIES[home_series()[0]].lists: rows["list_id"]}
    return {
        calendar: rows.select(pl.when(goes_by(calendar)).then("list_id")).to_series()
        for calendar in calendars_of(rows)
    }


def read_lists(rows: pl.DataFrame, found: Findings) -> pl.Series:
    if "series" in rows:
        # A row that is refused for its series goes by the calendar that has every month.
        series = pl.when(found.is_sound(["series"])).then("series").otherwise(pl.lit(FIDE.name))
        rows = rows.with_columns(series)
    read = [
        cells.read_spelled(rows["line"], written, forms.list_id(calendar), found)
        for calendar, written in lists_by_calendar(rows).items()
    ]
    return pl.select(pl.coalesce(read)).to_series()


def warn_of_lists_as_dates(rows: pl.DataFrame, found: Findings) -> None:
    """A spreadsheet makes the same date of the list 2025-03 and of the label 3/2025."""
    for calendar, written in lists_by_calendar(rows).items():
        for text in written.drop_nulls().unique(maintain_order=True).head(MAX_REPEATS_SHOWN):
            if doubt := list_ids.doubt_about(text, calendar):
                line = rows["line"].filter(written == text)[0]
                found.add(Problem("warning", line, doubt, list_ids.AS_TEXT))


def series_rules(kind: Kind) -> list[Rule]:
    if kind == Kind.FOREIGN_RATINGS:
        # FIDE's standard ratings count in every home.
        return [
            _waiting(pl.col("source") == series.official_source, series.name)
            for series in (FIDE_RAPID, FIDE_BLITZ)
            if series.name not in home_series()
        ]
    is_foreign = ~pl.col("series").is_in(home_series())
    if kind == Kind.DECISIONS:
        return [_waiting(is_foreign & ~pl.col("action").is_in(SHARED_ACTIONS))]
    return [_waiting(is_foreign)] if kind in (Kind.OPENING, Kind.APPEALS) else []


def one_list_rule(rows: pl.DataFrame, found: Findings) -> Rule:
    sound = pl.col("list_id").filter(found.is_sound(["series"]) & pl.col("list_id").is_not_null())
    first = sound.first().over(effective_series())
    row, scope = (" of its series", " of a series") if names_series(rows) else ("", "")
    return Rule(
        pl.col("list_id") != first,
        f"list_id is {{list_id}}, unlike in the first row{row}.",
        f"An opening is one list: give every row{scope} the same list_id.",
    )


def names_series(rows: pl.DataFrame) -> bool:
    return rows["series"].null_count() < rows.height


def _waiting(is_waiting: pl.Expr, series: str = "{series}") -> Rule:
    cause = f"The home has no series {series}, so the row waits until that is added."
    return Rule(is_waiting, cause, _ADD_IT, "warning")
