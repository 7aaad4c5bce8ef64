"""The run that the scratch tables belong to. Each stage checks that it is still its own."""

from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.rulebook import Rulebook, Rules, parse_rulebook
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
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

    def parsed_rulebook(self) -> Rulebook:
        return parse_rulebook(self.rulebook)


def start(connection: Connection, run: Run) -> None:
    """Empties the scratch tables for a new run."""
    versions = run.parsed_rulebook().versions
    with database.transaction(connection):
        database.run_script(connection, Path(__file__).with_name("scratch.sql"))
        database.append(connection, "working.run", pl.DataFrame([asdict(run)]))
        # As a constant, so that a model pays nothing for what it does in another format.
        connection.execute(
            f"create or replace macro working.run_format() as {run.format_version:d}"
        )
        rulebooks = pl.concat(rules_row(rules, valid_from=since) for since, rules in versions)
        database.replace(connection, "working.rulebooks", rulebooks)
    create_period_tables(connection, run)


def create_period_tables(connection: Connection, run: Run) -> None:
    connection.execute("attach if not exists ':memory:' as period")
    database.run_script(connection, Path(__file__).with_name("period.sql"))
    row = period_row(run.parsed_rulebook().on(run.today), RatingList.holding(run.today))
    database.replace(connection, "period.rulebook", row.clear())


def period_row(rules: Rules, period: RatingList) -> pl.DataFrame:
    return rules_row(
        rules,
        list_id=period.id,
        period_start=period.period_start,
        publication_date=period.publication_date,
    )


def rules_row(rules: Rules, **beside: object) -> pl.DataFrame:
    lists = dict.fromkeys(("recognised_software", "recognised_lists"), pl.List(pl.String))
    return pl.DataFrame([beside | rules.model_dump()], schema_overrides=lists).cast(
        {pl.Int64: pl.Int32}
    )


def latest(connection: Connection) -> Run | None:
    if not database.has_table(connection, "working", "run"):
        return None
    rows = database.records(connection, "from working.run")
    return next((Run(**{"format_version": 1} | row) for row in rows), None)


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
