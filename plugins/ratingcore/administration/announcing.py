"""Whether a tournament's clock and dates would let it count, before a game is played."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from ratingcore.administration.memory_copy import blank_copy, store_load
from ratingcore.home import Home
from ratingcore.ingestion.raw import ReadFile
from ratingcore.ingestion.reading import read_parts
from ratingcore.intake.submission import Problem
from ratingcore.periods.period_tables import set_period
from ratingcore.placement.preparation import prepare_models
from ratingcore.series_settings import SeriesSettings, parse_series
from ratingcore.warehouse import database, models

_VERDICT_MODELS = {"fse": "art_5_2_tournament_verdicts", "fide": "fide_1_event_verdicts"}

_AS_ANNOUNCED = """
    insert into period.tournaments by name
    select
        tournament_id, kind, system, software, fide_rules, minutes_to_move_60, start_date, end_date,
        announced_on, start_date - announced_on as days_announced_ahead, first_control_moves
    from staging.stg_tournaments left join working.time_controls using (time_control)
"""

_DATES = """
    select results_due_on, max(list_id) as list_id, max(announced_list_id) as own_list_id
    from staging.stg_tournaments inner join placement.due_lists using (tournament_id) group by all
"""


@dataclass(frozen=True)
class Prospect:
    series: str
    list_id: str
    results_due_on: date
    reasons: list[str]  # the tests that it would fail


@dataclass(frozen=True)
class Announcing:
    problems: tuple[Problem, ...]
    minutes_to_move_60: int | None = None
    prospects: list[Prospect] = field(default_factory=list)  # none if the row is refused


def try_announcing(home: Home, table: Path, today: date) -> Announcing:
    """`table` has one row of tournaments. What depends on the players cannot be known yet."""
    settings = parse_series(home.rulebook_text())
    (file,) = read_parts(table, tuple(settings))
    if file.submission.is_refused:
        return Announcing(file.submission.problems)
    minutes = file.submission.rows["minutes_to_move_60"].item()
    prospects = [_prospect(home, file, own, today, minutes) for own in settings.values()]
    return Announcing(file.submission.problems, minutes, prospects)


def _prospect(
    home: Home, file: ReadFile, settings: SeriesSettings, today: date, minutes: int | None
) -> Prospect:
    series = settings.series
    model = _VERDICT_MODELS[series.regulation]
    with blank_copy(home, today, series) as connection:
        store_load(connection, [file], today)
        prepare_models(connection)
        models.build(connection, models.needed_for(models.recall(connection), (model, "due_lists")))
        (dates,) = database.records(connection, _DATES)
        period = series.lists.parse(dates["own_list_id"])
        set_period(connection, period, settings.rulebook.on(period.period_start))
        connection.execute(_AS_ANNOUNCED)
        reasons = database.scalar(connection, f"select failed_tests from eligibility.{model}")
    if minutes is None:
        reasons = ["time_control_unreadable"]
    if settings.capped(due := series.lists.parse(dates["list_id"])) < due:
        reasons = ["series_ended"]
    return Prospect(series.name, dates["list_id"], dates["results_due_on"], reasons)
