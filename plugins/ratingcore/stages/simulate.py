"""Replays a home's history under other settings, and reports the difference."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.pages.simulation_report import Comparison, compare, write_simulation_report
from ratingcore.pages.simulation_settings import History, setting_changes, setting_warnings
from ratingcore.progress import Progress, silently
from ratingcore.publish import attaching, release
from ratingcore.publish.reading import require_series
from ratingcore.publish.release import Release
from ratingcore.rulebook import laid_over, parse_rulebook
from ratingcore.series import FSE, SERIES
from ratingcore.series_settings import parse_series
from ratingcore.stages import access
from ratingcore.stages.replay import replayed, require_history
from ratingcore.warehouse import database, journal
from ratingcore.warehouse.database import Connection


def simulate(
    home: Home,
    rulebook: Path,
    report: Path,
    progress: Progress = silently,
    series: str | None = None,
) -> Comparison:
    """Every series is replayed, and the report is on one: by default the first."""
    other_rules = rulebook.read_text(encoding="utf-8-sig", errors="replace")
    parse_rulebook(other_rules, rulebook.name)
    require_history(home)
    release.published_database(home)
    current = release.read(home.published)
    series = require_series(current, series).name
    if list(parse_series(laid_over(current.rulebook, other_rules), rulebook.name)) != list(
        current.parts
    ):
        raise RefusalError(f"{rulebook.name} names other series than the home.\nRemove `series`.")
    with (
        access.writing(home),
        replayed(home, progress, other_rules) as scratch,
        database.connect(":memory:") as connection,
    ):
        for name, place in (("published", home), ("simulated", scratch)):
            path = release.published_database(place)
            attaching.attach(connection, path, f"{name}_release", read_only=True)
            attaching.show_as(connection, f"{name}_release", current.schema_of(series), name)
        found = compare(connection, current.last_list_of(series))
        history = _history(home, connection, current, series)
    today = date.fromisoformat(current.built_on)
    found = replace(
        found,
        settings=setting_changes(other_rules, series, history, current.rulebook, today),
        warnings=setting_warnings(other_rules, series, history),
    )
    report.parent.mkdir(parents=True, exist_ok=True)
    write_simulation_report(report, found, rulebook.name, other_rules, series)
    return found


def _history(home: Home, connection: Connection, current: Release, series: str) -> History:
    rulebooks: dict[str, str] = {}
    for entry in journal.publications(home):
        if part := Release(**entry["release"]).parts.get(series):
            rulebooks |= dict.fromkeys(part.new_lists, part.rulebook)
    lists = database.records(connection, "from published.lists order by list_id")
    return {
        SERIES[series].lists.parse(row["list_id"]): rulebooks.get(row["list_id"], current.rulebook)
        for row in lists
        # The Swiss opening list is taken as it is. FIDE's gives the K of the month after it.
        if not (row["is_opening"] and series == FSE.name)
    }
