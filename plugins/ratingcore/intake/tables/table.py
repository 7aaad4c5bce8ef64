"""From a grid of text, whichever format held it, to a submission."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

import polars as pl

from ratingcore.intake.limits import MAX_COLUMNS, UnreadableError
from ratingcore.intake.submission import SCHEMAS, Header, Kind, Submission
from ratingcore.intake.tables import cells, row_series
from ratingcore.intake.tables.findings import Complaint, Findings
from ratingcore.intake.tables.forms import LIST_ID, SERIES_NAME, Code, Day, Number, Spelled
from ratingcore.intake.tables.games import settle_games
from ratingcore.intake.tables.headings import Headings, header_problems
from ratingcore.intake.tables.layouts import COLOURS, COLUMNS, LAYOUTS, Need
from ratingcore.intake.tables.records import settle_records
from ratingcore.intake.tables.whole_names import split_names

_FORMS = {
    kind: {column.name: column.form for column in layout.columns}
    for kind, layout in LAYOUTS.items()
}
_STORED_AS = {"date": "played_on"} | {
    f"{colour}_{part}_name": f"{colour}_name" for colour in COLOURS for part in ("last", "first")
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
    rows = pl.DataFrame() if found.has_errors else rows[SCHEMAS[kind].names()]
    return Submission(kind, file_format, rows, found.problems(), header, _columns(headings))


def _columns(headings: Headings) -> tuple[str, ...]:
    present = {_STORED_AS.get(name, name) for name in headings.positions}
    if headings.whole_name:
        present.add("first_name")
    return tuple(name for name in SCHEMAS[headings.kind] if name in present)


def _no_rows(headings: Headings) -> pl.DataFrame:
    text = {str(position): pl.String for position in range(len(headings.written))}
    return pl.DataFrame(schema={**text, "line": pl.Int32})


def _read_batch(batch: pl.DataFrame, headings: Headings, found: Findings) -> pl.DataFrame:
    forms = _FORMS[headings.kind]
    grid = batch.get_columns()
    written = {name: grid[position].alias(name) for name, position in headings.positions.items()}
    _warn_of_headless_cells(grid, headings, found)
    untidy = []
    for name, column in written.items():
        # Columns of bare digits, the bulk of a large file, need no cleaning.
        form = forms[name]
        if isinstance(form, Number) and (plain := cells.as_plain_numbers(column, form)) is not None:
            written[name] = plain
        elif not (isinstance(form, Code) and cells.as_plain_integers(column) is not None):
            untidy.append(name)
    rows = pl.DataFrame([batch["line"], *written.values()])
    rows = rows.with_columns(_tidying(headings.kind, tuple(untidy)))
    rows = _without_filler(rows, headings, found)
    for name in untidy:
        if isinstance(form := forms[name], Number):
            findings = found.forgiving(COLUMNS[headings.kind][name].is_forgiving)
            rows = rows.with_columns(cells.read_numbers(rows["line"], rows[name], form, findings))
    return rows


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
                    f"'{{cell}}' is not read, as column {position + 1} has no heading.",
                    "Give the column a heading if it matters.",
                    "warning",
                ),
            )


def _without_filler(rows: pl.DataFrame, headings: Headings, found: Findings) -> pl.DataFrame:
    """Drops empty rows, the header where it is repeated, and remarks that fill one cell."""
    # A note or a total under one of the newer headings does not make a row.
    columns = COLUMNS[headings.kind]
    positions = {
        name: at for name, at in headings.positions.items() if columns[name].since_format == 1
    }
    first, second = list(positions)[:2]
    may_repeat_header = (
        rows[first].dtype == pl.String and (rows[first] == headings.written[positions[first]]).any()
    )
    if not may_repeat_header and sum(not rows[name].null_count() for name in positions) > 1:
        return rows
    is_header = pl.all_horizontal(
        pl.col(name).cast(pl.String).eq_missing(headings.written[positions[name]])
        for name in (first, second)
    )
    filled = pl.sum_horizontal(pl.col(*positions).is_not_null())
    # A remark has words. A code or a name alone is a row that lacks the rest.
    is_remark = (filled == 1) & pl.col(first).cast(pl.String).str.contains(r"^[#`]|\s").fill_null(
        False
    )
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
    if headings.whole_name:
        rows = split_names(rows, headings.whole_name, found)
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
    rows = rows.with_columns(_empty_columns(kind, tuple(rows.columns)))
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
    if "series" in rows:
        # First, as the lists go by it.
        findings = found.forgiving(COLUMNS[kind]["series"].is_forgiving)
        rows = rows.with_columns(cells.read_spelled(lines, rows["series"], SERIES_NAME, findings))
    if "list_id" in rows:
        row_series.warn_of_lists_as_dates(rows, found)
    for column, form in columns:
        if form is LIST_ID:
            read.append(row_series.read_lists(rows, found))
        elif isinstance(form, Spelled) and form is not SERIES_NAME:
            read.append(cells.read_spelled(lines, column, form, found))
        elif not isinstance(form, Day):
            read.append(rows[column.name])
    return pl.DataFrame(read)


@lru_cache(maxsize=64)
def _empty_columns(kind: Kind, present: tuple[str, ...]) -> list[pl.Expr]:
    """The columns that the file leaves out, of the layout and of the kind's schema."""
    dtypes = {
        name: pl.Date() if isinstance(form, Day) else SCHEMAS[kind].get(name, pl.String())
        for name, form in _FORMS[kind].items()
    }
    return [
        pl.lit(None, dtype).alias(name)
        for name, dtype in {**SCHEMAS[kind], **dtypes}.items()
        if name not in present
    ]


def _results_header(batches: list[pl.DataFrame], games: pl.DataFrame) -> Header:
    ids = [batch["tournament_id"] for batch in batches if "tournament_id" in batch]
    distinct = pl.concat(ids).unique().drop_nulls().sort().to_list() if ids else []
    is_dated = "played_on" in games and games["date_readings"].null_count() == games.height
    first, last = (games["played_on"].min(), games["played_on"].max()) if is_dated else (None, None)
    return Header(
        start_date=first if isinstance(first, date) else None,
        end_date=last if isinstance(last, date) else None,
        tournament_ids=tuple(distinct),
    )
