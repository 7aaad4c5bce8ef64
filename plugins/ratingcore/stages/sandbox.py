"""A copy of a home's warehouse and dbt project, in which dbt runs by itself."""

import shutil
from pathlib import Path

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.periods import all_lists, reopening, sealed
from ratingcore.stages import access
from ratingcore.through import settings_of
from ratingcore.warehouse import database, models, project, run
from ratingcore.warehouse.database import Connection

_PROFILE = """\
ratingcore:
  target: sandbox
  outputs:
    sandbox:
      type: duckdb
      path: warehouse.duckdb
      threads: 1
      config_options:
        autoinstall_known_extensions: false
"""

_LAST_PERIOD = "select max(period_id) from sealed.periods where not is_opening"
_NO_LIST = RatingList(2199, 11)


def make_sandbox(home: Home, folder: Path, series: str | None = None) -> None:
    """For one series, by default the first."""
    if folder.exists() and any(folder.iterdir()):
        raise RefusalError(f"{folder} is not empty.\nName a new folder.")
    if not home.warehouse.exists():
        raise _no_run(home)
    copy = Home(folder)
    with access.writing(home):
        with access.warehouse(home) as connection:
            latest = run.latest(connection)
            if not (latest and latest.rated_through is not None and models.are_current(connection)):
                raise _no_run(home)
        series = settings_of(latest.rulebook, series).series.name
        original = home.warehouse if series == latest.series else home.warehouse_of_further(series)
        project.copy_to(folder, home)
        shutil.copyfile(original, copy.warehouse)
    (folder / "profiles.yml").write_text(_PROFILE, encoding="utf-8")
    with database.connect(copy.warehouse) as connection:
        _store_last_period(connection, run.resume(connection, latest.run_id))


def _store_last_period(connection: Connection, latest: run.Run) -> None:
    """A run keeps its period in memory, so the last one is judged again and stored."""
    run.create_period_tables(connection, latest)
    if period_id := database.scalar(connection, _LAST_PERIOD):
        period = latest.settings.series.lists.parse(period_id)
        reopening.judge_again(connection, period, all_lists.register(connection), _NO_LIST)
        sealed.discard_after(connection, _NO_LIST.shifted(-1).id)
    connection.execute("create schema warehouse.period")
    query = "select table_name from duckdb_tables() where database_name = 'period'"
    for (table,) in connection.execute(query).fetchall():
        connection.execute(f"create table warehouse.period.{table} as from period.main.{table}")
    connection.execute("detach period")


def _no_run(home: Home) -> RefusalError:
    return RefusalError(
        f"No run of this version has rated anything in {home.root} yet.\n"
        "Run `ratingcore run --draft` first, or name another home with --home."
    )
