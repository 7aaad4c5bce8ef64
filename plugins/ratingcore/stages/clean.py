"""Builds the dbt models on what is loaded, and places each game in its list."""

import secrets
from datetime import date

from ratingcore import clock
from ratingcore.home import Home
from ratingcore.ingestion.fide_lists import read_fide_lists
from ratingcore.ingestion.further_series import copy_raw_rows
from ratingcore.placement import placing
from ratingcore.placement.preparation import prepare_models
from ratingcore.privacy import parse_privacy
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.series import SERIES, Series
from ratingcore.series_settings import parse_series
from ratingcore.stages import access
from ratingcore.stages.applying import loaded_through
from ratingcore.stages.load import record_refusals
from ratingcore.warehouse import database, dbt, kept, models, run
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.formats import FORMAT_VERSION
from ratingcore.warehouse.models import Model
from ratingcore.warehouse.stage_log import logged

_COUNTS = """
    select
        (select count(*) from working.tournaments) as tournaments,
        (select count(*) from working.games) as games,
        (select count(*) from working.pending where status = 'held') as held
"""


@logged(lambda run_id: {"run_id": run_id})
def clean(
    home: Home,
    today: date | None = None,
    rulebook: str | None = None,
    *,
    is_preview: bool = False,
    reuse_models: bool = False,
    format_version: int = FORMAT_VERSION,
    omits_suppressed: bool | None = None,
    superseding: str | None = None,
) -> str:
    """Starts a run and returns its id.

    A replay names the original's day, rulebook, format and privacy, and has dbt compile the models
    once. The latest list of the series that it is `superseding` is taken for unpublished.
    """
    now = clock.now()
    run_id = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    with access.warehouse(home) as connection:
        parent = release.published(home)
        rulebook = home.rulebook_text() if rulebook is None else rulebook
        series = [settings.series for settings in parse_series(rulebook).values()]
        access.require_published_series(parent, [each.name for each in series])
        if omits_suppressed is None:
            omits_suppressed = _omits_suppressed(rulebook, parent)
        first, *further = (
            run.Run(
                run_id=run_id,
                today=today or now.date(),
                loaded_through=loaded_through(connection),
                parent_id=parent.release_id if parent else None,
                published_through=_kept_through(parent, each.name, superseding),
                rulebook=rulebook,
                is_preview=is_preview,
                format_version=format_version,
                series=each.name,
                omits_suppressed=omits_suppressed,
            )
            for each in series
        )
        regulations = {each.regulation for each in series}
        if "fide" in regulations:
            read_fide_lists(home, connection)
        _start(connection, first, superseding == first.series)
        compiled = models.recall(connection)
        if reuse_models and regulations <= {model.regulation for model in compiled}:
            with database.transaction(connection):
                models.refresh(connection)
        elif not home.models.exists() and models.has_current_views(connection, regulations):
            dbt.build_tables(home, regulations)
        else:
            models.mark_outdated(connection)
            compiled = dbt.build_models(home, regulations)
            _remember(connection, compiled)
        _place(connection)
        # A refused file may be withdrawn now.
        record_refusals(home, connection)
        for started in further:
            with access.further_warehouse(home, started.series) as own:
                copy_raw_rows(connection, own, started.settings.series)
                _start(own, started, superseding == started.series)
                _build_as_compiled(own, compiled, started.settings.series)
                _place(own)
    return run_id


def _omits_suppressed(rulebook: str, parent: Release | None) -> bool:
    """A new home does. An older one goes on as it did, until its rulebook says otherwise."""
    said = parse_privacy(rulebook).omit_suppressed
    return said if said is not None else parent is None or parent.omits_suppressed


def _kept_through(parent: Release | None, series: str, superseding: str | None) -> str:
    lists = sorted(parent.parts[series].published_on) if parent and series in parent.parts else []
    return max(lists[:-1] if series == superseding else lists, default="")


def _start(connection: Connection, started: run.Run, is_going_back: bool) -> None:
    def placed_by(each: run.Run) -> tuple[object, ...]:
        is_fide = SERIES[each.series].regulation == "fide"
        return each.format_version, each.series, each.rulebook if is_fide else None

    before = run.latest(connection)
    # No stamp tells of these.
    is_other = before is None or placed_by(before) != placed_by(started)
    if is_other or is_going_back or not models.are_current(connection):
        kept.forget(connection)
    run.start(connection, started)
    prepare_models(connection)


def _build_as_compiled(connection: Connection, compiled: list[Model], series: Series) -> None:
    """The SQL is the same for every series, so dbt compiles it once."""
    own = [model for model in compiled if model.regulation in (None, series.regulation)]
    with database.transaction(connection):
        if own == models.recall(connection) and models.are_current(connection):
            models.refresh(connection)
        else:
            models.drop_all_but(connection, [])
            models.build(connection, own)
            _remember(connection, own)


def _remember(connection: Connection, built: list[Model]) -> None:
    models.drop_all_but(connection, built)
    models.remember(connection, built)


def _place(connection: Connection) -> None:
    with database.transaction(connection):
        placing.choose_current_reports(connection)
        placing.keep_unchanged_games(connection)
        placing.place_games(connection)
        placing.find_second_thoughts(connection)


def placed_counts(home: Home) -> dict[str, int]:
    with access.warehouse(home) as connection:
        return database.records(connection, _COUNTS)[0]
