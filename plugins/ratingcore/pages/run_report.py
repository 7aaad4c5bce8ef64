"""One page on a run: what was loaded and refused, the verdicts, the checks and the difference."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ratingcore.home import Home
from ratingcore.ingestion.problems import refused_files
from ratingcore.pages.templating import environment
from ratingcore.publish import release
from ratingcore.publish.difference import REGISTER, difference, note_register_changes
from ratingcore.quality.check import Check
from ratingcore.quality.findings import all_in_words
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection, Excerpt
from ratingcore.warehouse.run import Run

SHOWN = 50

_LOADED = """
    select path, kind, format, loaded_on, sent_by, coalesce(sum(games), 0)::bigint as games
    from raw.files inner join raw.loads using (load_id) left join raw.receipts using (load_id)
    left join raw.reports using (file_id)
    where load_id > $after and not is_refused
    group by file_id, path, kind, format, loaded_on, sent_by
    order by file_id desc
"""

_VERDICTS = """
    select verdict, count(*) as sides from candidate.game_verdicts
    where list_id > $after group by all order by sides desc
"""

_TOURNAMENTS = """
    select list_id, tournament_id, name, status, reason from candidate.tournaments
    where list_id > $after or status = 'held'
    order by status = 'accepted', list_id desc nulls first, tournament_id
"""


def series_sections(
    connection: Connection, run: Run, lists: Sequence[dict[str, Any]]
) -> dict[str, Excerpt]:
    after = run.published_through
    return {
        "New lists": Excerpt(list(lists), len(lists)),
        **difference(connection, "candidate", after, SHOWN),
        "Tournaments": database.excerpt(connection, _TOURNAMENTS, SHOWN, after=after),
        "Verdicts": database.excerpt(connection, _VERDICTS, SHOWN, after=after),
    }


def write_run_report(
    home: Home,
    connection: Connection,
    run: Run,
    checks: Sequence[Check] = (),
    lists: Sequence[dict[str, Any]] = (),
    sections: dict[str, Excerpt] | None = None,
) -> Path:
    """A released caller gives `lists` for `sections`, and has attached the `candidate`."""
    if checks:
        sections = dict(sections or series_sections(connection, run, lists))
        sections[REGISTER] = note_register_changes(home, connection, run.run_id, SHOWN)
    else:
        sections = {}
    problems = [
        {"file": file.path, "line": each.line, "cause": each.cause, "remedy": each.remedy}
        for file in refused_files(connection)
        for each in file.problems
    ]
    # A preview is a release too, and takes in files without a list.
    releases = release.latest_releases(home)
    after = next((each.loaded_through for each in releases if each.adds_lists), 0)
    sections["Why files were refused"] = Excerpt(problems[:SHOWN], len(problems))
    sections["Files loaded since the last list"] = database.excerpt(
        connection, _LOADED, SHOWN, after=after
    )
    unusual = (each for each in checks if each.failures and each.kind == "plausibility")
    findings = {each.name: each for each in all_in_words(unusual, run.rulebook, run.today)}
    template = environment().get_template("run.html")
    page = template.render(run=run, checks=checks, findings=findings, sections=sections)
    path = home.report_of(run.run_id)
    path.parent.mkdir(exist_ok=True)
    path.write_text(page, encoding="utf-8")
    return path
