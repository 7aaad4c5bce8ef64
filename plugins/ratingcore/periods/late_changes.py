"""Changes that reopen nothing, but would have mattered to a published list (Art. 2.4)."""

import json
from typing import Any

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods.regulation import regulation_of
from ratingcore.rating import ledger
from ratingcore.rating.coefficient import days, is_junior
from ratingcore.rulebook import GATE_SETTINGS, Rulebook
from ratingcore.warehouse import database, macros, run
from ratingcore.warehouse.database import Connection

_PUBLISHED_RULES = """
    select list_id, rules from sealed.periods
    where list_id = period_id and not is_opening and list_id <= $through order by list_id
"""

# Those whose K went by their age in a period in which they played, if their birth date has changed.
_K_BY_AGE = """
    with changed as (
        select {key} as code_key from raw.members
        group by code_key having min(hash(birth_date)) != max(hash(birth_date))
    )
    select standings.list_id, member_code, standings.k_reason, members.birth_date
    from sealed.standings as standings
    inner join (from staging.stg_members semi join changed using (code_key)) as members
        using (member_code)
    where standings.list_id <= $through and standings.period_games > 0
        and standings.k_reason in ('junior', 'adult')
"""


def late_changes(
    connection: Connection, rulebook: Rulebook[Any], published_through: str
) -> pl.DataFrame:
    series, recorded_rules = run.series(connection), regulation_of(connection).recorded_rules
    published = {
        series.lists.parse(row["list_id"]): recorded_rules(connection, row["rules"])
        for row in database.records(connection, _PUBLISHED_RULES, through=published_through)
    }
    if series.regulation != "fse":
        return _changed_rules(published, rulebook)
    query = _K_BY_AGE.format(key=macros.key_of("member_code"))
    by_age = database.frame(connection, query, through=published_through)
    return pl.concat([_changed_rules(published, rulebook), _changed_ages(published, by_age)])


def _changed_rules(published: dict[RatingList, Any], rulebook: Rulebook[Any]) -> pl.DataFrame:
    changes = [
        (name, json.dumps(value, default=str), rating_list.id)
        for rating_list, rules in published.items()
        for name, value in rulebook.on(rating_list.period_start)
        if value != getattr(rules, name) and not name.startswith(GATE_SETTINGS)
    ]
    schema = dict.fromkeys(("name", "value", "list_id"), pl.String)
    settings = (
        pl.DataFrame(changes, schema, orient="row")
        .group_by("name", "value")
        .agg(first=pl.col("list_id").min(), last=pl.col("list_id").max())
    )
    message = pl.format(
        "The rulebook now sets {} to {} for lists {} to {}, which were published under another "
        "value and stand. If it is meant from now on, put it under a [from.DATE] heading.",
        "name",
        "value",
        "first",
        "last",
    )
    return ledger.notices(
        settings, "rulebook_changed", pl.format("{}={}", "name", "value"), message
    )


def _changed_ages(published: dict[RatingList, Any], by_age: pl.DataFrame) -> pl.DataFrame:
    misjudged = []
    for (list_id,), rows in by_age.group_by("list_id"):
        rating_list = RatingList.parse(list_id)
        juniors = is_junior(
            days(rows["birth_date"]), rating_list.period_start, published[rating_list]
        )
        misjudged.append(rows.filter((pl.col("k_reason") == "junior") != pl.Series(juniors)))
    members = pl.concat([by_age.clear(), *misjudged]).group_by("member_code").agg(pl.min("list_id"))
    message = pl.format(
        "By the birth date now in the register, member {} would have had another K from list {}. "
        "The lists stand; an adjust decision can make up for it.",
        "member_code",
        "list_id",
    )
    return ledger.notices(members, "birth_date_changed", "", message)
