"""`games` says how things stand now, but is too long to be written anew for each release."""

from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection, quoted

_RENAMED = """
    select member_code, is_suppressed from (
        select member_code, last_name, first_name, is_suppressed from {}.players
        except select member_code, last_name, first_name, is_suppressed from marts.players
    )
"""

_PLAYED_IN = """
    select distinct tournament_id from {}.games
    where white_member_code in (from renamed) or black_member_code in (from renamed)
"""

_RUN_PERIODS = "select distinct period_id from sealed.periods where list_id > ?"


def outdated(connection: Connection, schema: str, published_through: str) -> list[str] | None:
    """Conditions for the candidate's inherited rows that have changed. None if any may have."""
    place = f"candidate.{schema}"
    if not (
        database.has_table(connection, schema, "games", "candidate")
        and connection.table(f"{place}.games").columns == connection.table("marts.games").columns
    ):
        return None
    renamed = database.frame(connection, _RENAMED.format(place))
    # Guests who could be that member get their names back too.
    if renamed["is_suppressed"].any():
        return None
    found = {"list_id": connection.execute(_RUN_PERIODS, [published_through]).fetchall()}
    if not renamed.is_empty():
        with database.registered(connection, "renamed", renamed.select("member_code")):
            found["tournament_id"] = connection.execute(_PLAYED_IN.format(place)).fetchall()
    return [
        f"{column} in ({', '.join(quoted(each) for (each,) in rows)})"
        for column, rows in found.items()
        if rows
    ]


def refresh(connection: Connection, schema: str, conditions: list[str]) -> None:
    # One at a time, or DuckDB could not skip the other lists' rows.
    for condition in conditions:
        connection.execute(
            f"delete from candidate.{schema}.games where {condition}; "
            f"insert into candidate.{schema}.games by name from marts.games where {condition}"
        )
