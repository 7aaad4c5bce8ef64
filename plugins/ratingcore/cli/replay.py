"""`ratingcore verify`, `rebuild` and `simulate`: the commands that replay a home's history."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ratingcore import bundle, clock
from ratingcore.cli.console import counted, say, showing_progress, table
from ratingcore.cli.options import HomeOption, SeriesOption, output_path
from ratingcore.errors import RefusalError
from ratingcore.home import Home

if TYPE_CHECKING:
    from ratingcore.publish.release import Release


def verify(home: HomeOption = None) -> None:
    """Replay the archive and journal, and compare with every published list."""
    from ratingcore.publish import release
    from ratingcore.stages import verify as stage

    place = Home.locate(home)
    with showing_progress() as progress:
        faults = stage.verify(place, progress)
    if faults:
        raise RefusalError("\n".join([f"Found {counted(len(faults), 'fault')}:", *faults]))
    lists = _counted_lists(release.read(place.published))
    say(f"Verified {lists}: the archive gives the same again, and no file has changed.")


def rebuild(home: HomeOption = None) -> None:
    """Restore the warehouse and the published release from the archive and journal."""
    from ratingcore.stages import rebuild as stage

    place = Home.locate(home)
    earlier = set(place.set_aside.glob("*/*"))
    with showing_progress() as progress:
        if stage.is_unpublished(place):
            stage.rebuild_unpublished(place, progress)
            done = "Restored the warehouse. The archive records no publication."
        else:
            restored = stage.rebuild(place, progress)
            lists = _counted_lists(restored)
            done = f"Restored {lists} up to {restored.title}, each as it was published."
    say(done)
    for path in sorted(set(place.set_aside.glob("*/*")) - earlier):
        say(f"Newer than the archive, and set aside: {path}")


def _counted_lists(release: "Release") -> str:
    return counted(sum(len(part.published_on) for part in release.parts.values()), "list")


def _find_rulebook(name: str) -> Path:
    shipped = {path.stem: path for path in bundle.RULEBOOKS.glob("amendment-*.toml")}
    path = Path(name) if Path(name).is_file() else shipped.get(name.removesuffix(".toml"))
    if path is None:
        raise typer.BadParameter(f"{name} is no file, nor one of ours: {', '.join(shipped)}.")
    return path


def simulate(
    rulebook: Annotated[
        Path,
        typer.Option(
            metavar="FILE", parser=_find_rulebook, help="Settings to try, or amendment-2025."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", dir_okay=False, help="Default: in the home's reports/."),
    ] = None,
    home: HomeOption = None,
    series: SeriesOption = None,
) -> None:
    """Replay history under other settings, and write a report. Nothing is published."""
    from ratingcore.pages.simulation_report import table_beside
    from ratingcore.pages.simulation_verdict import described
    from ratingcore.stages import simulate as stage

    place = Home.locate(home)
    name = f"simulation-{clock.now():%Y%m%d-%H%M%S}"
    report = output_path(out, place) if out else place.report_of(name)
    with showing_progress() as progress:
        found = stage.simulate(place, rulebook, report, progress, series)
    say("\n".join(found.verdict) + "\n")
    for warning in found.warnings:
        say(f"Warning: {warning}\n")
    settings = "\n".join(map(described, found.settings))
    say((settings or "The file changes no setting of this series.") + "\n")
    say(f"Simulated minus published rating on list {found.last_list}:\n")
    for rows in ([found.moves], found.brier):
        if rows:
            header = [name.replace("_", " ") for name in rows[0]]
            say(table(header, [list(row.values()) for row in rows]) + "\n")
    say(
        "Only published and only simulated count the players who are on just that list.\n"
        "A side is one member's part in a game. The Brier score is the mean squared gap between\n"
        "expected and real scores, so lower is better.\n"
    )
    if players := table_beside(report):
        say(f"The players who move are in {players}")
    say(f"The report is {report}")
