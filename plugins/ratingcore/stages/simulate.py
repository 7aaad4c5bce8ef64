"""Replays a home's history under other settings, and reports the difference."""

from pathlib import Path

from ratingcore.home import Home
from ratingcore.pages.simulation_report import Comparison, compare, write_simulation_report
from ratingcore.progress import Progress, silently
from ratingcore.publish import release, tables
from ratingcore.rulebook import parse_rulebook
from ratingcore.stages import access
from ratingcore.stages.replay import replayed, require_history
from ratingcore.warehouse import database


def simulate(home: Home, rulebook: Path, report: Path, progress: Progress = silently) -> Comparison:
    other_rules = rulebook.read_text(encoding="utf-8-sig", errors="replace")
    parse_rulebook(other_rules, rulebook.name)
    require_history(home)
    with (
        access.writing(home),
        replayed(home, progress, other_rules) as scratch,
        database.connect(":memory:") as connection,
    ):
        for name, place in (("published", home), ("simulated", scratch)):
            tables.attach(connection, release.published_database(place), name, read_only=True)
        found = compare(connection, release.read(home.published).last_list)
    report.parent.mkdir(parents=True, exist_ok=True)
    write_simulation_report(report, found, rulebook.name, other_rules)
    return found
