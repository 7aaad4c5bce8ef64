"""What must change in the web office's SQLite file. Its server need not be running."""

import json
import sqlite3
from contextlib import closing
from typing import Any

from ratingcore.erasure.archive import scrub_receipt
from ratingcore.erasure.person import Person
from ratingcore.home import Home

Statement = tuple[str, list[Any]]


def account_updates(home: Home, person: Person) -> tuple[dict[str, str], list[Statement]]:
    """The new names of the person's accounts, and the statements that erase all the rest."""
    with closing(sqlite3.connect(home.accounts)) as connection:
        connection.row_factory = sqlite3.Row
        accounts, receipts, events = (
            list(map(dict, connection.execute(f"select * from web_{table}")))
            for table in ("account", "receipt", "event")
        )
    theirs = [each for each in accounts if each["member_code"] in person.codes]
    names = {each["username"]: f"erased-{each['id']}" for each in theirs}
    statements: list[Statement] = [
        (f"delete from {table}", [])
        for table in ("web_trial", "axes_accessattempt", "axes_accessfailurelog")
    ]
    for each in theirs:
        columns = "username = ?, full_name = '', email = '', password = '!', is_active = 0"
        statements.append(
            (
                f"update web_account set {columns} where id = ?",
                [names[each["username"]], each["id"]],
            )
        )
    for each in receipts:
        old = each | {name: json.loads(each[name]) for name in ("details", "files")}
        if (new := scrub_receipt(old, person, names)) != old:
            values = [
                new["sent_by"],
                json.dumps(new["details"]),
                json.dumps(new["files"]),
                each["receipt_id"],
            ]
            statements.append(
                (
                    "update web_receipt set sent_by = ?, details = ?, files = ? "
                    "where receipt_id = ?",
                    values,
                )
            )
    for each in events:
        said = [each["username"], each["subject"]]
        if (scrubbed := [names.get(text) or person.mentions.scrub(text) for text in said]) != said:
            statements.append(
                (
                    "update web_event set username = ?, subject = ? where id = ?",
                    [*scrubbed, each["id"]],
                )
            )
    return names, statements
