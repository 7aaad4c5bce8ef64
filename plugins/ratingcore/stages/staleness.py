"""Whether the office has changed what a draft was made from. New rows wait for the next list."""

from pathlib import Path

from ratingcore.home import Home
from ratingcore.ingestion.further_series import copy_raw_rows
from ratingcore.ingestion.problems import refused_files
from ratingcore.placement import placing
from ratingcore.placement.preparation import prepare_models
from ratingcore.publish.release import Release
from ratingcore.series import SERIES
from ratingcore.stages import access
from ratingcore.stages.load import load_if_changed
from ratingcore.warehouse import database, journal, models, run
from ratingcore.warehouse.database import Connection

SHOWN = 5

_CHANGES = """
    select distinct what from (from drafted where not is_never_added except from present)
    union select what from present anti join drafted using (what, content) where is_never_added
"""


def changes_since(home: Home, draft: Release) -> list[str]:
    """Loads what has come meanwhile, and names each thing that is no longer as the draft has it."""
    if home.rulebook_text() != draft.rulebook:
        return ["the rulebook"]
    load_if_changed(home)
    if (journal.latest(home, "load") or {}).get("number") == draft.loaded_through:
        return []
    with access.warehouse(home) as first:
        if not _is_as_drafted(first, draft):
            return ["the inbox"]
        changes = set()
        for name, part in draft.parts.items():
            if not part.new_lists:
                continue
            with access.series_warehouse(home, first, draft.first_series, name) as connection:
                if not _is_as_drafted(connection, draft):
                    return ["the inbox"]
                if connection is not first:
                    copy_raw_rows(first, connection, SERIES[name])
                changes |= _changes(connection)
        blocking = [file.path for file in refused_files(first) if file.blocks_publication]
    return sorted(changes) + blocking


def _is_as_drafted(connection: Connection, draft: Release) -> bool:
    latest = run.latest(connection)
    is_its_run = latest and latest.run_id == draft.run_id and run.has_scratch_tables(connection)
    return bool(is_its_run and models.are_current(connection))


def _changes(connection: Connection) -> set[str]:
    """The models are still as the draft left them, and stay so."""
    connection.begin()
    _note_inputs(connection, "drafted")
    prepare_models(connection)
    models.refresh(connection)
    placing.choose_current_reports(connection)
    placing.find_second_thoughts(connection)
    _note_inputs(connection, "present")
    changes = {row["what"] for row in database.records(connection, _CHANGES)}
    connection.rollback()
    return changes


def _note_inputs(connection: Connection, table: str) -> None:
    query = Path(__file__).with_name("draft_inputs.sql").read_text(encoding="utf-8")
    connection.execute(f"create temp table {table} as {query}")
