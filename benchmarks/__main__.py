"""Measures each ratio side by side: `make bench`, or `make bench BENCH="core swiss"`."""

import argparse
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import duckdb
import polars as pl

from benchmarks import core, federation, fide_month, measure, verdict
from benchmarks.federation import Size
from benchmarks.matching import matching
from benchmarks.measure import Timing
from benchmarks.trf_files import write_trf_inbox

LARGE, TENTH = Size(300_000, 10_000_000), Size(30_000, 1_000_000)
SWISS = Size(6000, 60 * 4000)

_BASELINE = """
import duckdb, sys
with duckdb.connect(sys.argv[1]) as connection:
    connection.execute("create table games as from read_csv(?)", [sys.argv[2]])
"""

_EMPTY_BUILD = """
import ratingcore, great_expectations
from dbt.cli.main import dbtRunner
assert dbtRunner().invoke(["build"]).success
"""


def _run(inbox: Path, home: Path, size: Size, further_lists: int = 0) -> Timing:
    through = size.last_list.shifted(further_lists).id
    options = ("--through", through, "--acknowledge", "a benchmark", "--home", home)
    return measure.python("-m", "ratingcore", "run", inbox, *options)


def _afresh(inbox: Path, size: Size) -> Timing:
    home = inbox.with_name("home")
    shutil.rmtree(home, ignore_errors=True)
    return _run(inbox, home, size)


def _write_inbox(inbox: Path, size: Size) -> Path:
    federation.write_register(inbox, size)
    federation.write_periods(inbox, size, range(1, size.lists + 1))
    return inbox


@contextmanager
def _with_next_period(inbox: Path, size: Size) -> Iterator[None]:
    before = set(inbox.iterdir())
    federation.write_periods(inbox, size, range(size.lists + 1, size.lists + 2))
    if size.league_share:
        federation.write_changes(inbox, size)
    yield
    for added in set(inbox.iterdir()) - before:
        added.unlink()


def _one_more_list(inbox: Path, home: Path, size: Size) -> Timing:
    with _with_next_period(inbox, size):
        return _run(inbox, home, size, further_lists=1)


def _one_more_file(inbox: Path, home: Path, size: Size) -> Timing:
    """One tournament's results arrive, of the many that are announced."""
    with _with_next_period(inbox, size):
        results = inbox / f"results-{size.last_list.shifted(1).id}.csv"
        games = pl.read_csv(results, infer_schema=False).head(federation.GAMES_A_TOURNAMENT)
        results.unlink()
        _run(inbox, home, size)
        games.write_csv(results)
        timing = _run(inbox, home, size)
    with duckdb.connect(home / "published" / "ratings.duckdb", read_only=True) as published:
        if not published.sql("from live_ratings where games > 0").fetchall():
            raise SystemExit("The new file has not moved live_ratings.")
    return timing


@contextmanager
def _put_back_afterwards(home: Path) -> Iterator[None]:
    # dbt's cache of the parsed project is for one path, so the copy takes the home's place.
    kept = shutil.copytree(home, home.with_name("kept"), symlinks=True)
    yield
    shutil.rmtree(home)
    kept.rename(home)


def rating_core(folder: Path, repeats: int) -> None:
    import evalica
    import pandas as pd

    past = core.history()
    games, index = core.as_evalica_input(past), pd.RangeIndex(len(past.ratings))
    ours, theirs = [], []
    for _ in range(5 * repeats):
        ours.append(measure.in_process(lambda: core.rate(past)))
        theirs.append(measure.in_process(lambda: evalica.elo(*games, index=index)))
    measure.report("The core on 2 million games", ours, "evalica.elo (plain Elo)", theirs, 1 / 6)


def swiss_size(folder: Path, repeats: int) -> None:
    inbox = _write_inbox(folder / "inbox", SWISS)
    _afresh(inbox, SWISS)
    (folder / "dbt_project.yml").write_text("{name: nothing, profile: nothing}")
    target = "{target: only, outputs: {only: {type: duckdb, path: nothing.duckdb}}}"
    (folder / "profiles.yml").write_text(f"nothing: {target}")
    measure.python("-c", _EMPTY_BUILD, folder=folder)
    home = folder / "home"
    site = ("-m", "ratingcore", "site", "--out", folder / "site", "--home", home)
    first_site = measure.python(*site)
    lists, files, pages, theirs = [], [], [], []
    for _ in range(repeats):
        with _put_back_afterwards(home):
            lists.append(_one_more_list(inbox, home, SWISS))
            theirs.append(measure.python("-c", _EMPTY_BUILD, folder=folder))
            pages.append(measure.python(*site))
        with _put_back_afterwards(home):
            files.append(_one_more_file(inbox, home, SWISS))
    measure.report("One more list at Swiss size", lists, "dbt and GX doing nothing", theirs, 1.3)
    measure.report("From one new file to live_ratings", files, "the same", theirs, 1.2)
    measure.report("The site after one more list", pages, "the same", theirs, 2)
    heaviest = max(page.stat().st_size for page in folder.glob("site/*/players/*.html"))
    print(f"The first site: {measure.describe([first_site])}")
    print(f"The heaviest player's page: {heaviest // 1000} kB")
    for command in (("explain", "100001"), ("sql", "select count(*) from games")):
        timings = [measure.python("-m", "ratingcore", *command, "--home", home) for _ in pages]
        print(f"{command[0]}: {measure.describe(timings)}", flush=True)


def web_verdict(folder: Path, repeats: int) -> None:
    inbox, report = _write_inbox(folder / "inbox", SWISS), folder / "open.trf"
    verdict.write_open(inbox, report, SWISS)
    _afresh(inbox, SWISS)
    ours, theirs = [], []
    with verdict.web_office(folder / "home") as upload:
        for _ in range(3 * repeats):
            ours.append(measure.in_process(lambda: upload(report)))
            theirs.append(measure.python("-m", "ratingcore", "check", report, folder=folder))
    measure.report("The verdict on a TRF of 200 players", ours, "`check` with no home", theirs, 2)


def trf_reports(folder: Path, repeats: int) -> None:
    sizes = {files: write_trf_inbox(folder / str(files), files) for files in (500, 5000)}
    timings: dict[int, list[Timing]] = {files: [] for files in sizes}
    for _ in range(repeats):
        for files, size in sizes.items():
            timings[files].append(_afresh(folder / str(files), size))
    measure.report("A run of 5,000 TRF files", timings[5000], "500", timings[500], 11)


def _large_runs(folder: Path, size: Size, repeats: int) -> tuple[list[Timing], ...]:
    """DuckDB storing the files, the whole run, and one more list."""
    inbox, table = _write_inbox(folder / "large", size), folder / "baseline.duckdb"
    baselines, runs, further = [], [], []

    def store_the_files() -> None:
        baselines.append(measure.python("-c", _BASELINE, table, inbox / "results-*.csv"))
        table.unlink()

    for _ in range(repeats):
        store_the_files()
        runs.append(_afresh(inbox, size))
        further.append(_one_more_list(inbox, folder / "home", size))
        store_the_files()
    return baselines, runs, further


def ten_million(folder: Path, repeats: int) -> None:
    baselines, runs, further = _large_runs(folder, LARGE, repeats)
    tenth = _write_inbox(folder / "tenth", TENTH)
    tenths = [_afresh(tenth, TENTH) for _ in range(repeats)]
    measure.report("A run of 10 million games", runs, "DuckDB storing them", baselines, 12)
    measure.report_memory(runs, 2)
    measure.report("One more list on that home", further, "the same", baselines, 2)
    measure.report("The run of 10 million games", runs, "one of a tenth", tenths, 11)


def busy_office(folder: Path, repeats: int) -> None:
    baselines, runs, further = _large_runs(folder, replace(LARGE, league_share=0.1), repeats)
    print(f"10 million games, a tenth of them in leagues: {measure.describe(runs)}")
    work = "One more list, with resent reports and a changed register"
    measure.report(work, further, "DuckDB storing the games", baselines, 2.5)


def narrow_files(folder: Path, repeats: int) -> None:
    baselines, runs, further = _large_runs(folder, replace(LARGE, has_fide_ids=False), repeats)
    measure.report("10 million games by code and name", runs, "DuckDB storing them", baselines, 18)
    measure.report("One more list on that home", further, "the same", baselines, 3)


def fide_series(folder: Path, repeats: int) -> None:
    inbox, home = fide_month.write_inbox(folder / "inbox"), folder / "home"
    options = ("--through", fide_month.RATED.id, "--acknowledge", "a benchmark", "--home", home)
    timings = []
    for _ in range(repeats):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        (home / "rulebook.toml").write_text('series = ["fide"]')
        timings.append(measure.python("-m", "ratingcore", "run", inbox, *options))
    print(f"A month of 500,000 games, with a million on FIDE's list: {measure.describe(timings)}")
    measure.print_steps(timings)
    measure.report_memory(timings, 4)


BENCHMARKS: dict[str, Callable[[Path, int], None]] = {
    "core": rating_core,
    "swiss": swiss_size,
    "verdict": web_verdict,
    "trf": trf_reports,
    "large": ten_million,
    "busy": busy_office,
    "narrow": narrow_files,
    "fide": fide_series,
    "matching": matching,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Default: all of {', '.join(BENCHMARKS)}.")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"There is no benchmark {', '.join(unknown)}.")
    for name in options.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder), options.repeats)


if __name__ == "__main__":
    main()
