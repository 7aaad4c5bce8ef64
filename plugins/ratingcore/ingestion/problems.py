"""The refused files that are still in the inbox."""

from dataclasses import dataclass

from ratingcore.intake.submission import Kind, Problem
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_REFUSED = """
    with present as (
        select path, arg_max_null(sha256, load_id) as sha256 from raw.paths group by path
    ),
    last_readings as (
        from raw.files qualify row_number() over (partition by sha256 order by file_id desc) = 1
    )
    select
        present.path, files.kind,
        list((severity, line, cause, remedy) order by line nulls first, cause) as problems
    from present
    inner join last_readings as files using (sha256)
    inner join raw.problems using (file_id)
    where severity = 'error' and sha256 not in (select unnest($withdrawn::varchar[]))
    group by all order by present.path
"""


@dataclass(frozen=True)
class RefusedFile:
    path: str
    kind: Kind
    problems: list[Problem]

    @property
    def blocks_publication(self) -> bool:
        """A list cannot be taken back, so it waits for every table but results."""
        return not self.kind.may_be_results

    @property
    def message(self) -> str:
        return "\n".join(problem.describe(self.path) for problem in self.problems)


def refused_files(connection: Connection) -> list[RefusedFile]:
    """But for those that were withdrawn when the models were last built."""
    if not database.scalar(
        connection, "select 1 from raw.problems where severity = 'error' limit 1"
    ):
        return []
    withdrawn = []
    if database.has_table(connection, "staging", "stg_withdrawn_files"):
        withdrawn = connection.sql("select sha256 from staging.stg_withdrawn_files").fetchall()
    return [
        RefusedFile(row["path"], Kind(row["kind"]), [Problem(*found) for found in row["problems"]])
        for row in database.records(connection, _REFUSED, withdrawn=[each for (each,) in withdrawn])
    ]
