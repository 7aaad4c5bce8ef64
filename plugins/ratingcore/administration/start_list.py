"""A tournament's entries in the order of their ratings (Art. 5.5)."""

from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from ratingcore.administration.memory_copy import build_models, memory_copy
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.publish import attaching, release
from ratingcore.rulebook import parse_rulebook
from ratingcore.series import FSE
from ratingcore.through import settings_of
from ratingcore.warehouse import database

# A name alone never matches a result, but here the organiser reads the outcome at once.
_PLAYERS = """
    with identified as (
        select entries.*, identities.members_by_name as namesakes, coalesce(
            identities.member_code, if(len(namesakes) = 1, namesakes[1], null)
        ) as matched_code
        from entries
        inner join matching.identities as identities
            on (entries.code, entries.name, entries.fide_id, entries.birth_year)
            is not distinct from
            (identities.code, identities.name, identities.fide_id, identities.birth_year)
    )
    select
        identified.line, identified.namesakes,
        coalesce(identified.name, identified.code, identified.fide_id::varchar) as written,
        kept.member_code as code,
        coalesce(nullif(concat_ws(', ', kept.last_name, kept.first_name), ''), written) as name,
        kept.sex, kept.club, coalesce(kept.birth_year, identified.birth_year) as birth_year,
        case
            when kept.member_code is not null then kept.fide_id
            when fide.rating is not null or identified.code is null then identified.fide_id
        end as fide_id,
        history.rating as fse_rating, fide.rating as fide_rating
    from identified
    left join published.players as players on identified.matched_code = players.member_code
    left join published.players as kept
        on coalesce(players.merged_into, players.member_code) = kept.member_code
    left join {history} as history
        on history.list_id = $list_id and history.member_code = kept.member_code
    left join staging.stg_foreign_ratings as fide
        on fide.rating_holder = coalesce(kept.member_code, 'FIDE ' || identified.fide_id)
        and fide.source = 'FIDE' and fide.valid_from <= $day and $day < fide.valid_until
    order by identified.line
"""


@dataclass(frozen=True)
class StartList:
    list_id: str  # the Swiss one; empty in a home that has none
    players: pl.DataFrame
    warnings: list[str]


def start_list(
    home: Home, entries: pl.DataFrame, first_round: date, by_fide: bool, week_before: bool
) -> StartList:
    days_before = parse_rulebook(home.rulebook_text()).on(first_round).start_list_days
    day = first_round - timedelta(days=days_before * week_before)
    published_database = release.published_database(home)
    published = release.read(home.published)
    list_id, warnings = _list_in_force(home, published, day)
    schema = published.schema_of(FSE.name) if list_id else "main"
    query = _PLAYERS.format(history=f"published.{schema}.rating_history")
    with memory_copy(home, day) as connection:
        attaching.attach(connection, published_database, "published", read_only=True)
        database.append(connection, "raw.entrants", entries.drop("line"))
        build_models(connection, "staging", "matching")
        with database.registered(connection, "entries", entries):
            players = database.frame(connection, query, list_id=list_id, day=day)

    person = pl.coalesce("code", "FIDE " + pl.col("fide_id").cast(pl.String))
    players = players.with_columns(is_repeated=person.is_not_null() & ~person.is_first_distinct())
    warnings += _doubts(players)
    ratings = ["fide_rating", "fse_rating"] if by_fide else ["fse_rating", "fide_rating"]
    ordered = (
        players.filter(~pl.col("is_repeated"))
        .with_columns(rating=pl.coalesce(ratings))
        .sort("rating", ratings[1], "name", descending=[True, True, False], nulls_last=True)
        .with_row_index("number", 1)
    )
    columns = ("number", "code", "name", "sex", "club", "birth_year", "rating", "fide_id")
    return StartList(list_id, ordered.select(*columns, "fse_rating", "fide_rating"), warnings)


def _list_in_force(home: Home, published: release.Release, day: date) -> tuple[str, list[str]]:
    if not (last := published.last_list_of(FSE.name)):
        return "", []
    due, first = RatingList.latest_due(day).id, min(published.parts[FSE.name].published_on)
    if due < first:
        raise RefusalError(f"On {day}, list {due} was in force, and the first one here is {first}.")
    if due <= last:
        return due, []
    if settings_of(home.rulebook_text(), FSE.name).has_ended_by(last):
        return last, [f"The Swiss series ended with list {last}, so its ratings may be old."]
    warning = (
        f"List {due} is in force on {day}, but is not published yet. "
        "Make the start list again once it is."
    )
    return last, [warning]


def _doubts(players: pl.DataFrame) -> list[str]:
    doubts = []
    for row in players.filter(pl.col("is_repeated") | pl.col("code").is_null()).to_dicts():
        if row["is_repeated"]:
            doubt = "is entered twice, and listed once"
        elif row["namesakes"]:
            doubt = f"could be member {' or '.join(sorted(row['namesakes']))}: give the code"
        elif row["fide_rating"] is None:
            doubt = "is no member and has no loaded FIDE rating, so is listed unrated"
        else:
            continue
        doubts.append(f"Line {row['line']}: {row['written']} {doubt}.")
    return doubts
