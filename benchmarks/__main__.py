"""Measures each ratio side by side: `make bench`, or `make bench BENCH="core swiss"`."""

import argparse
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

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


def _one_more_list(inbox: Path, home: Path, size: Size) -> Timing:
    before = set(inbox.iterdir())
    federation.write_periods(inbox, size, range(size.lists + 1, size.lists + 2))
    timing = _run(inbox, home, size, further_lists=1)
    for added in set(inbox.iterdir()) - before:
        added.unlink()
    return timing


def rating_core(folder: Path, repeats: int) -> None:
    import evalica
    import pandas as pd

    past = core.history()
    games, index = core.as_evalica_input(past), pd.RangeIndex(len(past.ratings))
    ours, theirs = [], []
    for _ in range(5 * repeats):
        ours.append(measure.in_process(lambda: core.rate(past)))
        theirs.append(measure.in_process(lambda: evalica.elo(*games, index=index)))
    measure.report("The core on 2 million games", ours, "evalica.elo (plain Elo)", theirs, 1 / 3)


def swiss_size(folder: Path, repeats: int) -> None:
    inbox = _write_inbox(folder / "inbox", SWISS)
    _afresh(inbox, SWISS)
    (folder / "dbt_project.yml").write_text("{name: nothing, profile: nothing}")
    target = "{target: only, outputs: {only: {type: duckdb, path: nothing.duckdb}}}"
    (folder / "profiles.yml").write_text(f"nothing: {target}")
    measure.python("-c", _EMPTY_BUILD, folder=folder)
    ours, theirs, pages = [], [], []
    for repeat in range(repeats):
        # dbt's cache of the parsed project is for one path, so each copy takes the home's place.
        home, kept = folder / "home", folder / "kept"
        shutil.copytree(home, kept, symlinks=True)
        ours.append(_one_more_list(inbox, home, SWISS))
        theirs.append(measure.python("-c", _EMPTY_BUILD, folder=folder))
        shutil.rmtree(home)
        kept.rename(home)
        site = ("site", "--out", folder / f"site{repeat}", "--home", home)
        pages.append(measure.python("-m", "ratingcore", *site))
    measure.report("One more list at Swiss size", ours, "dbt and GX doing nothing", theirs, 2)
    heaviest = max(page.stat().st_size for page in folder.glob("site0/*/players/*.html"))
    print(f"Its site: {measure.describe(pages)}; the heaviest player's page {heaviest // 1000} kB")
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


def ten_million(folder: Path, repeats: int) -> None:
    large, tenth = _write_inbox(folder / "large", LARGE), _write_inbox(folder / "tenth", TENTH)
    baselines, runs, further, tenths = [], [], [], []
    for _ in range(repeats):
        table = folder / "baseline.duckdb"
        baselines.append(measure.python("-c", _BASELINE, table, large / "results-*.csv"))
        table.unlink()
        runs.append(_afresh(large, LARGE))
        further.append(_one_more_list(large, folder / "home", LARGE))
        tenths.append(_afresh(tenth, TENTH))
    measure.report("A run of 10 million games", runs, "DuckDB storing them", baselines, 20)
    measure.report("One more list on that home", further, "the same", baselines, 5)
    measure.report("The run of 10 million games", runs, "one of a tenth", tenths, 11)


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
    outcome = "met" if max(timing.peak_bytes for timing in timings) <= 4e9 else "MISSED"
    print(f"  the target of 4 GB is {outcome}\n", flush=True)


BENCHMARKS: dict[str, Callable[[Path, int], None]] = {
    "core": rating_core,
    "swiss": swiss_size,
    "verdict": web_verdict,
    "trf": trf_reports,
    "large": ten_million,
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
