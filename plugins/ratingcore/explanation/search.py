"""Finds a member by code or by name."""

from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.macros import key_of, name_words

SHOWN = 20

_SPLIT_AT_APOSTROPHES = "translate(name, '''’', '  ')"

_BY_CODE = f"""
    from players where {key_of("member_code")} = {key_of("trim($text)")}
    qualify rank() over (order by member_code != $text) = 1
"""

# 0A1 and A1 may be two members, so this is only for a code that nobody has.
_BY_CODE_WITHOUT_ZEROS = """
    from players
    where ltrim(upper(member_code), '0') = nullif(ltrim(upper(trim($text)), '0'), '')
    order by member_code
"""

# A whole name beats a part of one. Words may be cut short, and D'Angelo is also found as Angelo.
_BY_NAME = f"""
    with named as (
        select *, concat_ws(' ', last_name, first_name) as name, {name_words("name")} as words,
            words || {name_words(_SPLIT_AT_APOSTROPHES)} as pieces,
            {name_words("$text")} as asked
        from players where merged_into is null
    )
    select * exclude (name, words, pieces, asked) from named
    where len(asked) > 0 and list_bool_and(
        [list_bool_or([starts_with(piece, part) for piece in pieces]) for part in asked]
    )
    qualify rank() over (order by words != asked, not list_has_all(pieces, asked)) = 1
    order by last_name, first_name, member_code
"""


def fitting_members(
    connection: Connection, text: str, *, tries_like_codes: bool = True
) -> list[dict[str, Any]]:
    """A looser way is tried only if the one before finds nobody."""
    for query in (_BY_CODE, *[_BY_CODE_WITHOUT_ZEROS] * tries_like_codes, _BY_NAME):
        if found := database.records(connection, query, text=text):
            return found
    return []


def find_member(connection: Connection, text: str) -> dict[str, Any]:
    found = fitting_members(connection, text)
    if not found:
        raise RefusalError(f"No member has the code or name {text}.\nTry a part of the name.")
    if len(found) > 1:
        choices = [f"  {row['member_code']}  {describe(row)}" for row in found[:SHOWN]]
        raise RefusalError(
            "\n".join([f"{len(found)} members fit {text}. Give the code:", *choices])
        )
    return found[0]


def describe(member: dict[str, Any]) -> str:
    name = ", ".join(filter(None, (member["last_name"], member["first_name"]))) or "(name withheld)"
    details = ", ".join(str(member[each]) for each in ("birth_year", "club") if member[each])
    return f"{name} ({details})" if details else name
