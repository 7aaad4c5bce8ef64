"""A list as the public may see it, and its files in a release."""

from datetime import date
from pathlib import Path

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.publish import export
from ratingcore.series import FSE, Series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection


def public_list(
    connection: Connection, list_id: str, as_of: date, catalog: str | None = None
) -> pl.DataFrame:
    """The list's players from the top down, less those who had left the federation by `as_of`."""
    place = f"{catalog}." if catalog else ""
    # An older release omits nobody.
    may_omit = "is_omitted" in connection.sql(f"from {place}players").columns
    return database.frame(
        connection,
        f"""
        select
            history.list_id, member_code, players.last_name, players.first_name, players.sex,
            players.birth_year, history.club, players.fide_id, history.rating,
            history.previous_rating, history.k, history.games
        from {place}rating_history as history
        inner join {place}players as players using (member_code)
        where history.list_id = $list_id and (players.member_until < $as_of) is not true
            and not {"players.is_omitted" if may_omit else "false"}
        order by history.rating desc, member_code
        """,
        list_id=list_id,
        as_of=as_of,
    )


def with_inactivity(
    connection: Connection, players: pl.DataFrame, list_id: str, catalog: str | None = None
) -> pl.DataFrame:
    """A list of a FIDE series also says who is inactive (7.2.2)."""
    place = f"{catalog}." if catalog else ""
    query = f"select member_code from {place}inactive_players where list_id = $list_id"
    inactive = database.frame(connection, query, list_id=list_id)["member_code"]
    return players.with_columns(is_inactive=pl.col("member_code").is_in(inactive.implode()))


def write_list_files(
    connection: Connection,
    folder: Path,
    rating_list: RatingList,
    schema: str = "main",
    series: Series = FSE,
) -> None:
    catalog = f"candidate.{schema}"
    players = public_list(connection, rating_list.id, rating_list.publication_date, catalog)
    if series.regulation == "fide":
        players = with_inactivity(connection, players, rating_list.id, catalog)
    folder.mkdir(parents=True, exist_ok=True)
    export.write_csv(players, folder / "list.csv")
    export.write_parquet(players, folder / "list.parquet")
