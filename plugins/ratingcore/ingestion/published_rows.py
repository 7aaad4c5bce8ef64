"""Refuses a table that would rewrite what a published list rests on."""

from dataclasses import replace

import polars as pl

from ratingcore.intake.submission import SCHEMAS, Kind, Problem, Submission
from ratingcore.series import FSE
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection, quoted
from ratingcore.warehouse.macros import key_of

SHOWN = 10
GUARDED = (Kind.OPENING, Kind.DECISIONS)

_WITHDRAWN = """
    from sealed.withdrawn_rows where list_id in (
        $published_through, (select list_id from sealed.periods where is_opening)
    )
"""


def guard_published_rows(
    connection: Connection,
    submission: Submission,
    published_through: str,
    series: str = FSE.name,
    first_series: str = FSE.name,
) -> Submission:
    """The submission, refused if it changes the opening list or a decision that took effect."""
    if not published_through or submission.is_refused or submission.kind not in GUARDED:
        return submission
    if submission.kind == Kind.OPENING:
        rows = submission.rows.filter(pl.col("series").fill_null(first_series) == series)
        is_own = f"coalesce(series, {quoted(first_series)}) = {quoted(series)}"
        with database.registered(connection, "arriving", rows):
            problems = _opening_problems(connection, published_through, is_own)
    else:
        with database.registered(connection, "arriving", submission.rows):
            problems = _decision_problems(connection, published_through)
    return replace(submission, problems=(*submission.problems, *problems))


def _changed_rows(kind: Kind, id_column: str, is_published: str, is_own: str = "true") -> str:
    """A query for the arriving rows that differ from the stored ones of their key."""
    differs = " or ".join(
        " is distinct from ".join(key_of(f"{of}.{name}::varchar") for of in ("arriving", "stored"))
        for name in SCHEMAS[kind]
        if name not in ("line", "reason") and (kind, name) != (Kind.OPENING, "series")
    )
    return f"""
        with stored as (
            select * from raw.{kind} inner join raw.files using (file_id)
            anti join ({_WITHDRAWN}) using (file_id, line)
            where {is_own}
            qualify row_number() over (partition by {key_of(id_column)} order by file_id desc) = 1
        )
        select arriving.line, arriving.{id_column} as id
        from arriving
        left join stored on {key_of(f"arriving.{id_column}")} = {key_of(f"stored.{id_column}")}
        where ({differs}) and ({is_published})
        order by arriving.line limit {SHOWN}
    """


def _opening_problems(connection: Connection, published_through: str, is_own: str) -> list[Problem]:
    query = _changed_rows(Kind.OPENING, "member_code", "true", is_own)
    return [
        Problem(
            "error",
            row["line"],
            f"The opening list cannot change once {published_through} is published, "
            f"and member {row['id']} differs.",
            "Put the earlier file back or withdraw this one, "
            "and file an adjust or introduce decision.",
        )
        for row in database.records(connection, query, published_through=published_through)
    ]


def _decision_problems(connection: Connection, published_through: str) -> list[Problem]:
    took_effect = f"""
        {key_of("stored.decision_id")} in (
            select {key_of("decision_id")} from (
                select decision_id, list_id from sealed.decisions where lapsed_because is null
                union all select decision_id, list_id from sealed.bookings
                union all select unnest(decision_ids), list_id from sealed.tournaments
            )
            where list_id <= $published_through
        )
        or stored.action in ('move', 'confirm', 'waive') and {key_of("stored.tournament_id")} in (
            select {key_of("tournament_id")} from (
                select tournament_id, list_id from sealed.tournaments
                union all select tournament_id, list_id from sealed.penalties
            )
            inner join sealed.periods using (list_id)
            where list_id <= $published_through and loaded_through >= stored.load_id
        )
    """
    query = _changed_rows(Kind.DECISIONS, "decision_id", took_effect)
    return [
        Problem(
            "error",
            row["line"],
            f"Decision {row['id']} has taken effect and cannot be edited.",
            "Put its row back as it was, revoke it, and file a new decision.",
        )
        for row in database.records(connection, query, published_through=published_through)
    ]
