"""How the lists under another rulebook differ from the published ones."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ratingcore.pages.chart import line_chart
from ratingcore.pages.templating import environment
from ratingcore.series import FSE, SERIES
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

Rows = list[dict[str, Any]]

_PREPARED = """
    create temp table players_compared as
    select member_code, published.rating as published, simulated.rating as simulated,
        simulated.rating - published.rating as difference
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

_MOVERS = """
    select member_code, concat_ws(', ', last_name, first_name) as name, published, simulated,
        difference
    from players_compared inner join published.players using (member_code)
    where difference != 0 order by abs(difference) desc, member_code limit 20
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


def compare(connection: Connection, last_list: str) -> Comparison:
    """The two releases must be attached as `published` and `simulated`."""
    connection.execute("set variable last_list = $1", [last_list])
    connection.execute(_PREPARED)
    queries = (_BANDS, _MOVERS, _DRIFT, _BRIER, _CALIBRATION)
    return Comparison(
        last_list,
        database.records(connection, _MOVES)[0],
        *(database.records(connection, query) for query in queries),
    )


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
    template = environment().get_template("simulation.html")
    page = template.render(
        found=found, charts=charts, name=name, rulebook=rulebook.strip(), series=SERIES[series]
    )
    path.write_text(page, encoding="utf-8")
