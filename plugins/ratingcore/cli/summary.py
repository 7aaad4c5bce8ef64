"""What a run tells the person who started it."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ratingcore.cli.console import counted, say, table
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.quality.check import Check, describe

if TYPE_CHECKING:
    from ratingcore.publish.release import Release
    from ratingcore.stages.load import Loaded

SHOWN = 8


def show_loaded(loaded: "Loaded") -> None:
    if loaded.files_read:
        say(f"Loaded {counted(loaded.files_read, 'file')} with {counted(loaded.games, 'game')}.")
    for note in loaded.notes[:SHOWN]:
        say(f"Note: {note}")
    if len(loaded.notes) > SHOWN:
        say(f"{len(loaded.notes) - SHOWN:,} more notes: `ratingcore check FILE` gives a file's.")
    for path in loaded.still_copying:
        say(f"Left for the next run, as it is still being copied: {path}")
    if loaded.refusals:
        say(f"Refused, and kept in the archive: {counted(len(loaded.refusals), 'file')}", err=True)
        say("\n".join(loaded.refusals), err=True)


@contextmanager
def not_repeating(loaded: "Loaded") -> Iterator[None]:
    """A run that a refused file blocks gives its faults, which `show_loaded` has just shown."""
    try:
        yield
    except RefusalError as refusal:
        shown = {line for message in loaded.refusals for line in message.splitlines()}
        first, *rest = str(refusal).splitlines()
        refusal.args = ("\n".join([first, *(line for line in rest if line not in shown)]),)
        raise


def show_release(home: Home, release: "Release") -> None:
    summary = release.running.summary
    for name, part in release.parts.items():
        _show_lists(part.summary["lists"], name if release.further_series else "list")
    for held in summary["held"][:SHOWN]:
        say(f"Held: {held['tournament_id']} ({held['reason']})")
    say(
        f"Tournaments held: {len(summary['held'])}. Results awaited: {summary['awaited']}. "
        f"Open review items: {summary['open_review_items']}. `ratingcore status` lists them."
    )
    for warning in release.warnings:
        say(f"Warning: {describe(Check(**warning))}")
    if release.published_at is None:
        _show_draft(home, release)
    elif release.adds_lists:
        added = {name: part.new_lists for name, part in release.parts.items() if part.new_lists}
        last = ", ".join(release.named(name, lists[-1]) for name, lists in added.items())
        say(f"Published {counted(sum(map(len, added.values())), 'list')}, up to {last}.")
        for name, lists in added.items():
            folder = home.published / release.lists_folder(name) / lists[-1]
            say(f"  The list:    {folder / 'list.csv'}")
        say(f"  All tables:  {home.published / 'ratings.duckdb'}")
    else:
        say(f"No list was added after {release.title}. Refreshed the tables in {home.published}")
    say(f"  The report:  {home.report_of(release.run_id)}")


def _show_lists(lists: list[dict[str, int]], heading: str) -> None:
    if not lists:
        return
    columns = ("players", "games_counted", "games_not_counted", "entries", "strikes", "corrections")
    rows: list[list[object]] = [
        [f"{row['list_id']}{' (opening)' * row['is_opening']}", *(row[name] for name in columns)]
        for row in lists
    ]
    if len(rows) > SHOWN:
        rows[: 1 - SHOWN] = [[f"{len(rows) - SHOWN + 1} earlier", *[None] * len(columns)]]
    if len(lists) > 1:
        rows.append(["in all", None, *(sum(row[name] for row in lists) for name in columns[1:])])
    say("\n" + table([heading, *(name.replace("_", " ") for name in columns)], rows) + "\n")


def show_changes(home: Home, draft: "Release") -> None:
    """All that someone needs to see before they say yes."""
    for name, part in draft.parts.items():
        _show_lists(part.summary["lists"], name if draft.further_series else "list")
    summary = draft.running.summary
    say(f"Tournaments held: {len(summary['held'])}. Results awaited: {summary['awaited']}.")
    _show_difference(home, draft)


def _show_difference(home: Home, draft: "Release") -> None:
    from ratingcore.publish.difference import draft_difference
    from ratingcore.stages.findings import findings_of

    for title, excerpt in draft_difference(home, draft, SHOWN).items():
        if excerpt.rows:
            header = [name.replace("_", " ") for name in excerpt.rows[0]]
            more = f"\nand {excerpt.total - SHOWN:,} more" * (excerpt.total > SHOWN)
            say(f"\n{title}\n{table(header, [list(row.values()) for row in excerpt.rows])}{more}")
    say()
    for finding in findings_of(draft):
        say(f"Finding: {finding.as_text()}")


def _show_draft(home: Home, draft: "Release") -> None:
    _show_difference(home, draft)
    show_how_to_publish(home, draft)


def show_how_to_publish(home: Home, draft: "Release") -> None:
    say(f"Draft {draft.release_id} is in {home.releases / draft.release_id}")
    if draft.is_only_a_preview:
        say("Its period has not ended, so it cannot be published.")
    else:
        options = ' --acknowledge "REASON"' * bool(draft.findings)
        options += f" --home {shlex.quote(str(home.root))}"
        say(f"  To publish:  ratingcore publish {draft.release_id}{options}")
