"""How the lists under another rulebook differ from the published ones."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import polars as pl

from ratingcore.pages import simulation_verdict as words
from ratingcore.pages.chart import line_chart
from ratingcore.pages.simulation_noise import PairedTest, paired_test
from ratingcore.pages.simulation_settings import SettingChange
from ratingcore.pages.templating import environment
from ratingcore.publish.export import write_excel_csv
from ratingcore.series import FSE, SERIES
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

Rows = list[dict[str, Any]]

_PREPARED = """
    create temp table players_compared as
    select member_code, published.rating as published, simulated.rating as simulated,
        simulated.rating - published.rating as difference, published.k_reason
    from (from published.rating_history where list_id = getvariable('last_list')) as published
    full join (from simulated.rating_history where list_id = getvariable('last_list')) as simulated
        using (member_code);

    create temp view forecasts as
    select unnest(['published', 'simulated']) as rulebook,
        unnest([published.expected, simulated.expected]) as expected,
        published.score::double as score
    from published.rating_ledger as published
    inner join simulated.rating_ledger as simulated using (game_id, member_code)
"""

_MOVES = """
    select count(difference) as on_both_lists, count(*) filter (difference != 0) as moved,
        round(avg(difference), 1) as mean_difference, min(difference) as lowest,
        max(difference) as highest, count(*) - count(simulated) as only_published,
        count(*) - count(published) as only_simulated
    from players_compared
"""

_BANDS = """
    select published // 100 * 100 as band, avg(difference) as difference from players_compared
    where difference is not null group by all order by band
"""

_MOVED = """
    select member_code, concat_ws(', ', last_name, first_name) as name, published, simulated,
        difference
    from players_compared inner join published.players using (member_code)
    where published is distinct from simulated
    order by abs(difference) desc nulls last, member_code
"""
_MOVED_COLUMNS = ("member_code", "name", "published", "simulated", "difference")
_MOVERS_SHOWN = 20

_GROUPS = """
    select k_reason, band, count(*) as players, count(*) filter (difference > 0) as gain,
        count(*) filter (difference < 0) as lose, round(avg(difference), 1) + 0 as mean_difference
    from (select *, published // 200 * 200 as band from players_compared)
    where difference is not null
    group by grouping sets (k_reason, band) order by band nulls first, k_reason
"""

# Who played counts even where their own side is not rated. A merged code is the same person,
# a guest is known by name, and a nameless one is taken to play once.
_GAMES = """
    with differences as (
        select game_id, count(*) as sides,
            sum(
                (published.score::double - simulated.expected) ** 2
                - (published.score::double - published.expected) ** 2
            ) as difference
        from published.rating_ledger as published
        inner join simulated.rating_ledger as simulated using (game_id, member_code)
        group by game_id
    ),
    members as (
        select game_id, min(coalesce(merged_into, member_code)) as first_code,
            max(coalesce(merged_into, member_code)) as last_code
        from published.game_verdicts inner join published.players using (member_code)
        group by game_id
    )
    select sides, difference, 'member ' || first_code as player,
        coalesce(
            'member ' || nullif(last_code, first_code),
            'guest ' || case when white_member_code is null then white_name
                when black_member_code is null then black_name end,
            'game ' || game_id
        ) as opponent
    from differences inner join members using (game_id) left join published.games using (game_id)
    order by game_id
"""

_DRIFT = """
    select list_id, published.mean_rating as published, simulated.mean_rating as simulated
    from published.list_activity as published
    left join simulated.list_activity as simulated using (list_id) order by list_id
"""

_BRIER = """
    select rulebook, count(*) as sides, round(avg((score - expected) ** 2), 5) as brier_score
    from forecasts group by all order by rulebook
"""

_CALIBRATION = """
    select tenth, 100 * avg(score) filter (rulebook = 'published') as published,
        100 * avg(score) filter (rulebook = 'simulated') as simulated, 10 * tenth as expected
    from range(11) as tenths (tenth) left join forecasts on round(10 * forecasts.expected) = tenth
    group by tenth order by tenth
"""


@dataclass(frozen=True)
class Comparison:
    last_list: str
    moves: dict[str, Any]
    bands: Rows
    movers: Rows
    drift: Rows
    brier: Rows
    calibration: Rows
    # Everyone whose rating differs, or who is on only one of the two lists
    moved: Rows = field(default_factory=list)
    groups: Rows = field(default_factory=list)
    test: PairedTest | None = None
    verdict: list[str] = field(default_factory=list)
    settings: list[SettingChange] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def compare(connection: Connection, last_list: str) -> Comparison:
    """The two releases must be attached as `published` and `simulated`."""
    connection.execute("set variable last_list = $1", [last_list])
    connection.execute(_PREPARED)
    moves = database.records(connection, _MOVES)[0]
    moved = database.records(connection, _MOVED)
    groups = [_named(**row) for row in database.records(connection, _GROUPS)]
    test = paired_test(database.frame(connection, _GAMES))
    return Comparison(
        last_list,
        moves,
        bands=database.records(connection, _BANDS),
        movers=[row for row in moved[:_MOVERS_SHOWN] if row["difference"]],
        drift=database.records(connection, _DRIFT),
        brier=database.records(connection, _BRIER),
        calibration=database.records(connection, _CALIBRATION),
        moved=moved,
        groups=groups,
        test=test,
        verdict=[
            *words.who_moves(last_list, moves["on_both_lists"], moved, groups),
            words.predictions(test),
        ],
    )


def _named(k_reason: str | None, band: int | None, **figures: float) -> dict[str, Any]:
    by = "kind" if band is None else "rating"
    return {"by": by, "group": words.group_name(k_reason, band), **figures}


def table_beside(report: Path) -> Path | None:
    """Where the players who move go. A device, such as /dev/null, has nothing beside it."""
    if report.exists() and not report.is_file():
        return None
    return report.with_name(f"{report.stem}-players.csv")


def write_simulation_report(
    path: Path, found: Comparison, name: str, rulebook: str, series: str = FSE.name
) -> None:
    def lines(rows: Rows, *names: str) -> dict[str, list[float | None]]:
        return {name: [row[name] for row in rows] for name in names}

    by_band = {row["band"]: row["difference"] for row in found.bands} or {0: None}
    bands = range(min(by_band), max(by_band) + 1, 100)
    charts = {
        "moves": line_chart(list(map(str, bands)), {"difference": list(map(by_band.get, bands))}),
        "drift": line_chart(
            [row["list_id"] for row in found.drift], lines(found.drift, "published", "simulated")
        ),
        "calibration": line_chart(
            [f"{row['expected']}%" for row in found.calibration],
            lines(found.calibration, "published", "simulated", "expected"),
        ),
    }
    table = table_beside(path) if found.verdict else None
    if table:
        moved = pl.DataFrame(found.moved, schema=_MOVED_COLUMNS, infer_schema_length=None)
        # An empty cell, not a pair of quotes, for a suppressed name.
        write_excel_csv(moved.with_columns(pl.col("name").cast(pl.String).replace("", None)), table)
    template = environment().get_template("simulation.html")
    page = template.render(
        found=found,
        charts=charts,
        name=name,
        rulebook=rulebook.strip(),
        series=SERIES[series],
        table_link=quote(table.name, errors="surrogateescape") if table else None,
        reach=words.reach,
    )
    path.write_text(page, encoding="utf-8")
