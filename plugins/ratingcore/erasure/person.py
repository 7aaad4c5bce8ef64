"""Who is to be erased, and what takes the place of each name, date and id.

Matching must come out the same in every replay. So what was equal stays equal, and what was alike
stays alike.
"""

import secrets
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from ratingcore.erasure.mentions import ERASED, Mentions
from ratingcore.errors import RefusalError
from ratingcore.explanation.search import describe, fitting_members
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.reading import published_tables
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.macros import key_of, name_words

# An adult in every list
_LONG_AGO = date(1930, 1, 1)
# Above all of FIDE's
_FIRST_MADE_UP_ID = 90_000_000_000

_PLAYERS = """
    create or replace temp view players as
    select members.*, merged_into from staging.stg_members as members
    inner join marts.players using (member_code)
"""

_CODES = """
    select member_code from players
    where coalesce(merged_into, member_code) in (
        select coalesce(merged_into, member_code) from players where member_code = $code
    )
    order by merged_into nulls first
"""

_REGISTERED = f"""
    select
        member_code, last_name, first_name, concat_ws(' ', last_name, first_name) as name,
        {name_words("name")} as words, birth_date, fide_id
    from raw.members
    where {key_of("member_code")} in (select {key_of("unnest")} from unnest($codes::varchar[]))
    order by file_id desc
"""

# Those who are matched to the person, and the guests who may be the person by their name.
_WRITTEN = """
    create or replace temp table written as
    with own as (from matching.member_names where member_code in (select unnest($codes)))
    select distinct
        identities.code, identities.name, identities.fide_id, identities.birth_year,
        identities.name_words, entrants.tournament_id,
        entrants.member_code is not null as is_matched,
        identities.member_code in (select unnest($codes)) is true as is_trusted,
        (
            select min(as_written.name_words) from matching.spellings as spellings
            inner join own using (name_words)
            inner join own as as_written on as_written.is_as_written
            inner join matching.spellings as registered
                on registered.is_as_written and registered.name_words = as_written.name_words
            semi join matching.spellings as respelt
                on registered.name = respelt.name and respelt.name_words = own.name_words
            where spellings.name = identities.name
        ) as registered_words
    from matching.entrants as entrants
    inner join matching.identities as identities using (identity_id)
    left join matching.doubts as doubts using (entrant_id)
    where entrants.member_code in (select unnest($codes))
        or identities.member_code in (select unnest($codes))
        or entrants.member_code is null and list_has_any(doubts.likely_members, $codes) and (
            not list_has_any(identities.members_by_id, $codes)
            or list_has_any(identities.name_words, (select flatten(list(name_words)) from own))
        )
"""

_LINKS = f"""
    select distinct decision_id, value as name, {name_words("value")} as words
    from raw.decisions as links
    where action = 'link' and (
        {key_of("member_code")} in (select {key_of("unnest")} from unnest($codes::varchar[]))
        or (words, {key_of("tournament_id")}) in (
            select (name_words, {key_of("tournament_id")}) from written
        )
    )
"""

_IDS_OF_OTHERS = """
    select fide_id from staging.stg_members
    where fide_id is not null and member_code not in (select unnest($codes))
"""


@dataclass(frozen=True)
class Person:
    codes: list[str]  # the kept one first
    register_codes: set[str]  # as the register's files spell them
    first_names: dict[str, str]  # what follows ERASED, by each name in the register
    # By the code, name, FIDE id and birth year in results
    entrants: dict[tuple[Any, ...], dict[str, Any]]
    links: dict[tuple[str, str], str]  # by the decision's id and its value
    fide_ids: dict[int, int]
    birth_date: date
    years_moved: int
    mentions: Mentions


def find_member(connection: Connection, member: str) -> dict[str, Any]:
    """In the register itself, which also has the names that are suppressed."""
    connection.execute(_PLAYERS)
    found = fitting_members(connection, member, tries_like_codes=False)
    if len(found) != 1:
        choices = "".join(f"\n  {row['member_code']}  {describe(row)}" for row in found[:20])
        raise RefusalError(f"{len(found)} members fit {member}. Give the code.{choices}")
    return found[0]


def find_person(home: Home, connection: Connection, member: str) -> Person:
    """All that is loaded must be cleaned."""
    found = find_member(connection, member)
    codes = database.frame(connection, _CODES, code=found["member_code"])["member_code"].to_list()
    registered = database.records(connection, _REGISTERED, codes=codes)
    connection.execute(_WRITTEN, {"codes": codes})
    written = database.records(connection, "from written order by all")
    links = database.records(connection, _LINKS, codes=codes)

    alike = [row["words"] for row in registered]
    alike += [row["registered_words"] or row["name_words"] for row in written if row["is_trusted"]]
    first_names = {
        words: f"{codes[0]} n{'x' * place}"
        for place, words in enumerate(dict.fromkeys(tuple(each or ()) for each in alike))
    }
    respelt = {tuple(row["name_words"] or ()): row["registered_words"] for row in written}
    unlike: dict[tuple[str, ...], str] = {}

    def new_name(given: list[str] | None) -> str | None:
        words = tuple(given or ())
        words = words if words in first_names else tuple(respelt.get(words) or words)
        if words in first_names:
            return f"{ERASED}, {first_names[words]}" if words else None
        return unlike.setdefault(words, f"(withheld) w{secrets.token_hex(4)}") if words else None

    others = set(database.frame(connection, _IDS_OF_OTHERS, codes=codes)["fide_id"])
    # A national report has the member code in the place of the FIDE id.
    stated = {
        row["fide_id"]
        for row in written
        if row["is_matched"] and str(row["fide_id"]) not in {code.lstrip("0") for code in codes}
    }
    ids = ({row["fide_id"] for row in registered} | stated - others) - {None}
    fide_ids = {each: _FIRST_MADE_UP_ID + secrets.randbelow(10**9) for each in ids}

    births = [row["birth_date"] for row in registered if row["birth_date"]]
    birth_date = _least_telling_birth_date(home, codes, births[0] if births else None)
    years = [each.year for each in births] or [
        row["birth_year"] for row in written if row["birth_year"]
    ]
    years_moved = birth_date.year - years[0] if years else 0
    entrants = {
        (row["code"], row["name"], row["fide_id"], row["birth_year"]): {
            "name": new_name(row["name_words"]),
            "birth_year": row["birth_year"] and row["birth_year"] + years_moved,
        }
        for row in written
    }
    names = [row["name"] for row in (*registered, *written, *links) if row["name"]]
    return Person(
        codes,
        {row["member_code"] for row in registered},
        {row["name"]: first_names[tuple(row["words"])] for row in registered},
        entrants,
        {
            (row["decision_id"], row["name"]): str(new_name(row["words"]))
            for row in links
            # Results with no names are linked by code.
            if any(letter.isalpha() for letter in row["name"])
        },
        fide_ids,
        birth_date,
        years_moved,
        Mentions(names, births, fide_ids),
    )


def _least_telling_birth_date(home: Home, codes: list[str], true: date | None) -> date:
    """The earliest that gives each published K. It tells no more than those do."""
    current, earliest = release.published(home), _LONG_AGO
    query = "select list_id, k_reason from rating_history where member_code in (select unnest(?))"
    for series, settings in parse_series(current.rulebook).items() if current and true else ():
        with published_tables(home, series) as connection:
            listed = connection.execute(query, [codes]).fetchall()
        for list_id, k_reason in listed:
            rating_list = settings.series.lists.parse(list_id)
            start = rating_list.period_start
            age = settings.rulebook.on(start).junior_age
            if settings.series.regulation == "fse" and k_reason == "junior":
                earliest = max(earliest, start.replace(start.year - age) + timedelta(1))
            elif (
                settings.series.regulation == "fide"
                and true
                and rating_list.year - true.year <= age
            ):
                earliest = max(earliest, date(rating_list.year - age, 1, 1))
    return earliest
