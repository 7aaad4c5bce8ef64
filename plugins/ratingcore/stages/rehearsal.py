"""What a table would change: the open lists are rated on a copy, without it and with it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path

import polars as pl

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.ingestion import receipts
from ratingcore.ingestion.arrivals import archive_sent
from ratingcore.ingestion.receipts import Receipt
from ratingcore.intake.submission import Problem
from ratingcore.progress import Progress, silently
from ratingcore.publish import release, swap
from ratingcore.series_settings import parse_series, series_names
from ratingcore.stages import access
from ratingcore.stages.applying import apply_loads, loaded_through
from ratingcore.stages.clean import clean
from ratingcore.stages.load import circumstances
from ratingcore.stages.rate import rate
from ratingcore.warehouse import database, models, snapshot
from ratingcore.warehouse.database import Connection, Excerpt

SHOWN = 100

_NAME = "concat_ws(', ', last_name, first_name)"

# Each has the columns that say what a row is about, and then what may change as `value`.
_OF_EACH_SERIES = {
    "ratings": """
        select member_code, case
            when merged_into is not null then '→ ' || merged_into
            when status = 'listed' then rating::varchar when status = 'struck' then status
        end as value
        from sealed.standings where list_id = (select max(list_id) from sealed.periods)
    """,
    "tournaments": """
        select tournament_id, list(
            {'list_id': list_id, 'status': status, 'reason': reason, 'games': counted_games}
            order by list_id
        ) as value
        from marts.tournaments group by all
    """,
    "fees": """
        select tournament_id, sum(amount_chf) as value
        from (from marts.fees union all by name from marts.fines) group by all
    """,
    "review_items": "select message, true as value from marts.review_items where is_open",
}
_OF_ALL_SERIES = {
    "register": f"""
        unpivot (
            select
                member_code, {_NAME} as name, birth_date::varchar as birth_date, sex, club,
                fide_id::varchar as fide_id, is_licensed::varchar as licensed,
                member_from::varchar as member_from, member_until::varchar as member_until,
                if(member_code in (select member_code from marts.players where is_suppressed),
                    'true', null) as suppressed
            from staging.stg_members
        ) on columns(* exclude (member_code)) into name field value value
    """,
    "foreign_ratings": """
        select member_code, source, arg_max(rating, valid_from) as value
        from staging.stg_foreign_ratings
        inner join staging.stg_members on rating_holder = member_code
        where valid_until = '9999-12-31' group by all
    """,
}

_PROBLEMS = """
    select path, severity, line, cause, remedy
    from raw.problems inner join raw.files using (file_id)
    where load_id = $id order by file_id, severity, line
"""


@dataclass(frozen=True)
class Effect:
    problems: list[tuple[str, Problem]]  # by file. With an error, it would be refused
    # By topic, the rows whose value differs `before` and `after`
    changes: dict[str, Excerpt] = field(default_factory=dict)
    last_lists: dict[str, str] = field(default_factory=dict)  # whose ratings are compared
    # Why no list could be made
    blocked_before: str | None = None
    blocked_after: str | None = None

    @property
    def is_refused(self) -> bool:
        return any(problem.severity == "error" for _, problem in self.problems)


def rehearse(home: Home, file: Path, today: date, progress: Progress = silently) -> Effect:
    """It counts all that has a receipt, loaded or not. The gate is not asked."""
    rulebook = home.rulebook_text()
    last = {
        name: own.capped(own.series.lists.holding(today))
        for name, own in parse_series(rulebook).items()
    }

    def outcome(copy: Home) -> dict[str, pl.DataFrame] | str:
        with access.warehouse(copy) as connection:
            run_id = clean(copy, today, rulebook, reuse_models=models.are_current(connection))
            try:
                rate(copy, run_id, last)
            except RefusalError as refusal:
                return str(refusal).partition("\nThe report is")[0]
            return _facts(copy, connection, list(last))

    tried = Receipt("unsent", "", f"{today}T00:00+00:00", "table", files=[file.name])
    progress("Reading files", 0, 3)
    with _copy_of(home) as without, _twin_of(without) as with_it:
        load_id = _load(with_it, file.parent, tried)
        with access.warehouse(with_it) as connection:
            problems = [
                (row.pop("path").removeprefix(tried.path_of("")), Problem(**row))
                for row in database.records(connection, _PROBLEMS, id=load_id)
            ]
        if (effect := Effect(problems)).is_refused:
            return effect
        progress("Rating", 1, 3)
        with ThreadPoolExecutor(2) as pool:
            before, after = pool.map(outcome, (without, with_it))
    ids = {name: each.id for name, each in last.items()}
    if isinstance(before, str) or isinstance(after, str):
        blocked = (each if isinstance(each, str) else None for each in (before, after))
        return Effect(problems, {}, ids, *blocked)
    return Effect(problems, {topic: _changes(before[topic], after[topic]) for topic in after}, ids)


@contextmanager
def _copy_of(home: Home) -> Iterator[Home]:
    home.cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="rehearsal-", dir=home.cache) as root:
        copy, series = Home(Path(root), is_replay=True), series_names(home.rulebook_text())
        copy.rulebook.write_text(home.rulebook_text(), encoding="utf-8")
        if stored := snapshot.path_of(home):
            shutil.copyfile(stored, copy.warehouse)
            files = home.archive / "files"
            if files.exists():
                shutil.copytree(files, copy.archive / files.name, copy_function=os.symlink)
        for name in series[1:]:
            if further := snapshot.path_of(home, name):
                copy.warehouse_of_further(name).parent.mkdir(parents=True)
                shutil.copyfile(further, copy.warehouse_of_further(name))
        if current := release.published(home):
            # Its record is all that a run reads of it before the build.
            release.write(copy.releases / current.release_id, current)
            swap.point_to(copy, current.release_id)
        with access.warehouse(copy) as connection:
            loaded = connection.sql("select receipt_id from raw.receipts").fetchall()
            for receipt in receipts.waiting(home.inbox, {each for (each,) in loaded}):
                _load(copy, home.inbox / receipt.path_of(""), receipt)
        yield copy


@contextmanager
def _twin_of(copy: Home) -> Iterator[Home]:
    """Of the same moment, so that what came in between is not taken for the table's effect."""
    with tempfile.TemporaryDirectory(prefix="rehearsal-", dir=copy.root.parent) as root:
        shutil.copytree(copy.root, root, symlinks=True, dirs_exist_ok=True)
        yield Home(Path(root), is_replay=True)


def _load(copy: Home, folder: Path, receipt: Receipt) -> int:
    with access.warehouse(copy) as connection:
        facts, number = circumstances(copy), loaded_through(connection) + 1
        changes = archive_sent(copy, folder, receipt, facts["series"])
        entry = {"number": number, "at": receipt.sent_at, "receipt": asdict(receipt)}
        apply_loads(copy, connection, [entry | facts | {"changes": changes}])
    return number


def _facts(copy: Home, first: Connection, series: list[str]) -> dict[str, pl.DataFrame]:
    found: dict[str, list[pl.DataFrame]] = {topic: [] for topic in _OF_EACH_SERIES}
    for name in series:
        with access.series_warehouse(copy, first, series[0], name) as connection:
            for topic, query in _OF_EACH_SERIES.items():
                rows = database.frame(connection, query)
                found[topic].append(
                    rows if topic == "review_items" else rows.with_columns(series=pl.lit(name))
                )
    facts = {topic: pl.concat(frames) for topic, frames in found.items()}
    facts["review_items"] = facts["review_items"].unique()
    return facts | {topic: database.frame(first, query) for topic, query in _OF_ALL_SERIES.items()}


def _changes(before: pl.DataFrame, after: pl.DataFrame) -> Excerpt:
    about = [name for name in after.columns if name != "value"]
    rows = (
        before.rename({"value": "before"})
        .join(after.rename({"value": "after"}), on=about, how="full", coalesce=True)
        .filter(pl.col("before").ne_missing(pl.col("after")))
        # What was known and changes matters more than what is new.
        .sort(pl.col("before").is_null(), *about)
    )
    return Excerpt(rows.head(SHOWN).to_dicts(), rows.height)
