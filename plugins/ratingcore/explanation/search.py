"""Finds a member by code or by name."""

from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

SHOWN = 20

_SEARCH_WORDS = r"""
    create or replace temp macro search_words(name) as list_sort(regexp_extract_all(
        regexp_replace(replace(strip_accents(lower(name)), 'ß', 'ss'), '([aou])e', '\1', 'g'),
        '[\p{L}\p{N}]+'
    ))
"""

_BY_CODE = """
    from players where ltrim(upper(member_code), '0') = ltrim(upper(trim($text)), '0')
    qualify rank() over (order by member_code != $text) = 1
"""

# A whole name beats a part of one, and a name's words may be cut short.
_BY_NAME = """
    with named as (
        select *, search_words(concat_ws(' ', last_name, first_name)) as words,
            search_words($text) as asked
        from players where merged_into is null
    )
    select * exclude (words, asked) from named
    where len(asked) > 0 and list_bool_and(
        [list_bool_or([starts_with(word, part) for word in words]) for part in asked]
    )
    qualify rank() over (order by words != asked, not list_has_all(words, asked)) = 1
    order by last_name, first_name, member_code
"""


def define_search_words(connection: Connection) -> None:
    """`search_words(name)` is the same in any case, order and accents."""
    connection.execute(_SEARCH_WORDS)


def find_member(connection: Connection, text: str) -> dict[str, Any]:
    define_search_words(connection)
    found = database.records(connection, _BY_CODE, text=text) or database.records(
        connection, _BY_NAME, text=text
    )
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
