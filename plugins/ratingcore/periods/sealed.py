"""Reads and appends to the sealed tables, which are all that one list hands to the next."""

from dataclasses import dataclass

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.rating import ledger
from ratingcore.rating.standings import QUALIFYING, STANDING, is_listed
from ratingcore.rulebook import recorded_rules
from ratingcore.rules import AnyRules, Rules
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_OPENING = ("status", "rating", *QUALIFYING)


@dataclass(frozen=True)
class Rated:
    """A list's bulky rows, which may be written while the next list is rated."""

    rating_list: RatingList
    standings: pl.DataFrame
    sides: pl.DataFrame


def seal_rated(connection: Connection, rated: Rated) -> None:
    list_id = rated.rating_list.id
    append(connection, "sides", rated.sides, list_id=list_id, period_id=list_id)
    seal_standings(connection, rated.rating_list, rated.standings)


def seal_opening(
    connection: Connection,
    opening_list: RatingList,
    rules: AnyRules,
    standings: pl.DataFrame,
    article: str,
) -> None:
    """Each rating that is taken over is the first row of its ledger."""
    seal_standings(connection, opening_list, standings.with_columns(period_games=0))
    listed = standings.filter(is_listed)
    taken_over = ledger.bookings(listed, "opening", 100 * pl.col("rating"), article)
    append(connection, "bookings", taken_over, list_id=opening_list.id)
    seal_period(connection, opening_list, rules, opening_list, is_opening=True)


def append(connection: Connection, table: str, rows: pl.DataFrame, **ids: str) -> None:
    database.append(connection, f"sealed.{table}", rows, **ids)


def discard_after(connection: Connection, list_id: str) -> None:
    """Removes drafts: the rows of every list after the given one."""
    tables = database.records(
        connection,
        "select table_name from duckdb_tables() "
        "where database_name = current_database() and schema_name = 'sealed'",
    )
    for table in tables:
        connection.execute(f"delete from sealed.{table['table_name']} where list_id > ?", [list_id])


def seal_period(
    connection: Connection,
    period: RatingList,
    rules: AnyRules,
    sealed_in: RatingList,
    is_opening: bool = False,
) -> None:
    connection.execute(
        "insert into sealed.periods select ?, ?, ?, loaded_through, ? from working.run",
        [sealed_in.id, period.id, is_opening, rules.model_dump_json()],
    )


def seal_games(connection: Connection, after: str) -> None:
    """For all the periods that the lists after the given one ran: one large write is quickest."""
    connection.execute(
        """
        insert into sealed.games by name
        select periods.list_id, periods.period_id,
            games.* exclude (list_id, report_id, is_dated_outside)
        from working.games as games
        inner join sealed.periods as periods on games.list_id = periods.period_id
        where periods.list_id > ? and not periods.is_opening
        """,
        [after],
    )


def seal_reconciliation(connection: Connection, list_id: str, is_first_release: bool) -> None:
    """Notes with a run's last list what it was made without, and what it was warned of."""
    connection.execute(
        "insert into sealed.second_thoughts "
        "select ?, item_id from working.second_thoughts where stops_list",
        [list_id],
    )
    connection.execute(
        "insert into sealed.withdrawn_rows select ?, file_id, line from staging.stg_withdrawn_rows "
        "where table_name = 'decisions' and outcome = 'dropped'",
        [list_id],
    )
    if is_first_release:
        connection.execute(
            """
            insert into sealed.withdrawn_rows
            select periods.list_id, file_id, line from raw.opening
            anti join staging.stg_opening using (file_id, line)
            inner join sealed.periods on is_opening
            """
        )


def with_previous_rating(standings: pl.DataFrame) -> pl.DataFrame:
    if "previous_rating" in standings.columns:
        return standings
    return standings.with_columns(previous_rating=pl.when(is_listed).then("rating"))


def with_opening(standings: pl.DataFrame) -> pl.DataFrame:
    """Notes beside each standing how it is now, at the opening, for a later correction."""
    return standings.with_columns(pl.col(_OPENING).name.prefix("opening_"))


def seal_standings(connection: Connection, rating_list: RatingList, closed: pl.DataFrame) -> None:
    """Stores each member who has any history."""
    has_history = pl.any_horizontal(
        pl.col("^(opening_)?status$") != "unlisted",
        pl.col("^.*games$") != 0,
        pl.col("games").is_null(),
    )
    rows = closed.drop("birth_date", "member_from", strict=False).filter(has_history)
    append(connection, "standings", rows, list_id=rating_list.id)


def standings_on(
    connection: Connection, list_id: str, columns: pl.Schema = STANDING
) -> pl.DataFrame:
    query = f"select {', '.join(columns)} from sealed.standings where list_id = $id"
    return database.frame(connection, query, id=list_id).cast(columns)


def opening_of(connection: Connection, period: RatingList, k: str = "k") -> pl.DataFrame:
    """A period's opening as it was published, as far as steps 2 to 7 need it."""
    rows = database.frame(connection, "from sealed.standings where list_id = $id", id=period.id)
    opened = rows.with_columns(pl.col(f"opening_{name}").alias(name) for name in _OPENING)
    return opened.select(*STANDING, k=k).cast(STANDING).cast({"k": pl.Int64})


def rules_of(connection: Connection, period: RatingList) -> Rules:
    return recorded_rules(rules_json(connection, period))


def rules_json(connection: Connection, period: RatingList) -> str:
    query = "select rules from sealed.periods where list_id = $id and period_id = $id"
    return str(database.scalar(connection, query, id=period.id))
