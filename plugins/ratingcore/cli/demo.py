"""`ratingcore demo`: a made-up federation, published by the real DAG."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from ratingcore import clock
from ratingcore.cli.console import say, showing_progress, table
from ratingcore.cli.summary import show_release
from ratingcore.home import Home
from ratingcore.lists import RatingList

_TOP = """
    select rank() over (order by rating desc), member_code, last_name || ', ' || first_name,
        history.club, rating, rating - previous_rating
    from rating_history as history inner join players using (member_code)
    where list_id = ? order by rating desc, member_code limit 10
"""


def demo(
    home: Annotated[
        Path,
        typer.Option(metavar="DIR", file_okay=False, help="An empty folder, or an earlier demo's."),
    ] = Path("ratingcore-demo"),
    all_series: Annotated[
        bool,
        typer.Option("--all-series", help="One year, with FIDE's standard, rapid and blitz lists."),
    ] = False,
) -> None:
    """Make up a federation, and publish its lists with the Airflow DAG."""
    from ratingcore.demo.home import prepare_demo_home, site_folder
    from ratingcore.orchestration.embedded import run_dag
    from ratingcore.publish import release
    from ratingcore.publish.reading import published_tables
    from ratingcore.site.build import build_site

    place = Home.locate(home)
    through = RatingList.latest_due(clock.now().date())
    with showing_progress() as progress:
        progress("Making up a federation", 0, 1)
        prepare_demo_home(place, through, all_series)
        run_dag(place, "publish_list", {"through": through.id}, progress)
        published = release.read(place.published)
        for series in published.parts:
            build_site(place, site_folder(place, series), clock.now().date(), progress, series)

    show_release(place, published)
    for series in published.parts:
        say(f"  The pages:   {site_folder(place, series) / 'index.html'}")
    with published_tables(place) as connection:
        top = connection.execute(_TOP, [through.id]).fetchall()
    say(f"\nThe top of list {through.label}, in this made-up federation:\n")
    say(table(["rank", "code", "name", "club", "rating", "change"], top))
    say("\nTry next:")
    for arguments in (
        f"explain {top[0][1]}",
        *[f"explain {top[0][1]} --series fide"] * all_series,
        'sql "select club, count(*) as players from players group by club order by 2 desc limit 5"',
        "status",
    ):
        say(f"  {_command()} {arguments} --home {shlex.quote(str(home))}")
    say("\nOr open the web office, which prints its logins:")
    say(f"  {_command()} office --home {shlex.quote(str(home))}")


def _command() -> str:
    """The program as it was called, which is how it can be called again."""
    return shlex.quote(sys.argv[0]) if Path(sys.argv[0]).name == "ratingcore" else "ratingcore"
