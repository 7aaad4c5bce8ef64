"""Builds the whole site beside its folder, and then takes that folder's place."""

import gc
import multiprocessing
import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Any

from ratingcore import GC_THRESHOLD
from ratingcore.errors import RefusalError
from ratingcore.explanation import periods
from ratingcore.home import Home
from ratingcore.privacy import parse_privacy
from ratingcore.progress import Progress, silently
from ratingcore.publish import export, release
from ratingcore.publish.public_list import public_list, with_inactivity
from ratingcore.publish.reading import published_series, published_tables, require_list
from ratingcore.rules import FideRules
from ratingcore.series import FSE, Series
from ratingcore.site import arithmetic
from ratingcore.site.browsing import write_browsing
from ratingcore.site.clubs import write_clubs
from ratingcore.site.pieces import kept_in, share_of
from ratingcore.site.players import write_players
from ratingcore.site.replacing import replace_contents
from ratingcore.site.tournaments import write_tournament_list, write_tournaments
from ratingcore.site.writer import Writer
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.macros import name_sound, name_words

MARKER = ".ratingcore-site"
TOP = 25
MAX_PROCESSES, PLAYERS_A_PROCESS = 8, 1000

Rows = list[dict[str, Any]]

_LISTS = "select * exclude (published_at, players) from lists order by list_id desc"
_HIDDEN_TRIPS = """
    select tournament_id from tournaments except select tournament_id from public_tournaments
"""
_PLAYERS = "from shown_list order by rating desc, name, member_code"


def build_site(
    home: Home, out: Path, today: date, progress: Progress = silently, series: str | None = None
) -> int:
    """Returns how many players have a page. No page of an earlier build is left."""
    if out.exists() and any(out.iterdir()) and not (out / MARKER).exists():
        raise RefusalError(f"{out} holds files that are not a site of ours.\nName an empty folder.")
    fresh = out.with_name(f".{out.name}.building")
    shutil.rmtree(fresh, ignore_errors=True)
    with published_tables(home, series) as connection:
        require_list(connection, None)
    own = published_series(home, series)
    source = Source(
        release.published_database(home),
        periods.manifests(home, series),
        today,
        fresh,
        own,
        release.read(home.published).schema_of(own.name),
        parse_privacy(home.rulebook_text()).show_unlisted,
        home.cache / "site",
    )
    players = _write_site(source, progress)
    out.mkdir(exist_ok=True)
    (out / MARKER).touch()
    replace_contents(out, fresh)
    return players


@dataclass(frozen=True)
class Source:
    """All that a process needs to write pages."""

    database: Path
    manifests: dict[str, dict[str, Any]]
    today: date
    folder: Path
    series: Series = FSE
    schema: str = "main"
    show_unlisted: bool = False
    cache: Path | None = None  # the folder for pieces that the next build can take over

    @contextmanager
    def opened(self) -> Iterator[tuple[Connection, Writer, Rows, Rows]]:
        """With the lists from the latest back, and the players from the top down."""
        with database.connect(self.database, read_only=True) as connection:
            connection.execute(f"use {self.schema}")
            lists = database.records(connection, _LISTS)
            connection.execute(f"create temp macro name_words(name) as {name_words('name')}")
            connection.execute(f"create temp macro name_sound(words) as {name_sound('words')}")
            connection.execute("set variable today = $1", [self.today])
            connection.execute("set variable list_id = $1", [lists[0]["list_id"]])
            connection.execute("set variable show_unlisted = $1", [self.show_unlisted])
            database.run_script(connection, Path(__file__).with_name("public.sql"))
            if periods.tells_stories(connection):
                database.run_script(connection, Path(__file__).with_name("corrections.sql"))
            rules = arithmetic.rules_of(self.series, self.manifests[lists[0]["list_id"]])
            if isinstance(rules, FideRules):
                connection.execute("set variable min_minutes = $1", [rules.min_minutes_to_move_60])
                connection.execute("set variable max_minutes = $1", [rules.max_minutes_to_move_60])
                database.run_script(connection, Path(__file__).with_name("fide.sql"))
            players = database.records(connection, _PLAYERS)
            unlisted = database.records(
                connection, "from shown_unlisted order by name, member_code"
            )
            tournaments = connection.sql("select tournament_id from shown_tournaments").fetchall()
            writer = Writer(
                self.folder,
                self.series,
                latest=lists[0],
                rules=rules,
                manifests=self.manifests,
                club_pages={player["club"] for player in players if player["club"]},
                player_pages={player["member_code"] for player in (*players, *unlisted)},
                unlisted=unlisted,
                tournament_pages={tournament_id for (tournament_id,) in tournaments},
                tournament_verdicts=periods.tournament_verdicts(connection),
                hidden_trips={each for (each,) in connection.sql(_HIDDEN_TRIPS).fetchall()},
                rulings=periods.later_rulings(connection),
            )
            yield connection, writer, lists, players


def _write_site(source: Source, progress: Progress) -> int:
    with database.connect(source.database, read_only=True) as connection:
        query = f"select arg_max(players, list_id) from {source.schema}.lists"
        size = database.scalar(connection, query)
    # Rendering keeps one core busy, so the others each take a share of the pages.
    shares = max(1, min(os.cpu_count() or 1, MAX_PROCESSES, size // PLAYERS_A_PROCESS))
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as helpers:
        helping = [helpers.submit(_help, source, share, shares) for share in range(1, shares)]
        players = _write_share(source, 0, shares, progress)
        return players + sum(each.result() for each in helping)


def _help(source: Source, share: int, shares: int) -> int:
    gc.set_threshold(GC_THRESHOLD)
    return _write_share(source, share, shares, silently)


def _write_share(source: Source, share: int, shares: int, progress: Progress) -> int:
    """Returns how many players' pages it has."""
    cache = source.cache and source.cache / f"{source.series.name}-{share}.arrow"
    with source.opened() as (connection, writer, lists, players), kept_in(cache) as writer.pieces:
        if share == 0:
            _write_front_pages(writer, lists, players)
            write_tournament_list(connection, writer)
            _write_downloads(connection, writer, lists, source.today)
        if share == shares - 1:
            write_browsing(connection, writer, lists)
        write_tournaments(connection, writer, progress, share, shares)
        everyone = (*players, *writer.shared["unlisted"])
        own = [each for each in everyone if share_of(each["member_code"], shares) == share]
        write_players(connection, writer, own, lists, progress)
    return len(own)


def _write_front_pages(writer: Writer, lists: Rows, players: Rows) -> None:
    writer.file("index.html", "languages.html")
    writer.file("site.css", "site.css")
    _copy_scripts(writer)
    writer.page("index.html", "list.html", players=players)
    writer.page("top.html", "top.html", top_lists=_top_lists(players))
    writer.page("downloads.html", "downloads.html", lists=lists)
    writer.page("how.html", "how.html", examples=arithmetic.examples(writer.shared["rules"]))
    write_clubs(writer, players)
    if writer.shared["unlisted"]:
        writer.page("unlisted.html", "unlisted.html")


def _copy_scripts(writer: Writer) -> None:
    for script in files(__package__).joinpath("scripts").iterdir():
        folder = "" if script.name == "site.js" else "scripts/"
        writer.path(folder + script.name).write_bytes(script.read_bytes())


def _top_lists(players: Rows) -> dict[str, Rows]:
    players = [player for player in players if not player.get("is_inactive")]
    gainers = [player for player in players if (player["change"] or 0) > 0]
    return {
        "overall": players[:TOP],
        **{
            category: [player for player in players if category in player["categories"]][:TOP]
            for category in ("women", "juniors", "seniors")
        },
        "gains": sorted(gainers, key=lambda player: -player["change"])[:TOP],
    }


def _write_downloads(connection: Connection, writer: Writer, lists: Rows, today: date) -> None:
    """Written anew, since a list's own files know of no later departure or suppression."""
    is_fide = writer.series.regulation == "fide"
    writer.json(
        "lists", [{"series": writer.series.name} | row for row in lists] if is_fide else lists
    )
    for row in lists:
        list_id = row["list_id"]
        players = public_list(connection, list_id, today)
        if is_fide:
            players = with_inactivity(connection, players, list_id)
        export.WRITERS["csv"](players, writer.path(f"downloads/{list_id}.csv"))
        export.write_json(players, writer.path(f"api/lists/{list_id}.json"))
        if row is lists[0]:
            export.write_json(players, writer.path("api/lists/latest.json"))
            export.write_xlsx(players, writer.path("downloads/latest.xlsx"))
            export.WRITERS["parquet"](players, writer.path("downloads/latest.parquet"))
            export.write_pairing(players, writer.path("downloads/latest-pairing.csv"))
