"""Builds the dbt models on what is loaded, and places each game in its list."""

import secrets
from datetime import date

from ratingcore import clock
from ratingcore.home import Home
from ratingcore.placement import placing
from ratingcore.placement.latin_names import romanise_names
from ratingcore.publish import release
from ratingcore.stages import access
from ratingcore.stages.load import loaded_through, record_refusals
from ratingcore.warehouse import database, dbt, models, run
from ratingcore.warehouse.formats import FORMAT_VERSION

_COUNTS = """
    select
        (select count(*) from working.tournaments) as tournaments,
        (select count(*) from working.games) as games,
        (select count(*) from working.pending where status = 'held') as held
"""


def clean(
    home: Home,
    today: date | None = None,
    rulebook: str | None = None,
    *,
    is_preview: bool = False,
    reuse_models: bool = False,
    format_version: int = FORMAT_VERSION,
) -> str:
    """Starts a run and returns its id.

    A replay names the original's day, rulebook and format, and has dbt compile the models once.
    """
    now = clock.now()
    with access.warehouse(home) as connection:
        parent = release.published(home)
        started = run.Run(
            run_id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}",
            today=today or now.date(),
            loaded_through=loaded_through(connection),
            parent_id=parent.release_id if parent else None,
            published_through=parent.last_list if parent else "",
            rulebook=home.rulebook_text() if rulebook is None else rulebook,
            is_preview=is_preview,
            format_version=format_version,
        )
        before = run.latest(connection)
        run.start(connection, started)
        if before and before.format_version != format_version:
            placing.forget_placed_games(connection)
        romanise_names(connection)
        if reuse_models:
            models.refresh(connection)
        else:
            built = dbt.build_models(home)
            # Other models may place games otherwise.
            if _placing_sql(built) != _placing_sql(models.recall(connection)):
                placing.forget_placed_games(connection)
            models.drop_all_but(connection, built)
            models.remember(connection, built)
        with database.transaction(connection):
            placing.choose_current_reports(connection)
            placing.keep_unchanged_games(connection)
            placing.place_games(connection)
            placing.find_second_thoughts(connection)
        # A refused file may be withdrawn now.
        record_refusals(home, connection)
    return started.run_id


def _placing_sql(compiled: list[models.Model]) -> set[str]:
    return {model.sql for model in compiled if not model.is_after_rating}


def placed_counts(home: Home) -> dict[str, int]:
    with access.warehouse(home) as connection:
        return database.records(connection, _COUNTS)[0]
