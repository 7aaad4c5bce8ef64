"""Builds the dbt models on what is loaded, and places each game in its list."""

import secrets
from datetime import date

from ratingcore import clock
from ratingcore.facts.placement import place
from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.stages import access
from ratingcore.stages.load import loaded_through
from ratingcore.warehouse import database, dbt, models, run


def clean(home: Home, today: date | None = None, rulebook: str | None = None) -> str:
    """Starts a run and returns its id. A replay names the day and rulebook of the original."""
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
        )
        with database.transaction(connection):
            run.start(connection, started)
        built = dbt.build_models(home)
        with database.transaction(connection):
            models.remember(connection, built)
            place(connection)
    return started.run_id
