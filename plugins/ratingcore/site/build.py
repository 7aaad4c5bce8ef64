"""Builds the whole site beside its folder, and then takes that folder's place."""

import shutil
from datetime import date
from pathlib import Path
from typing import Any

from ratingcore.errors import RefusalError
from ratingcore.explanation import periods
from ratingcore.explanation.search import define_search_words
from ratingcore.home import Home
from ratingcore.progress import Progress, silently
from ratingcore.publish import export
from ratingcore.publish.public_list import public_list
from ratingcore.publish.reading import published_tables
from ratingcore.site.players import write_players
from ratingcore.site.tournaments import write_tournaments
from ratingcore.site.writer import Writer
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

MARKER = ".ratingcore-site"
TOP = 25


def build_site(home: Home, out: Path, today: date, progress: Progress = silently) -> int:
    """Returns how many players have a page. No page of an earlier build is left."""
    if out.exists() and any(out.iterdir()) and not (out / MARKER).exists():
        raise RefusalError(f"{out} holds files that are not a site of ours.\nName an empty folder.")
    fresh = out.with_name(f".{out.name}.building")
    shutil.rmtree(fresh, ignore_errors=True)
    with published_tables(home) as connection:
        players = _write_site(connection, fresh, periods.manifests(home), today, progress)
    # The folder itself stays, as a web server or a shell may be in it.
    out.mkdir(exist_ok=True)
    (out / MARKER).touch()
    for built in fresh.iterdir():
        shutil.rmtree(out / built.name, ignore_errors=True)
        shutil.move(built, out / built.name)
    fresh.rmdir()
    return players


def _write_site(
    connection: Connection,
    folder: Path,
    manifests: dict[str, dict[str, Any]],
    today: date,
    progress: Progress,
) -> int:
    lists = database.records(
        connection, "select * exclude (published_at, players) from lists order by list_id desc"
    )
    define_search_words(connection)
    connection.execute("set variable today = $1", [today])
    connection.execute("set variable list_id = $1", [lists[0]["list_id"]])
    database.run_script(connection, Path(__file__).with_name("public.sql"))
    players = database.records(connection, "from shown_list order by place, name, member_code")

    writer = Writer(folder, latest=lists[0], manifests=manifests)
    writer.share(player_pages={player["member_code"] for player in players})
    writer.share(
        tournament_pages=write_tournaments(connection, writer, progress),
        tournament_verdicts=periods.tournament_verdicts(connection),
    )
    for name in ("index.html", "site.css", "site.js"):
        writer.file(name, "languages.html" if name == "index.html" else name)
    writer.page("index.html", "list.html", players=players)
    writer.page("top.html", "top.html", top_lists=_top_lists(players))
    writer.page("downloads.html", "downloads.html", lists=lists)
    _write_downloads(connection, writer, lists, today)
    write_players(connection, writer, players, [row["list_id"] for row in lists[::-1]], progress)
    return len(players)


def _top_lists(players: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    gainers = [player for player in players if (player["change"] or 0) > 0]
    return {
        "overall": players[:TOP],
        **{
            category: [player for player in players if category in player["categories"]][:TOP]
            for category in ("women", "juniors", "seniors")
        },
        "gains": sorted(gainers, key=lambda player: -player["change"])[:TOP],
    }


def _write_downloads(
    connection: Connection, writer: Writer, lists: list[dict[str, Any]], today: date
) -> None:
    """Written anew, since a list's own files know of no later departure or suppression."""
    writer.json("lists", lists)
    for row in lists:
        list_id = row["list_id"]
        players = public_list(connection, list_id, today)
        export.write_csv(players, writer.path(f"downloads/{list_id}.csv"))
        export.write_json(players, writer.path(f"api/lists/{list_id}.json"))
        if row is lists[0]:
            export.write_json(players, writer.path("api/lists/latest.json"))
            export.write_xlsx(players, writer.path("downloads/latest.xlsx"))
            export.write_parquet(players, writer.path("downloads/latest.parquet"))
            export.write_pairing(players, writer.path("downloads/latest-pairing.csv"))
