"""Whether the office has changed what a draft was made from. New rows wait for the next list."""

from pathlib import Path

from ratingcore.home import Home
from ratingcore.ingestion.problems import refused_files
from ratingcore.placement import placing
from ratingcore.placement.latin_names import romanise_names
from ratingcore.publish.release import Release
from ratingcore.stages import access
from ratingcore.stages.load import load_if_changed
from ratingcore.warehouse import database, journal, models, run
from ratingcore.warehouse.database import Connection

SHOWN = 5

_CHANGES = """
    select distinct what from (from drafted where not is_never_added except from present)
    union select what from present anti join drafted using (what, content) where is_never_added
    order by what
"""


def changes_since(home: Home, draft: Release) -> list[str]:
    """Loads what has come meanwhile, and names each thing that is no longer as the draft has it."""
    if home.rulebook_text() != draft.rulebook:
        return ["the rulebook"]
    load_if_changed(home)
    if (journal.latest(home, "load") or {}).get("number") == draft.loaded_through:
        return []
    with access.warehouse(home) as connection:
        latest = run.latest(connection)
        is_its_run = latest and latest.run_id == draft.run_id and run.has_scratch_tables(connection)
        if not (is_its_run and models.are_current(connection)):
            return ["the inbox"]
        # The models are still as the draft left them, and stay so.
        connection.begin()
        _note_inputs(connection, "drafted")
        romanise_names(connection)
        models.refresh(connection)
        placing.choose_current_reports(connection)
        placing.find_second_thoughts(connection)
        _note_inputs(connection, "present")
        changes = [row["what"] for row in database.records(connection, _CHANGES)]
        changes += [file.path for file in refused_files(connection) if file.blocks_publication]
        connection.rollback()
    return changes


def _note_inputs(connection: Connection, table: str) -> None:
    query = Path(__file__).with_name("draft_inputs.sql").read_text(encoding="utf-8")
    connection.execute(f"create temp table {table} as {query}")
