"""Times work, and prints two things side by side."""

import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import median

import psutil


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    # The seconds from each line of progress to the next
    steps: dict[str, float] = field(default_factory=dict)


def in_process(work: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    return Timing(seconds, 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def python(*arguments: str | Path, folder: Path | None = None) -> Timing:
    """A whole process, from its start to its end."""
    # A process's peak memory starts at its parent's, so a small one in between launches it.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as launcher:
        return launcher.submit(_launch, arguments, folder).result()


def _launch(arguments: Sequence[str | Path], folder: Path | None) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    with ThreadPoolExecutor(1) as watcher:
        together = watcher.submit(_peak_with_children, psutil.Process(process.pid))
        lines = [(time.perf_counter(), line) for line in process.stderr or ()]
        _, status, usage = os.wait4(process.pid, 0)
        end = time.perf_counter()
    if status:
        raise SystemExit(f"{arguments} failed:\n{''.join(line for _, line in lines)}")
    marks = [(at, line.removesuffix(" ...\n")) for at, line in lines if line.endswith(" ...\n")]
    steps = {step: until - at for (at, step), (until, _) in pairwise([*marks, (end, "")])}
    return Timing(end - start, max(1024 * usage.ru_maxrss, together.result()), steps)


def _peak_with_children(process: psutil.Process) -> int:
    peak = 0
    while process.is_running():
        with suppress(psutil.NoSuchProcess):
            family = (process, *process.children(recursive=True))
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.25)
    return peak


def report(
    work: str, ours: Sequence[Timing], other: str, theirs: Sequence[Timing], most: float
) -> None:
    ratio = _median(ours) / _median(theirs)
    print(f"{work}: {describe(ours)}")
    print_steps(ours)
    print(f"  against {other}: {describe(theirs)}")
    verdict = "met" if ratio <= most else "MISSED"
    print(f"  {ratio:.2f} times as long; the target of {most:.2f} is {verdict}\n", flush=True)


def report_memory(timings: Sequence[Timing], gigabytes: float) -> None:
    is_met = max(timing.peak_bytes for timing in timings) <= gigabytes * 1e9
    print(f"  the target of {gigabytes:g} GB is {'met' if is_met else 'MISSED'}\n", flush=True)


def print_steps(timings: Sequence[Timing]) -> None:
    for step in timings[0].steps:
        print(f"    {step}: {median(timing.steps.get(step, 0) for timing in timings):.3g} s")


def describe(timings: Sequence[Timing]) -> str:
    seconds = sorted(timing.seconds for timing in timings)
    peak = max(timing.peak_bytes for timing in timings) / 1e9
    spread = f"median of {len(seconds)}, {seconds[0]:.3g} to {seconds[-1]:.3g}"
    return f"{_median(timings):.3g} s ({spread}), {peak:.2f} GB"


def _median(timings: Sequence[Timing]) -> float:
    return median(timing.seconds for timing in timings)
