"""The run that the scratch tables belong to. Each stage checks that it is still its own."""

from dataclasses import asdict, dataclass, fields
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.rulebook import Rulebook, parse_fide_rulebook, parse_rulebook
from ratingcore.rules import AnyRules
from ratingcore.series import FIDE, FSE, SERIES, Series
from ratingcore.series_settings import SeriesSettings, parse_series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection, quoted
from ratingcore.warehouse.formats import FORMAT_VERSION


@dataclass(frozen=True)
class Run:
    run_id: str
    today: date
    loaded_through: int
    parent_id: str | None
    published_through: str  # empty before the first publication, so that it sorts first
    rulebook: str  # the home's overrides as they were when the run began
    is_preview: bool = False
    first_rated_list_id: str | None = None
    rated_through: str | None = None
    format_version: int = FORMAT_VERSION  # a replay behaves as the original did
    series: str = FSE.name  # each has a warehouse of its own, with its own row of the run
    omits_suppressed: bool = False

    @property
    def settings(self) -> SeriesSettings:
        return parse_series(self.rulebook)[self.series]

    def parsed_rulebook(self) -> Rulebook[Any]:
        return self.settings.rulebook


def start(connection: Connection, run: Run) -> None:
    """Empties the scratch tables for a new run."""
    versions = run.parsed_rulebook().versions
    with database.transaction(connection):
        database.run_script(connection, Path(__file__).with_name("scratch.sql"))
        database.append(connection, "working.run", pl.DataFrame([_row(run)]))
        # As constants, so that a model pays nothing for what it does in another format or series.
        own = run.settings.series
        connection.execute(
            f"create or replace macro working.run_format() as {run.format_version:d};"
            f"create or replace macro working.period_months() as {own.lists.MONTHS:d};"
            f"create or replace macro working.regulation() as {quoted(own.regulation)};"
            "create or replace macro working.published_through() as "
            + quoted(run.published_through)
        )
        compare_from(connection, {})
        rulebooks = pl.concat(rules_row(rules, valid_from=since) for since, rules in versions)
        database.replace(connection, "working.rulebooks", rulebooks)
    create_period_tables(connection, run)


def compare_from(connection: Connection, lists: dict[str, str]) -> None:
    """By published table, the first list that the gate compares. Others are compared whole."""
    cases = "".join(f"when {quoted(table)} then {quoted(each)} " for table, each in lists.items())
    connection.execute(
        "create or replace macro working.first_compared_list(name) as "
        + (f"case name {cases} else '' end" if lists else "''")
    )


def _row(run: Run) -> dict[str, Any]:
    own, first = run.settings, next(iter(parse_series(run.rulebook).values())).series
    lists = {
        "opening_list_id": own.opening_list,
        "carry_over_list_id": own.carry_over_list,
        "last_list_id": own.last_list,
    }
    return {
        **asdict(run),
        **{name: rating_list.id if rating_list else None for name, rating_list in lists.items()},
        "regulation": own.series.regulation,
        "official_source": own.series.official_source,
        "first_series": first.name,
        "first_regulation": first.regulation,
    }


def create_period_tables(connection: Connection, run: Run) -> None:
    connection.execute("attach if not exists ':memory:' as period")
    database.run_script(connection, Path(__file__).with_name("period.sql"))
    row = period_row(run.parsed_rulebook().on(run.today), RatingList.holding(run.today))
    database.replace(connection, "period.rulebook", row.clear())


def period_row(rules: AnyRules, period: RatingList) -> pl.DataFrame:
    return rules_row(
        rules,
        list_id=period.id,
        period_start=period.period_start,
        publication_date=period.publication_date,
    )


def rules_row(rules: AnyRules, **beside: object) -> pl.DataFrame:
    """With the other regulation's settings too, since some models serve both."""
    values = beside | _all_defaults() | rules.model_dump()
    lists = dict.fromkeys(("recognised_software", "recognised_lists"), pl.List(pl.String))
    return pl.DataFrame([values], schema_overrides=lists).cast({pl.Int64: pl.Int32})


@cache
def _all_defaults() -> dict[str, Any]:
    swiss, fide = parse_rulebook().on(date.min), parse_fide_rulebook(FIDE.name).on(date.min)
    return fide.model_dump() | swiss.model_dump()


def latest(connection: Connection) -> Run | None:
    if not database.has_table(connection, "working", "run"):
        return None
    # An older release's run lacks the later columns.
    names = [field.name for field in fields(Run)]
    rows = database.records(connection, f"select columns(lambda c: c in {names}) from working.run")
    return next((Run(**row) for row in rows), None)


def series(connection: Connection) -> Series:
    """The series that this warehouse is rating."""
    return SERIES[database.scalar(connection, "select series from working.run")]


def format_version(connection: Connection) -> int:
    """The format that the present run behaves as."""
    return int(database.scalar(connection, "select format_version from working.run"))


def has_scratch_tables(connection: Connection) -> bool:
    """A migration drops them, so that no run ends under other code than it began with."""
    return database.has_table(connection, "working", "games")


def resume(connection: Connection, run_id: str) -> Run:
    found = latest(connection)
    if found is None or found.run_id != run_id or not has_scratch_tables(connection):
        raise RefusalError("Another run has taken over the home meanwhile.\nStart this one again.")
    return found


def end(connection: Connection) -> None:
    """Says that nothing will come of the run, so that previews need not wait for it."""
    database.empty(connection, "working.run")
