"""From a grid of text, whichever format held it, to a submission."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

import polars as pl

from ratingcore.intake.limits import MAX_COLUMNS, UnreadableError
from ratingcore.intake.submission import SCHEMAS, Header, Kind, Submission
from ratingcore.intake.tables import cells
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.forms import Code, Day, Form, Number, Spelled
from ratingcore.intake.tables.games import settle_games
from ratingcore.intake.tables.headings import Headings, header_problems
from ratingcore.intake.tables.layouts import LAYOUTS, Need
from ratingcore.intake.tables.records import settle_records

_FORMS = {
    kind: {column.name: column.form for column in layout.columns}
    for kind, layout in LAYOUTS.items()
}


def read_table(
    headings: Headings, batches: Iterable[pl.DataFrame], file_format: str, found: Findings
) -> Submission:
    """Each batch holds rows below the header: columns of text in the header's order, then `line`.

    Batches are typed as they come, so a large file is never in memory as text.
    """
    kind = headings.kind
    found.add(*header_problems(headings))
    typed: list[pl.DataFrame] = []
    rows = pl.DataFrame()
    try:
        if len(headings.written) > MAX_COLUMNS:
            cause = f"The table has more than {MAX_COLUMNS} columns, which is the limit."
            raise UnreadableError(cause, "Remove the columns that are not read.", headings.line)
        typed.extend(_read_batch(batch, headings, found) for batch in batches)
    except UnreadableError as error:
        found.add(error.problem)
        is_whole = False
    else:
        is_whole = True
    try:
        if typed or is_whole:
            rows = _settle(
                typed or [_read_batch(_no_rows(headings), headings, found)], headings, found
            )
    except UnreadableError as error:
        found.add(error.problem)
    header = _results_header(typed, rows) if kind == Kind.RESULTS else Header()
    if found.has_errors:
        return Submission(kind, file_format, problems=found.problems(), header=header)
    return Submission(kind, file_format, _in_schema(rows, kind), found.problems(), header)


def _no_rows(headings: Headings) -> pl.DataFrame:
    text = {str(position): pl.String for position in range(len(headings.written))}
    return pl.DataFrame(schema={**text, "line": pl.Int32})


def _read_batch(batch: pl.DataFrame, headings: Headings, found: Findings) -> pl.DataFrame:
    forms = _FORMS[headings.kind]
    grid = batch.get_columns()
    written = {name: grid[position].alias(name) for name, position in headings.positions.items()}
    _warn_of_headless_cells(grid, headings, found)
    # Columns of bare digits, the bulk of a large file, need no cleaning.
    untidy = tuple(
        name
        for name, column in written.items()
        if column.null_count() < len(column)
        and not (
            isinstance(forms[name], Code | Number) and cells.as_plain_integers(column) is not None
        )
    )
    rows = pl.DataFrame([batch["line"], *written.values()])
    rows = _without_filler(rows.with_columns(_tidying(headings.kind, untidy)), headings, found)
    return pl.DataFrame(
        [
            cells.read_numbers(rows["line"], column, form, found)
            if isinstance(form := forms.get(column.name), Number)
            else column
            for column in rows
        ]
    )


@lru_cache(maxsize=256)
def _tidying(kind: Kind, names: tuple[str, ...]) -> list[pl.Expr]:
    trimmed = {name: cells.trimmed(pl.col(name)) for name in names}
    return [
        (cells.undressed_code(text) if isinstance(_FORMS[kind][name], Code) else text).alias(name)
        for name, text in trimmed.items()
    ]


def _warn_of_headless_cells(grid: list[pl.Series], headings: Headings, found: Findings) -> None:
    for position, heading in enumerate(headings.written):
        if not heading and grid[position].null_count() < len(grid[position]):
            stray = pl.DataFrame({"line": grid[-1], "cell": grid[position]})
            found.flag(
                stray.filter(cells.trimmed(pl.col("cell")).is_not_null()),
                Complaint(
                    f"'{{cell}}' is in column {position + 1}, which has no heading, and is not read.",
                    "Give the column a heading if it matters.",
                    "warning",
                ),
            )


def _without_filler(rows: pl.DataFrame, headings: Headings, found: Findings) -> pl.DataFrame:
    """Drops empty rows, the header where it is repeated, and remarks that fill one cell."""
    positions = headings.positions
    first, second = list(positions)[:2]
    may_repeat_header = (rows[first] == headings.written[positions[first]]).any()
    if not may_repeat_header and sum(not rows[name].null_count() for name in positions) > 1:
        return rows
    is_header = pl.all_horizontal(
        pl.col(name).eq_missing(headings.written[positions[name]]) for name in (first, second)
    )
    filled = pl.sum_horizontal(pl.col(*positions).is_not_null())
    # A remark has words. A code or a name alone is a row that lacks the rest.
    is_remark = (filled == 1) & pl.col(first).str.contains(r"^#|\s").fill_null(False)
    found.flag(
        rows.filter(is_remark).select("line", cell=first),
        Complaint(
            "'{cell}' stands alone in its row, and is passed over as a remark.",
            "If it is meant as a row of the table, fill in the other columns.",
            "warning",
        ),
    )
    return rows.filter(filled > 0, ~is_header, ~is_remark)


def _settle(batches: list[pl.DataFrame], headings: Headings, found: Findings) -> pl.DataFrame:
    kind = headings.kind
    rows = _read_dates_and_words(pl.concat(batches), kind, found)
    lines = rows["line"]
    for column in LAYOUTS[kind].columns:
        name = column.name
        if column.need == Need.EVERY_CELL and name in rows and rows[name].null_count():
            is_empty = rows.select(pl.col(name).is_null() & found.is_sound([name])).to_series()
            found.flag_cells(
                lines, rows[name], is_empty, Complaint(f"{name} is empty.", "Fill it in.")
            )
    if headings.missing:
        return pl.DataFrame()
    rows = rows.with_columns(
        pl.lit(None, _dtype(name, form, kind)).alias(name)
        for name, form in _FORMS[kind].items()
        if name not in rows
    )
    return settle_games(rows, found) if kind == Kind.RESULTS else settle_records(kind, rows, found)


def _read_dates_and_words(rows: pl.DataFrame, kind: Kind, found: Findings) -> pl.DataFrame:
    lines = rows["line"]
    columns = [(column, _FORMS[kind].get(column.name)) for column in rows]
    read = cells.read_dates(
        lines,
        [(column, form) for column, form in columns if isinstance(form, Day)],
        found,
        open_column="date" if kind == Kind.RESULTS else None,
    )
    read += [
        cells.read_spelled(lines, column, form, found) if isinstance(form, Spelled) else column
        for column, form in columns
        if not isinstance(form, Day)
    ]
    return pl.DataFrame(read)


def _dtype(name: str, form: Form, kind: Kind) -> pl.DataType:
    return pl.Date() if isinstance(form, Day) else SCHEMAS[kind].get(name, pl.String())


def _in_schema(rows: pl.DataFrame, kind: Kind) -> pl.DataFrame:
    absent = (
        pl.lit(None, dtype).alias(name) for name, dtype in SCHEMAS[kind].items() if name not in rows
    )
    return rows.with_columns(absent)[SCHEMAS[kind].names()]


def _results_header(batches: list[pl.DataFrame], games: pl.DataFrame) -> Header:
    ids = [batch["tournament_id"] for batch in batches if "tournament_id" in batch]
    distinct = pl.concat(ids).unique().drop_nulls().sort().to_list() if ids else []
    is_dated = "played_on" in games and "date_readings" not in games
    first, last = (games["played_on"].min(), games["played_on"].max()) if is_dated else (None, None)
    return Header(
        start_date=first if isinstance(first, date) else None,
        end_date=last if isinstance(last, date) else None,
        tournament_ids=tuple(distinct),
    )
