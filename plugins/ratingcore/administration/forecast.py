"""Judges and rates the games in a memory copy, from the latest published ratings."""

import polars as pl

from ratingcore.administration.memory_copy import DRY_RUN, copy_sealed
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.periods import all_lists, reopening, sealed
from ratingcore.periods.regulation import regulation_of
from ratingcore.publish import release
from ratingcore.publish.reading import published_tables
from ratingcore.series import FIDE, FSE
from ratingcore.warehouse import database, run
from ratingcore.warehouse.database import Connection

_OWN_CODES = "select distinct member_code from matching.entrants where member_code is not null"


def judge_list(home: Home, connection: Connection, rating_list: RatingList) -> pl.DataFrame:
    """Returns the list's sides, and leaves its verdicts and ratings in the `period` tables."""
    own, regulation = run.resume(connection, DRY_RUN), regulation_of(connection)
    known = min(rating_list.id, own.published_through)
    sealed.discard_after(connection, own.published_through)
    database.empty(connection, "sealed.standings", "sealed.bookings", "sealed.sides")
    register = all_lists.register(connection)
    if regulation.reads_earlier_lists:
        _bring_histories(home, connection, own, rating_list)
    else:
        copy_sealed(connection, "standings", f"where list_id = {database.quoted(known)}")
    if known == rating_list.id:
        return reopening.judge_again(connection, rating_list, register, rating_list)[-1].sides

    rulebook = own.parsed_rulebook()
    standings = sealed.standings_on(connection, known, regulation.standing)
    first = rating_list.parse(known or own.first_rated_list_id or "").shifted(1 if known else 0)
    if not known and all_lists.has_opening(connection):
        rules = rulebook.on(first.shifted(-1).period_start)
        standings = regulation.seal_opening_list(connection, first.shifted(-1), rules)
    # An event is rated from the list of its start, which may not be published yet either.
    for each in first.through(rating_list) if regulation.reads_earlier_lists else [rating_list]:
        rules = rulebook.on(each.period_start)
        rated = regulation.rate_list(connection, each, rules, standings, register, [])
        if each != rating_list:
            sealed.seal_rated(connection, rated)
            standings = rated.standings.select(*{**register.schema, **regulation.standing})
    return rated.sides


def _bring_histories(home: Home, connection: Connection, own: run.Run, last: RatingList) -> None:
    """Only of those who play, under any code that they have had."""
    copy_sealed(connection, "standings", "where merged_into is not null")
    connection.execute(
        f"""
        create or replace temp table playing as
        with kept as (
            {_OWN_CODES} union
            select merged_into from sealed.standings where member_code in ({_OWN_CODES})
        )
        from kept union select member_code from sealed.standings where merged_into in (from kept)
        """
    )
    database.empty(connection, "sealed.standings", "working.other_ratings")
    for table in ("standings", "bookings", "sides"):
        copy_sealed(connection, table, "semi join playing using (member_code)")
    current, codes = release.published(home), database.frame(connection, "from playing")
    for name in (FSE.name, FIDE.name):
        if current and name != own.series and current.last_list_of(name):
            ratings = _published_ratings(home, name, codes["member_code"].to_list(), last)
            database.append(connection, "working.other_ratings", ratings, series=name)


def _published_ratings(home: Home, series: str, codes: list[str], last: RatingList) -> pl.DataFrame:
    """The latest list stands for those still to come."""
    query = """
        select list_id, member_code, rating from rating_history
        where member_code in (select unnest($codes::varchar[]))
    """
    with published_tables(home, series) as published:
        ratings = database.frame(published, query, codes=codes)
        latest = database.scalar(published, "select max(list_id) from lists")
    coming = last.parse(latest).shifted(1).through(last) if series == FIDE.name else ()
    standing = ratings.filter(list_id=latest)
    return pl.concat([ratings, *(standing.with_columns(list_id=pl.lit(one.id)) for one in coming)])
