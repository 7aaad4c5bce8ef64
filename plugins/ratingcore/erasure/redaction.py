"""A file as read, with the person's names, birth dates and ids replaced."""

from dataclasses import replace
from datetime import date
from typing import Any

import polars as pl

from ratingcore.erasure.mentions import ERASED
from ratingcore.erasure.person import Person
from ratingcore.intake.fide_players import FideList
from ratingcore.intake.submission import Kind, Submission

_FREE_TEXT = {
    Kind.TOURNAMENTS: ("name", "director", "arbiter", "city", "results_file"),
    Kind.DECISIONS: ("reason",),
}
_AS_WRITTEN = ("code", "name", "fide_id", "birth_year")


def redact(submission: Submission, person: Person) -> Submission:
    scrub, header = person.mentions.scrub, submission.header
    said: dict[str, Any] = {
        name: text and scrub(text)
        for name in ("name", "arbiter", "city")
        for text in [getattr(header, name)]
    }
    return replace(
        submission,
        # No row of a refused file is ever stored.
        rows=submission.rows if submission.rows.is_empty() else _rows(submission, person),
        unrated=_with_new_ids(submission.unrated, person),
        problems=tuple(replace(each, cause=scrub(each.cause)) for each in submission.problems),
        header=replace(header, **said),
    )


def differs(one: Submission, other: Submission) -> bool:
    return not (
        one.rows.equals(other.rows)
        and one.unrated.equals(other.unrated)
        and (one.problems, one.header) == (other.problems, other.header)
    )


def redact_fide_list(listed: FideList, person: Person) -> FideList:
    is_theirs = pl.col("fide_id").is_in(list(person.fide_ids))
    players = listed.players.with_columns(pl.when(~is_theirs).then(pl.col("name", "birth_year")))
    return replace(listed, players=_with_new_ids(players, person))


def _rows(submission: Submission, person: Person) -> pl.DataFrame:
    rows, kind = submission.rows, submission.kind
    if kind == Kind.RESULTS:
        for colour in ("white", "black"):
            rows = _entrants(rows, colour, person)
    elif kind == Kind.MEMBERS:
        rows = _register(rows, person)
    elif kind == Kind.DECISIONS:
        values = [
            person.links.get((decision_id, value), value)
            if action == "link"
            else person.mentions.scrub(value)
            if action == "withdraw" and value
            else value
            for decision_id, action, value in rows.select("decision_id", "action", "value").rows()
        ]
        rows = rows.with_columns(value=pl.Series(values, dtype=pl.String))
    for name in _FREE_TEXT.get(kind, ()):
        texts = rows[name].drop_nulls().unique()
        rows = rows.with_columns(
            pl.col(name).replace({each: person.mentions.scrub(each) for each in texts})
        )
    return _with_new_ids(rows, person)


def _with_new_ids(rows: pl.DataFrame, person: Person) -> pl.DataFrame:
    columns = [name for name in rows.columns if name.endswith("fide_id")]
    return rows.with_columns(pl.col(name).replace(person.fide_ids) for name in columns)


def _entrants(games: pl.DataFrame, colour: str, person: Person) -> pl.DataFrame:
    columns = [f"{colour}_{name}" for name in _AS_WRITTEN]
    schema = {name: games.schema[name] for name in columns} | {
        "new_name": pl.String(),
        "new_year": pl.Int32(),
    }
    theirs = pl.DataFrame(
        [(*written, new["name"], new["birth_year"]) for written, new in person.entrants.items()],
        schema,
        orient="row",
    ).with_columns(is_theirs=True)
    joined = games.join(theirs, on=columns, how="left", nulls_equal=True, maintain_order="left")
    return joined.with_columns(
        pl.when("is_theirs").then(new).otherwise(f"{colour}_{name}").alias(f"{colour}_{name}")
        for name, new in (("name", "new_name"), ("birth_year", "new_year"))
    ).select(games.columns)


def _register(members: pl.DataFrame, person: Person) -> pl.DataFrame:
    def moved(day: date | None) -> date | None:
        return day and person.birth_date.replace(year=day.year + person.years_moved)

    rows = (
        members.to_dicts()
        if members["member_code"].is_in(list(person.register_codes)).any()
        else None
    )
    for row in (each for each in rows or () if each["member_code"] in person.register_codes):
        name = " ".join(filter(None, (row["last_name"], row["first_name"])))
        # The rows of a refused file have no counterpart in the register.
        first_name = person.first_names.get(name, person.codes[0])
        row.update(last_name=ERASED, first_name=first_name, birth_date=moved(row["birth_date"]))
    return pl.DataFrame(rows, members.schema) if rows else members
