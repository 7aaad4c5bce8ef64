"""One of our lists beside FIDE's or anybody's: who differs, by how much, and why."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from ratingcore.administration.compare_causes import CAUSES, Evidence, with_causes
from ratingcore.administration.compare_lists import LoadedList, figures, loaded_lists, read_safely
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.intake.fide_players import FideList
from ratingcore.intake.rating_table import RatingTable, read_ratings
from ratingcore.intake.tables.keys import as_key
from ratingcore.lists import RatingList
from ratingcore.publish import release
from ratingcore.publish.reading import require_list, require_series
from ratingcore.publish.release import Release
from ratingcore.rating.standings import is_member_in, kept_code
from ratingcore.series import SERIES, Series
from ratingcore.series_settings import parse_series
from ratingcore.warehouse import database, formats
from ratingcore.warehouse.database import Connection

COLUMNS = (
    *("member_code", "fide_id", "name", "status", "ours", "theirs", "difference", "our_games"),
    *("their_games", "cause", "tournament_id", "detail"),
)
_THEIRS = pl.Schema(
    {
        "line": pl.Int32,
        "member_code": pl.String,
        "fide_id": pl.Int64,
        "name": pl.String,
        "rating": pl.Int64,
        "previous_rating": pl.Int64,
        "games": pl.Int64,
    }
)
_OURS = Path(__file__).with_name("compare_ours.sql")
# The ledger has the K after the limit for a busy month, which a trial applies again.
_SIDES = """
    select
        ledger.list_id, member_code, tournament_id, opponent_rating::bigint as opponent_rating,
        (2 * score)::bigint as half_points, (100 * points)::bigint as hundredths,
        if(ledger.k = $k_limit // count(*) over (partition by ledger.list_id, member_code),
            greatest(ledger.k, before.k), ledger.k)::bigint as k,
        starts.own_rating, events.start_date, events.start_date >= $period_start as starts_in_period
    from rating_ledger as ledger
    left join (
        select list_id, tournament_id, member_code, max(rating) as own_rating
        from start_ratings where list_id between $before and $after group by all
    ) as starts using (list_id, tournament_id, member_code)
    left join (
        select tournament_id, min(start_date) as start_date from tournaments group by all
    ) as events using (tournament_id)
    left join (select member_code, k from rating_history where list_id = $before) as before
        using (member_code)
    where kind = 'game' and ledger.list_id between $before and $after
"""
# An event at another rate of play belongs to another series, with them too.
_UNCOUNTED = """
    select
        member_code, tournament_id as uncounted_event, count(*) as uncounted_games,
        if(verdict = 'tournament_not_accepted', coalesce(reason, verdict), verdict) as why
    from game_verdicts
    left join (select list_id, tournament_id, reason from tournaments)
        using (list_id, tournament_id)
    where list_id = $list_id and verdict not in ('rated', 'qualifying', 'forfeit')
        and reason is distinct from 'other_rate_of_play'
    group by all
"""
_ours, _theirs = pl.col("ours"), pl.col("theirs")


@dataclass(frozen=True)
class Comparison:
    series: str
    list_id: str
    is_draft: bool
    source: str  # the other list's file
    equal: int
    differences: pl.DataFrame  # with the COLUMNS, the largest first
    events: pl.DataFrame  # `tournament_id`, `name`, `cause` and `players`, if those are several
    warnings: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        found = self.differences["status"]
        unequal = ("differs", "only_ours", "only_theirs")
        return {"equal": self.equal} | {each: int((found == each).sum()) for each in unequal}

    @property
    def causes(self) -> dict[str, int]:
        found = dict(self.differences["cause"].value_counts().rows())
        return {cause: found[cause] for cause in CAUSES if cause in found}

    def as_json(self) -> dict[str, Any]:
        named = ("series", "list_id", "is_draft", "source", "counts", "causes", "warnings")
        return {name: getattr(self, name) for name in named} | {
            "events": self.events.to_dicts(),
            "differences": self.differences.to_dicts(),
        }


@dataclass(frozen=True)
class _Other:
    source: str
    list_id: str
    rows: pl.DataFrame
    is_fides: bool = False
    loaded: dict[str, LoadedList] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def compare(
    home: Home, file: Path | None, list_id: str | None, series: str | None, is_draft: bool
) -> Comparison:
    folder, ours = _release(home, is_draft)
    own = require_series(ours, series)
    read = None
    if file:
        if not file.is_file():
            raise RefusalError(f"There is no file {file}.\nName the list to compare with.")
        read = read_safely(read_ratings, file, file.name, own.name, tuple(ours.parts))
    if not isinstance(read, RatingTable):
        own = _fide_series(ours, series, read)
    with database.connect(folder / release.DATABASE, read_only=True) as connection:
        connection.execute(f"use {ours.schema_of(own.name)}")
        if file and isinstance(read, RatingTable):
            other = _from_table(connection, file.name, read, list_id)
        else:
            fide_ids = database.frame(connection, "select fide_id from players")["fide_id"]
            loaded = loaded_lists(home, own, fide_ids)
            if file and isinstance(read, FideList):
                other = _from_fide_file(connection, file.name, read, list_id, own, loaded)
            else:
                other = _from_loaded(connection, loaded, list_id, own)
        return _compared(connection, ours, own, other, is_draft)


def _release(home: Home, is_draft: bool) -> tuple[Path, Release]:
    formats.require_known(home)
    if not is_draft:
        folder = release.published_database(home).parent
        return folder, release.read(folder)
    if draft := release.waiting_draft(home):
        return home.releases / draft.release_id, draft
    raise RefusalError("No draft is waiting.\nMake one with `ratingcore run --draft`.")


def _fide_series(ours: Release, named: str | None, read: FideList | None) -> Series:
    """With none named, the first series that FIDE's list can be compared with."""
    names = [named] if named else list(ours.parts)
    names = [name for name in names if SERIES[name].regulation == "fide"]
    if not names:
        raise RefusalError(
            f"The series {named or ours.first_series} is not FIDE's, so FIDE has no list of it.\n"
            "Name a table of codes and ratings to compare with, or one of FIDE's series."
        )
    if read is None:
        return SERIES[names[0]]
    if covered := [name for name in names if name in read.series]:
        return SERIES[covered[0]]
    raise RefusalError(
        f"This FIDE list has the ratings of {' and '.join(read.series)}, and none of "
        f"{' or '.join(names)}.\nName the list of that series, or the combined one."
    )


def _from_table(connection: Connection, name: str, table: RatingTable, asked: str | None) -> _Other:
    named = table.rows["list_id"].drop_nulls().unique().sort().to_list()
    list_id = require_list(connection, asked or max(named, default=None))
    rows, warnings = table.rows, table.warnings
    if len(named) > 1:
        if list_id not in named:
            raise RefusalError(f"{name} has no list {list_id}.\nIt has {', '.join(named)}.")
        rows = rows.filter(list_id=list_id)
    elif named and named != [list_id]:
        warnings += (f"{name} is of list {named[0]}, and is compared with our {list_id}.",)
    return _Other(name, list_id, rows, warnings=warnings)


def _from_fide_file(
    connection: Connection,
    name: str,
    read: FideList,
    asked: str | None,
    series: Series,
    loaded: dict[str, LoadedList],
) -> _Other:
    month = f"{read.month:%Y-%m}" if read.month else None
    list_id = require_list(connection, asked or month)
    warnings: tuple[str, ...] = ()
    if month != list_id and (month or not asked):
        says = f"is FIDE's list of {month}" if month else "names no month"
        warnings = (f"{name} {says}, and is compared with our {list_id}.",)
    return _Other(name, list_id, figures(read.players, series), True, loaded, warnings)


def _from_loaded(
    connection: Connection, loaded: dict[str, LoadedList], asked: str | None, series: Series
) -> _Other:
    last = require_list(connection, asked)
    months = sorted(month for month in loaded if month == last or (month < last and not asked))
    if not months:
        there = f" Loaded are {', '.join(sorted(loaded))}." if loaded else ""
        raise RefusalError(
            f"No FIDE list of {series.name} is loaded for {'' if asked else 'our lists up to '}"
            f"{last}.{there}\nPut it into the inbox and load it, or name its file."
        )
    list_id = require_list(connection, months[-1])
    warnings = tuple(
        f"FIDE's list of {month} is loaded too, but we have no list of that month yet."
        for month in sorted(loaded)
        if month > last and not asked
    )
    return _Other(loaded[list_id].name, list_id, loaded[list_id].players, True, loaded, warnings)


def _compared(
    connection: Connection, ours: Release, series: Series, other: _Other, is_draft: bool
) -> Comparison:
    rating_list = series.lists.parse(other.list_id)
    members = database.frame(connection, _OURS.read_text("utf-8"), list_id=rating_list.id)
    theirs = _matched(other.rows, members)
    if other.is_fides:
        theirs = theirs.drop_nulls("member_code")
    is_repeated = pl.col("member_code").is_not_null() & ~pl.col("member_code").is_first_distinct()
    warnings = other.warnings + tuple(
        f"{other.source} has member {code} twice. The row with {rating or 'no rating'} is left out."
        for code, rating in theirs.filter(is_repeated).select("member_code", "rating").rows()
    )
    players = _side_by_side(members, theirs.filter(~is_repeated), other, rating_list)
    unequal = with_causes(players, _evidence(connection, ours, series, other, members))
    status = (
        pl.when(_theirs.is_null())
        .then(pl.lit("only_ours"))
        .when(_ours.is_null())
        .then(pl.lit("only_theirs"))
        .otherwise(pl.lit("differs"))
    )
    differences = (
        unequal.with_columns(status=status, member_code=pl.coalesce("member_code", "written_code"))
        .sort("status", -pl.col("difference").abs(), "member_code", "fide_id", nulls_last=True)
        .select(COLUMNS)
    )
    equal = players.height - differences.height
    events = _events(connection, differences)
    return Comparison(
        series.name, rating_list.id, is_draft, other.source, equal, differences, events, warnings
    )


def _matched(rows: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Their rows under our codes: by the code, else by the FIDE id. A merged code's come last."""
    rows = pl.concat([_THEIRS.to_frame(), rows], how="diagonal_relaxed").select(*_THEIRS)
    known = members.sort(_ours.is_null(), pl.col("merged_into").is_not_null(), "member_code")
    by_code = known.select(key=as_key("member_code"), by_code="member_code")
    by_id = known.select("fide_id", by_id="member_code")
    return (
        rows.with_columns(key=as_key("member_code"), written_code="member_code")
        .join(by_code.unique("key", keep="first"), on="key", how="left")
        .join(by_id.unique("fide_id", keep="first"), on="fide_id", how="left")
        .with_columns(found=pl.coalesce("by_code", "by_id"))
        # A code that is on this list was merged only later.
        .with_columns(member_code=kept_code(members.filter(_ours.is_null()), "found"))
        .sort(pl.col("rating").is_null(), pl.col("member_code") != pl.col("found"), "line")
    )


def _side_by_side(
    members: pl.DataFrame, theirs: pl.DataFrame, other: _Other, rating_list: RatingList
) -> pl.DataFrame:
    """Everyone who is rated on either list."""
    if before := other.loaded.get(rating_list.shifted(-1).id):
        earlier = before.players.select("fide_id", previous_rating="rating")
        theirs = theirs.drop("previous_rating").join(earlier, on="fide_id", how="left")
    theirs = theirs.select(
        "member_code",
        "line",
        "written_code",
        their_id="fide_id",
        their_name="name",
        theirs="rating",
        their_previous="previous_rating",
        their_games="games",
    )
    # Our list's files leave out who has left, and FIDE's has those who had not joined yet.
    has_left = (pl.col("member_until") < rating_list.publication_date).fill_null(False)
    is_outsider = has_left | ~is_member_in(rating_list)
    players = (
        members.join(theirs, on="member_code", how="full", coalesce=True)
        .filter(_ours.is_not_null() | _theirs.is_not_null())
        .filter(~(is_outsider & (_theirs.is_null() | (_ours.is_null() & other.is_fides))))
        .with_columns(
            difference=_theirs - _ours,
            fide_id=pl.when("is_suppressed")
            .then(None)
            .otherwise(pl.coalesce("fide_id", "their_id")),
            name=pl.when(pl.col("member_code").is_null()).then("their_name").otherwise("name"),
        )
    )
    if other.is_fides or _counts_the_period(players):
        return players
    return players.with_columns(their_games=pl.lit(None, pl.Int64))


def _counts_the_period(players: pl.DataFrame) -> bool:
    """A table's games may be those of a whole career. Then few have the number that we have."""
    both = players.filter(pl.col("difference").is_not_null(), pl.col("their_games").is_not_null())
    return 2 * int((both["their_games"] == both["our_games"]).sum()) > both.height


def _evidence(
    connection: Connection, ours: Release, series: Series, other: _Other, members: pl.DataFrame
) -> Evidence:
    rating_list = series.lists.parse(other.list_id)
    rules = parse_series(ours.rulebook)[series.name].rulebook.on(rating_list.period_start)
    before, after = rating_list.shifted(-1).id, rating_list.shifted(1).id
    sides = database.frame(
        connection,
        _SIDES,
        before=before,
        after=after,
        period_start=rating_list.period_start,
        k_limit=rules.k_games_limit if series.regulation == "fide" else 0,
    )
    query = "select is_opening from lists where list_id = $list_id"
    return Evidence(
        rating_list,
        rules,
        is_opening=database.scalar(connection, query, list_id=rating_list.id),
        is_by_fide_id="member_code" not in other.rows or other.rows["member_code"].is_null().all(),
        sides=sides,
        uncounted=database.frame(connection, _UNCOUNTED, list_id=rating_list.id),
        neighbours=_more_games(other, (before, after), members, sides),
    )


def _more_games(
    other: _Other, months: tuple[str, ...], members: pl.DataFrame, sides: pl.DataFrame
) -> pl.DataFrame:
    schema = {"fide_id": pl.Int64, "games": pl.Int32, "list_id": pl.String}
    loaded = (
        other.loaded[month].players.select("fide_id", "games", list_id=pl.lit(month))
        for month in months
        if month in other.loaded
    )
    key = ("member_code", "list_id")
    return (
        pl.concat([pl.DataFrame(schema=schema), *loaded])
        .join(members, on="fide_id")
        .join(sides.group_by(key).len(), on=key, how="left")
        .select(*key, more_games=pl.col("games") - pl.col("len").fill_null(0))
    )


def _events(connection: Connection, differences: pl.DataFrame) -> pl.DataFrame:
    query = "select tournament_id, any_value(name) as name from tournaments group by all"
    return (
        differences.drop_nulls("tournament_id")
        .group_by("tournament_id", "cause")
        .agg(players=pl.len())
        .filter(pl.col("players") > 1)
        .join(database.frame(connection, query), on="tournament_id", how="left")
        .sort("players", "tournament_id", "cause", descending=[True, False, False])
        .select("tournament_id", "name", "cause", "players")
    )
